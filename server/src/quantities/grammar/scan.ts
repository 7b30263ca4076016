import type { Span } from '../../text/span';

const LOOK_BACK = 48;
const ODD_CHARACTERS = /[\t\n\r\u00a0\u2009\u202f\u3000\u2010\u2011\u2019\uff05\uff0e\uff10-\uff19\uffe5]/g;
const PLAIN: Record<string, string> = { '\u2010': '-', '\u2011': '-', '\u2019': "'", '\uffe5': '¥' };

/** Evens out spaces, hyphens and full-width digits. Every offset stays the same. */
export function evenOut(text: string): string {
  return text.replace(ODD_CHARACTERS, (odd) => PLAIN[odd] ?? (/\s/.test(odd) ? ' ' : odd.normalize('NFKC')));
}

/** Matches a sticky pattern at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Matches a pattern that ends in `$` against the few words before `offset`. */
export function matchBefore(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  return pattern.exec(text.slice(Math.max(0, offset - LOOK_BACK), offset));
}

export function spanOfMatch(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

/** Overwrites the spans with a character that no pattern takes for a word, a digit or a space. */
export function blankOut(text: string, spans: readonly Span[]): string {
  let result = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end > result.length) result = (result + text.slice(result.length, start)).padEnd(end, '□');
  }
  return result + text.slice(result.length);
}

/** A list of words, written with spaces between them. */
export function wordList(words: string): string[] {
  return words.trim().split(/\s+/);
}

/** Tries the patterns in turn, each on what those before it left unread. */
export function readInTurn<Reading, Found extends { span: Span }>(
  text: string,
  patterns: [pattern: RegExp, read: (match: RegExpExecArray) => Reading | undefined][],
  place: (reading: Reading, span: Span) => Found,
): Found[] {
  let rest = text;
  return patterns.flatMap(([pattern, read]) => {
    const found = Array.from(rest.matchAll(pattern)).flatMap((match) => {
      const reading = read(match);
      return reading === undefined ? [] : [place(reading, spanOfMatch(match))];
    });
    rest = blankOut(
      rest,
      found.map(({ span }) => span),
    );
    return found;
  });
}
