import type { Span } from '../text/span';

const MOST_ANCHORS = 6;
/** A word that stands more often than this says little about where a quote is. */
const MOST_HITS = 2000;
const MOST_PLACES = 12;
/** Aligning costs the square of a quote's length, and a long quote is seldom in doubt about its place. */
const LONG_QUOTE = 300;
const SLACK_CHARACTERS = 200;

/**
 * The stretches of a text that hold most of a quote's rarer words, best first.
 * Only these are tokenised, so a long source costs a few plain searches.
 */
export function likelyPlaces(quote: string[], text: string, reach: number): Span[] {
  const hits = anchorsOf(quote)
    .flatMap((anchor, id) =>
      offsetsOf(anchor, text).map((offset, _, all) => ({ id, offset, weight: 1 / Math.log(2 + all.length) })),
    )
    .sort((a, b) => a.offset - b.offset);
  const length = quote.reduce((sum, word) => sum + word.length + 1, 0);
  const scored = hits.map(({ offset }, first) => {
    const weights = new Map<number, number>();
    for (let i = first, hit = hits[i]; hit && hit.offset <= offset + 2 * length; hit = hits[++i])
      weights.set(hit.id, hit.weight);
    return { offset, score: [...weights.values()].reduce((sum, weight) => sum + weight, 0) };
  });
  const places: Span[] = [];
  for (const { offset } of scored.sort((a, b) => b.score - a.score)) {
    if (places.length === (length > LONG_QUOTE ? 2 : MOST_PLACES)) break;
    if (places.some(({ start, end }) => offset - length >= start && offset + length + reach <= end)) continue;
    const margin = 2 * length + SLACK_CHARACTERS + reach;
    places.push({ start: offset - margin, end: offset + margin });
  }
  return places.map(({ start, end }) => ({ start: Math.max(0, start), end }));
}

/** The whole phrase, which finds even a quote of common words, then its longest words, or pairs of Chinese characters. */
function anchorsOf(quote: string[]): string[] {
  const words = quote.map((word) => word.replace(/[^\p{L}\d]/gu, '.?'));
  const phrase = words.slice(0, 8).join(String.raw`[^\p{L}\d]{0,6}`);
  const pieces = words.map((word, i) => (/\p{Script=Han}/u.test(word) ? word + (words[i + 1] ?? '') : word));
  const spread = (_: string, i: number): boolean => i % Math.ceil(pieces.length / MOST_ANCHORS) === 0;
  const isChinese = pieces.some((piece) => /\p{Script=Han}/u.test(piece));
  const chosen = isChinese ? pieces.filter(spread) : [...new Set(pieces)].sort((a, b) => b.length - a.length);
  return [phrase, ...chosen.slice(0, MOST_ANCHORS)];
}

function offsetsOf(anchor: string, text: string): number[] {
  const offsets: number[] = [];
  for (const match of text.matchAll(new RegExp(anchor, 'giu'))) {
    if (offsets.push(match.index) === MOST_HITS) break;
  }
  return offsets;
}
