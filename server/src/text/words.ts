import { stemmer } from 'stemmer';

const ENGLISH_FUNCTION_WORDS = `a about after all also am an and any are as at be because been before being between both but by
  can could did do does doing during each for from had has have having he her here hers him his how i if in into is it its
  itself may me might must my of on onto or our ours shall she should so some such than that the their theirs them then there
  these they this those through thus to too until upon us very was we were what when where whereas which while who whom whose
  why will with would you your s t`;
const FUNCTION_WORDS = new Set(ENGLISH_FUNCTION_WORDS.split(/\s+/));
const CHINESE_PARTICLES = /[的了着在是和与及也都就而其这那]/u;

// A run of Chinese characters, a number with its separators, or a word.
const TOKEN = /\p{Script=Han}+|\d+(?:[.,]\d+)*(?![\p{Script=Latin}\d])|(?:(?!\p{Script=Han})[\p{L}\p{M}\d])+/gu;
const HAN = /^\p{Script=Han}/u;

/**
 * The words that carry a text's meaning, in order, lower-cased and stemmed so that they can be compared.
 * Chinese gives overlapping pairs of characters, which match without a dictionary.
 */
export function contentWords(text: string): string[] {
  const words: string[] = [];
  for (const token of text.toLowerCase().match(TOKEN) ?? []) {
    if (HAN.test(token)) for (const pair of characterPairs(token)) words.push(pair);
    else if (!FUNCTION_WORDS.has(token)) words.push(stem(token));
  }
  return words;
}

/** About how many words a reader would count, function words included. */
export function countWords(text: string): number {
  return (text.match(TOKEN) ?? []).reduce((sum, token) => sum + (HAN.test(token) ? token.length / 1.5 : 1), 0);
}

/** The share of the wanted words that are among the held ones. */
export function shareHeld(wanted: readonly string[], held: readonly string[]): number {
  const distinct = Array.from(new Set(wanted));
  return distinct.filter((word) => held.includes(word)).length / Math.max(1, distinct.length);
}

function characterPairs(run: string): string[] {
  return run.split(CHINESE_PARTICLES).flatMap((piece) => {
    const characters = Array.from(piece);
    return characters.length === 1 ? characters : characters.slice(1).map((second, i) => characters[i] + second);
  });
}

// Stemming is most of the cost of indexing a long source, and its words repeat.
const REMEMBERED_STEMS = 50_000;
const stems = new Map<string, string>();

function stem(word: string): string {
  let found = stems.get(word);
  if (found === undefined) {
    if (stems.size >= REMEMBERED_STEMS) stems.clear();
    found = /^\d/.test(word) ? word.replaceAll(',', '') : stemmer(word.normalize('NFKD').replace(/\p{M}/gu, ''));
    stems.set(word, found);
  }
  return found;
}
