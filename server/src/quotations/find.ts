import type { Span } from '../text/span';
import { countWords } from '../text/words';

// A single mark opens only before a word and closes only after one, which leaves apostrophes alone.
const QUOTED =
  /“([^“”]{1,2000})”|„([^„“”]{1,2000})[“”]|«([^«»]{1,2000})»|「([^「」]{1,2000})」|『([^『』]{1,2000})』|["＂]([^"“＂]{1,2000})["”＂]|(?<![\p{L}\d.,])['‘](?![\s\d]|(?:n|em|til)\b)((?:[^'‘’]|(?<=\p{L})['’](?=\p{L})){1,2000})(?<!\s)['’](?![\p{L}\d])/dgu;
const SPEECH =
  /\b(?:said|says?|saying|told|tells?|wrote|writes?|stated?|states|added|adds|warn(?:ed|s)|argue[ds]|insist(?:ed|s)|admit(?:ted|s)|repl(?:ied|ies)|declare[ds]|note[ds]|conclude[ds]|tweeted|testified|recall(?:ed|s)|remark(?:ed|s)|explain(?:ed|s)|according to|in (?:his|her|their) words)\b|说|表示|指出|写道|强调|称(?![为作之])/i;
const BETWEEN_QUOTES = /[,，][”"’」][^“”"‘「」]{3,80}?([.,:。，：])\s{0,4}[“"‘「]/g;
const CHARACTERISING =
  /\b(?:(?:call(?:ed|s)|branded|labell?ed) (?:it|them|him|her|th(?:e|is|at) [\w -]{1,30})|describe[ds] [\w' -]{1,40} as) (?:an? |the )?$/i;
const NAMING =
  /(?:\b(?:so-called|called|named|titled|entitled|dubbed|termed|known as|nicknamed|headlined|term|word|phrase|label|category|song|single|album|film|movie|book|novel|poem|play|essay|article|paper|report|study|episode|series|show|track|story|chapter|section|column|programme|program|campaign|project)s?,?|所谓的?|名为|题为|称为|称作|叫做?) ?$/i;
const NOUN_FOLLOWS =
  /^ (?!(?:and|or|but|of|in|on|at|to|for|by|with|from|as|that|which|is|are|was|were|ha[sd]|have|will|would|\w+ed)\b)[a-z]/;
const MINOR_WORD = /^(?:an?|the|and|but|or|nor|of|in|on|at|to|for|by|with|from|as|is|vs?|de|la)$/;

/** With nobody said to speak, fewer words than this are a term or a scare quote. */
const FEWEST_WORDS_UNATTRIBUTED = 5;
const FEWEST_WORDS_SPOKEN = 3;
const LONGEST_TERM = 8;

/** The direct quotes of a text, each inside its marks. Titles, terms and scare quotes are left out. */
export function findQuotations(text: string): Span[] {
  const isSpoken = SPEECH.test(text.replace(QUOTED, ' '));
  return Array.from(text.matchAll(QUOTED)).flatMap((match) => {
    const [start = 0, end = 0] = match.indices?.slice(1).find(Boolean) ?? [];
    const words = text.slice(start, end);
    const before = text.slice(Math.max(0, match.index - 60), match.index);
    const isInches = /\d$/.test(before) && match[0].startsWith('"');
    const after = text.slice(match.index + match[0].length, match.index + match[0].length + 20);
    if (isInches || isTerm(words, before, after) || !isDirectQuote(words.trim(), before, isSpoken)) return [];
    return [{ start: end - words.trimStart().length, end: start + words.trimEnd().length }];
  });
}

/** Blanks the `,” she said. “` between two parts of one speech, all but its last stop. Offsets stay the same. */
export function withoutSpeechTags(text: string): string {
  return text.replace(BETWEEN_QUOTES, (tag, stop: string) => (SPEECH.test(tag) ? stop.padEnd(tag.length) : tag));
}

/** The “pay as you go” model, “十四五”期间, and a work that is cited: In “The cost of living”, Ode says. */
function isTerm(words: string, before: string, after: string): boolean {
  if (/[,.!?，。！？]./.test(words) || countWords(words) > LONGEST_TERM) return false;
  const qualifiesNoun = /\b(?:the|an?|its|their|this) $/i.test(before) && NOUN_FOLLOWS.test(after);
  const isCitedWork = /^In (?:h(?:is|er) \w+ )?$/.test(before) && /^\p{Lu}/u.test(words);
  return (
    qualifiesNoun || isCitedWork || (/^\p{Script=Han}/u.test(after) && countWords(words) < FEWEST_WORDS_UNATTRIBUTED)
  );
}

function isDirectQuote(words: string, before: string, isSpoken: boolean): boolean {
  const length = countWords(words);
  const isIntroduced = new RegExp(`(?:${SPEECH.source})[,:，：]? ?$`, 'i').test(before);
  const isWholeUtterance = isSpoken && before.trim() === '' && /[,!?，。！？]$/.test(words);
  if (isIntroduced && /[,:，：] ?$/.test(before)) return length > 0;
  if (isTitle(words) && !(isWholeUtterance && length === 1)) return false;
  if (CHARACTERISING.test(before)) return length >= 2;
  if (NAMING.test(before)) return false;
  if (isIntroduced || isWholeUtterance) return length >= (isWholeUtterance ? 1 : 2);
  // Chinese marks slogans and names of policies as it does speech, and these run longer than English terms.
  if (/\p{Script=Han}/u.test(words)) return length >= (isSpoken ? 6 : 8);
  return length >= (isSpoken ? FEWEST_WORDS_SPOKEN : FEWEST_WORDS_UNATTRIBUTED);
}

function isTitle(words: string): boolean {
  const major = (words.match(/\p{Script=Latin}[\p{L}'’-]*/gu) ?? []).filter((word) => !MINOR_WORD.test(word));
  const capitalised = major.filter((word) => /^\p{Lu}/u.test(word));
  return major.length > 0 && capitalised.length >= 0.8 * major.length;
}
