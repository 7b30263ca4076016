import { capitalise, decapitalise } from '../draft/letter-case';
import { blankQuoted } from '../draft/quoted';
import { findVerbs, type Verb } from '../draft/verbs';
import { type TaggedWord, tagWords } from '../text/parts-of-speech';
import type { Replacement } from '../text/span';
import { hedgeVerb } from './hedge-verb';
import { findMainVerbs } from './main-verbs';

const DOUBTS =
  /\b(?:may|might|possibl[ey]|perhaps|probably|apparently|reportedly|allegedly|(?:appear|seem)(?:s|ed)? to)\b/;
const CONNECTIVE =
  /^(?:(?:But|And|Yet|So) |(?:However|Meanwhile|Moreover|Still|Instead|Therefore|Overall|In (?:fact|addition|contrast)|For example), )?/;
const REPORTING =
  /^.{0,80}?\b(?:found|finds?|shows?|showed|shown|suggest(?:s|ed)?|indicate[sd]?|conclude[sd]?|reveal(?:s|ed)?|confirm(?:s|ed)?|demonstrate[sd]?|report(?:s|ed)?|means) that /;
const SPEAKING = /^.{0,80}?\b(?:says?|said) that /;
/** As in: “We won,” she said. */
const OPENS_WITH_SPEECH = /^["“][^"“”]+(?:[,.!?]["”]|["”],) /;

const COMMON_ENDING = /(?:ship|tion|sion|ment|ness|ity|ities|ance|ence|ing|ism|ists|ers|ants|ents|ic|al|ed|ly)s?$/;

/**
 * Makes the main verb tentative. Where that verb is not sure, the whole statement is introduced as a possibility.
 * `undefined` means that neither would be English: “We won,” said Ode.
 */
export async function hedgeEnglish(
  sentence: string,
  sourceHedge: string | undefined,
  draftText: string,
): Promise<Replacement[] | undefined> {
  const text = blankQuoted(sentence);
  const connective = CONNECTIVE.exec(text)?.[0].length ?? 0;
  // Words of doubt are put in a speaker's mouth only if the source has them.
  const reporting = (REPORTING.exec(text) ?? (sourceHedge ? SPEAKING.exec(text) : null))?.[0].length;
  const start = reporting ?? connective;
  const firstVerb = findVerbs(text.slice(start))[0];
  const opening = text.slice(start, start + (firstVerb?.end ?? 0) + ' to'.length);
  if (DOUBTS.test(opening) || /^(?:Possibly|Perhaps|It is possible)\b/.test(text.slice(start))) return [];

  const words = await tagWords(text.slice(start));
  const verbs = findMainVerbs(text.slice(start), words).map((verb): Verb => ({
    ...verb,
    start: verb.start + start,
    end: verb.end + start,
  }));
  const changes = verbs.map((verb) => hedgeVerb(text, verb, sourceHedge?.toLowerCase().trim()));
  const speech = OPENS_WITH_SPEECH.exec(sentence)?.[0];
  const isInverted = speech !== undefined && speech.length === verbs[0]?.start;
  if (!isInverted && changes.length > 0 && changes.every((change) => change !== undefined)) return changes;
  if (speech) return undefined;
  const isStatement =
    firstVerb !== undefined ||
    words.slice(1).some(({ tags }) => tags.has('PresentTense') && !tags.has('Gerund')) ||
    (/[.!]["”]?$/.test(sentence) && text.split(' ').length > 2);
  const losesCapital =
    start === 0 && (decapitalise(sentence) !== sentence || opensWithCommonWord(sentence, words, draftText));
  const smallLetter = { span: { start: 0, end: 1 }, text: sentence.charAt(0).toLowerCase() };
  return [
    introduce(sentence, start, isStatement ? 'it is possible that ' : 'possibly '),
    ...(losesCapital ? [smallLetter] : []),
  ];
}

function introduce(sentence: string, at: number, words: string): Replacement {
  const opensWithCapital = at === 0 && !/^\p{Ll}+\b/u.test(sentence);
  return { span: { start: at, end: at }, text: opensWithCapital ? capitalise(words) : words };
}

/** Whether the first word has its capital only because it comes first. A name keeps it in mid-sentence too. */
function opensWithCommonWord(sentence: string, [tagged]: readonly TaggedWord[], draftText: string): boolean {
  const [, word, rest = ''] = /^(\p{Lu}\p{Ll}+)(?![\p{L}\d.])(.*)/u.exec(sentence) ?? [];
  if (word === undefined || /^(?:['’]s)? \p{Lu}/u.test(rest)) return false;
  if (new RegExp(`[\\p{Ll},] ${word}(?!\\p{L})`, 'u').test(draftText)) return false;
  return (
    tagged?.ordinary === true || (COMMON_ENDING.test(word) && !tagged?.tags.has('Person') && !tagged?.tags.has('Place'))
  );
}
