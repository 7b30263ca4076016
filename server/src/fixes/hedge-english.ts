import { decapitalise } from '../draft/letter-case';
import { blankQuoted } from '../draft/quoted';
import { findVerbs, type Verb } from '../draft/verbs';
import type { Replacement } from '../text/span';
import { hedgeVerb } from './hedge-verb';
import { findMainVerbs } from './main-verbs';
import { isCommonWord } from './tagger';

const DOUBTS =
  /\b(?:may|might|possibl[ey]|perhaps|probably|apparently|reportedly|allegedly|(?:appear|seem)(?:s|ed)? to)\b/;
const CONNECTIVE =
  /^(?:(?:But|And|Yet|So) |(?:However|Meanwhile|Moreover|Still|Instead|Therefore|Overall|In (?:fact|addition|contrast)|For example), )?/;
const REPORTING =
  /^.{0,80}?\b(?:found|finds?|shows?|showed|shown|suggest(?:s|ed)?|indicate[sd]?|conclude[sd]?|reveal(?:s|ed)?|confirm(?:s|ed)?|demonstrate[sd]?|report(?:s|ed)?|says?|said|means) that /;

/** Makes the main verb tentative. Where that verb is not sure, the whole statement is introduced as a possibility. */
export function hedgeEnglish(sentence: string, sourceHedge: string | undefined): Replacement[] {
  const text = blankQuoted(sentence);
  const connective = CONNECTIVE.exec(text)?.[0].length ?? 0;
  const reporting = REPORTING.exec(text)?.[0].length;
  const start = reporting ?? connective;
  const firstVerb = findVerbs(text.slice(start))[0];
  const opening = text.slice(start, start + (firstVerb?.end ?? 0) + ' to'.length);
  if (DOUBTS.test(opening) || /^(?:Possibly|Perhaps|It is possible)\b/.test(text.slice(start))) return [];

  const verbs = findMainVerbs(text.slice(start)).map((verb): Verb => ({
    ...verb,
    start: verb.start + start,
    end: verb.end + start,
  }));
  const changes = verbs.map((verb) => hedgeVerb(text, verb, sourceHedge?.toLowerCase().trim()));
  if (changes.length > 0 && changes.every((change) => change !== undefined)) return changes;
  return introduce(
    sentence,
    start,
    firstVerb !== undefined || (/[.!]["”]?$/.test(sentence) && text.split(' ').length > 2),
  );
}

function introduce(sentence: string, at: number, isStatement: boolean): Replacement[] {
  const rest = sentence.slice(at);
  const opensWithCapital = at === 0 && !/^\p{Ll}+\b/u.test(rest);
  const words = isStatement ? 'it is possible that ' : 'possibly ';
  const lowered = decapitalise(rest) !== rest || isCommonWord(rest);
  return [
    { span: { start: at, end: at }, text: opensWithCapital ? words.charAt(0).toUpperCase() + words.slice(1) : words },
    ...(at === 0 && lowered ? [{ span: { start: 0, end: 1 }, text: rest.charAt(0).toLowerCase() }] : []),
  ];
}
