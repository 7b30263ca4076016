import { SMALL_NUMBERS } from '../quantities/grammar/numerals';
import type { Span } from '../text/span';

/** A word as it sounds, without its case, accents, hyphens, apostrophes or national spelling. */
export interface Token extends Span {
  word: string;
}

// A Chinese character, a number, or a word with its apostrophes and any break at a line's end.
const TOKEN =
  /\p{Script=Han}|\d+(?:[.,]\d+)*|[%&$£€¥]|(?:(?!\p{Script=Han})[\p{L}\p{M}]| ?['’ʼ](?=(?:s|t|d|m|re|ve|ll)\b)|['’ʼ](?=\p{L})(?<=\p{L}.)|\u00ad)+/gu;
// House style decides these, not the speaker.
const SPELT_OUT = new Map([
  ['%', 'percent'],
  ['&', 'and'],
  ...SMALL_NUMBERS.map((word, value) => [String(value), word] as const),
]);
const BRITISH_ENDINGS: [RegExp, string][] = [
  [/(?<=\w{3}[iy])s(?=(?:e[sd]?|ing|ations?)$)/, 'z'],
  [/(?<=\w{3})our(?=(?:s|ed|ing|al|able|ite|hoods?)?$)/, 'or'],
  [/(?<=\w{2}[tb])re(?=s?$)/, 'er'],
];

export function tokenise(text: string, offset = 0): Token[] {
  return Array.from(text.matchAll(TOKEN), (match) => ({
    start: offset + match.index,
    end: offset + match.index + match[0].length,
    word: plainWord(match[0]),
  }));
}

function plainWord(written: string): string {
  const word = written
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’ʼ\u00ad, ]/gu, '');
  return SPELT_OUT.get(word) ?? BRITISH_ENDINGS.reduce((spelt, [british, us]) => spelt.replace(british, us), word);
}
