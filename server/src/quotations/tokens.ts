import type { Span } from '../text/span';

/** A word as it sounds, without its case, accents, hyphens or apostrophes. */
export interface Token extends Span {
  word: string;
}

// A Chinese character, a number, or a word with its apostrophes and any break at a line's end.
const TOKEN =
  /\p{Script=Han}|\d+(?:[.,]\d+)*|%|&|(?:(?!\p{Script=Han})[\p{L}\p{M}]| ?['’ʼ](?=(?:s|t|d|m|re|ve|ll)\b)|['’ʼ](?=\p{L})(?<=\p{L}.)|\u00ad)+/gu;
const SPELT_OUT: Record<string, string> = { '%': 'percent', '&': 'and' };

export function tokenise(text: string, offset = 0): Token[] {
  return Array.from(text.matchAll(TOKEN), (match) => ({
    start: offset + match.index,
    end: offset + match.index + match[0].length,
    word: plainWord(match[0]),
  }));
}

function plainWord(written: string): string {
  if (/^[a-z]+$/i.test(written)) return written.toLowerCase();
  return (
    SPELT_OUT[written] ??
    written
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\p{M}'’ʼ\u00ad, ]/gu, '')
  );
}
