import { isParticiple, participleOfBase, participleOfPast, type Verb, withoutThirdPerson } from '../draft/verbs';
import type { Replacement } from '../text/span';

const ADVERB_BEFORE =
  /(?:(?<= )(?:also|now|still|already|never|often|then|\w{4,}(?<!fami|supp|assemb|monopo|anoma)ly) )?$/;
const ADVERBS = String.raw`(?: (?:also|now|still|already|never|always|often|since|long|just|yet|all|\w{3,}ly))*`;
const ADVERB_AFTER = /^ (?:also|now|still|already|currently|never|often|usually|typically|thus|therefore)(?= )/;
const CERTAINTY = /^(?:always|certainly|clearly|definitely|undoubtedly|obviously) $/;
const UNCONTRACTED: Record<string, string> = { wo: 'will', ca: 'can', sha: 'shall', cannot: 'can' };

/** The verb made tentative, in its own tense. `undefined` means that this verb cannot take a hedge. */
export function hedgeVerb(text: string, verb: Verb, sourceHedge: string | undefined): Replacement | undefined {
  const stem = verb.word.replace(/n['’]t$/, '');
  const word = UNCONTRACTED[stem] ?? stem;
  const not = /^ not\b(?! only)/.exec(text.slice(verb.end))?.[0] ?? '';
  const negated = not !== '' || word !== verb.word;
  if (
    sourceHedge !== undefined &&
    /^(?:probably|possibly|apparently|reportedly|potentially|likely)$/.test(sourceHedge)
  ) {
    const afterVerb =
      verb.form === 'auxiliary' &&
      !negated &&
      !/^(?:do|does|did)$/.test(word) &&
      (!word.startsWith('ha') || isPerfect(text, verb.end));
    const at = afterVerb ? verb.end : verb.start;
    return { span: { start: at, end: at }, text: afterVerb ? ` ${sourceHedge}` : `${sourceHedge} ` };
  }

  const rest = withoutTense(text, { ...verb, word, end: verb.end + not.length });
  if (!rest) return undefined;
  const adverb = ADVERB_BEFORE.exec(text.slice(0, verb.start))?.[0] ?? '';
  // "Is also" becomes "may also be".
  const late =
    /^(?:be|have)\b/.test(rest.words) && verb.form === 'auxiliary'
      ? ADVERB_AFTER.exec(text.slice(rest.end))?.[0]
      : undefined;
  const lead = leadingWords(sourceHedge, { ...verb, word }, negated);
  const words = [
    lead,
    negated ? 'not' : '',
    CERTAINTY.test(adverb) ? '' : adverb.trim(),
    late?.trim() ?? '',
    rest.words,
  ].filter((part) => part !== '');
  if (rest.words.startsWith('have ') && adverb.endsWith('ly '))
    words.splice(-2, 2, rest.words.replace(' ', ` ${adverb}`));
  return { span: { start: verb.start - adverb.length, end: rest.end + (late?.length ?? 0) }, text: words.join(' ') };
}

/** The source's modal, or its "appears to" where the subject's number is plain from the verb. */
function leadingWords(sourceHedge: string | undefined, { word, form }: Verb, negated: boolean): string {
  // "Could not" and "cannot" deny, where a hedge only doubts.
  if (sourceHedge === 'might' || (sourceHedge === 'could' && !negated)) return sourceHedge;
  const seeming = /^(appear|seem)/.exec(sourceHedge ?? '')?.[1];
  if (!seeming || negated) return 'may';
  if (/^(?:is|was|has|does)$/.test(word) || (form === 'present' && /[^s]s$/.test(word))) return `${seeming}s to`;
  return /^(?:are|were|have|do)$/.test(word) || form === 'present' ? `${seeming} to` : 'may';
}

/** What follows a modal in the verb's place, and where the words that it replaces end. */
function withoutTense(text: string, { word, form, end }: Verb): { words: string; end: number } | undefined {
  if (form === 'present') return { words: withoutThirdPerson(word), end };
  if (form === 'past') return { words: `have ${participleOfPast(word)}`, end };
  if (/^(?:am|is|are)$/.test(word)) return { words: 'be', end };
  if (/^(?:was|were)$/.test(word)) return { words: 'have been', end };
  if (/^(?:has|have)$/.test(word)) return { words: 'have', end };
  if (word === 'had') return { words: isPerfect(text, end) ? 'have' : 'have had', end };
  if (/^(?:will|would|shall)$/.test(word)) return { words: '', end };
  if (word === 'can')
    return {
      words: /^ be\b/.test(text.slice(end)) || !/not|n['’]t/.test(text.slice(end - 4, end)) ? '' : 'be able to',
      end,
    };
  if (word === 'must') return { words: 'have to', end };

  const [phrase, adverbs = '', base] = new RegExp(`^(${ADVERBS}) ([a-z]+)`).exec(text.slice(end)) ?? [];
  if (!phrase || !base || !/not|n['’]t/.test(text.slice(end - 4, end))) return undefined;
  if (/^(?:do|does)$/.test(word)) return { words: '', end };
  if (word !== 'did') return undefined;
  return { words: `have${adverbs} ${participleOfBase(base)}`, end: end + phrase.length };
}

function isPerfect(text: string, afterHave: number): boolean {
  return isParticiple(new RegExp(`^${ADVERBS} ([a-z]+)`).exec(text.slice(afterHave))?.[1] ?? '');
}
