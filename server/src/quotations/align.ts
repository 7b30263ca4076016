import type { Token } from './tokens';

/** One word of a quote, or a place where the writer marked a change. */
export type QuoteItem = Token | { mark: 'ellipsis' | 'insertion'; start: number; end: number };

export interface Alignment {
  /** Words changed, added, or left out without a mark. */
  edits: number;
  /** Words of the quote that stand in the source. */
  matched: number;
  first: Token;
  last: Token;
}

interface Cell {
  cost: number;
  edits: number;
  matched: number;
  /** The index of the source token at which the alignment begins. */
  from: number;
}

// A marked gap is all but free, so the shortest is chosen. An insertion stands for a few words at most.
const ELLIPSIS_COST = 0.0001;
const LONGEST_REPLACED = 6;
// A changed word costs a little less than a missing one, so that a wrong first or last word finds its counterpart.
const CHANGE_COST = 0.99;
const END_REACH = 3;
const NEGATION =
  /^(?:not|no|never|cannot|\w+nt(?<=(?:do|does|did|is|are|was|were|wo|ca|ould|has|have|had)nt)|不|没|未)$/;
/** An ellipsis this near a "not" that it leaves out has turned the sense around. */
const NEGATION_REACH = 3;

/** The stretch of `source` that the quote can be made from with the fewest edits. */
export function align(quote: QuoteItem[], source: Token[]): Alignment | undefined {
  let row = Array.from({ length: source.length + 1 }, (_, from): Cell => ({ cost: 0, edits: 0, matched: 0, from }));
  let twoBack = row;
  quote.forEach((item, index) => {
    const before = quote[index - 1];
    const joined = before && 'word' in before && 'word' in item ? before.word + item.word : undefined;
    const next = 'word' in item ? wordRow(item.word, joined, row, twoBack, source) : gapRow(item.mark, row, source);
    [twoBack, row] = [row, next];
  });
  const end = row.reduce((best, cell, index) => (cell.cost < (row[best]?.cost ?? Infinity) ? index : best), 0);
  const cell = row[end];
  if (!cell) return undefined;
  const first = counterpartOf(quote[0], source.slice(Math.max(0, cell.from - END_REACH), cell.from + 1).toReversed());
  const last = counterpartOf(quote.at(-1), source.slice(Math.max(0, end - 1), end + END_REACH));
  return first && last && first.start < last.end
    ? { edits: cell.edits, matched: cell.matched, first, last }
    : undefined;
}

/** "I expect" is mended to "I do not expect", though "not expect" is fewer edits away. `outward` begins at the stretch's end. */
function counterpartOf(item: QuoteItem | undefined, outward: Token[]): Token | undefined {
  return outward.find(({ word }) => item && 'word' in item && word === item.word) ?? outward[0];
}

function wordRow(word: string, joined: string | undefined, above: Cell[], twoAbove: Cell[], source: Token[]): Cell[] {
  const row: Cell[] = [];
  for (let j = 0; j <= source.length; j++) {
    const theirs = source[j - 1]?.word;
    let best = theirs === word ? matched(above[j - 1], 1) : edited(above[j - 1], CHANGE_COST);
    best = cheaper(best, edited(above[j], 1));
    best = cheaper(best, edited(row[j - 1], 1));
    // "Health care", "health-care" and "healthcare" are the same words, as is one broken at a line's end.
    if (theirs === joined) best = cheaper(best, matched(twoAbove[j - 1], 2));
    if (theirs && word.endsWith(theirs) && `${source[j - 2]?.word}${theirs}` === word)
      best = cheaper(best, matched(above[j - 2], 1));
    if (best) row.push(best);
  }
  return row;
}

function gapRow(mark: 'ellipsis' | 'insertion', above: Cell[], source: Token[]): Cell[] {
  const reach = mark === 'ellipsis' ? NEGATION_REACH : LONGEST_REPLACED;
  let far: Cell | undefined;
  return above.map((cell, j) => {
    let best = cell;
    let dropsNegation = false;
    for (let skipped = 1; skipped <= reach && skipped <= j; skipped++) {
      dropsNegation ||= NEGATION.test(source[j - skipped]?.word ?? '');
      const start = above[j - skipped];
      best = cheaper(best, dropsNegation ? edited(start, 1) : widened(start, skipped)) ?? best;
    }
    if (mark === 'insertion') return best;
    far = cheaper(widened(far, 1), widened(above[j - reach - 1], reach + 1));
    return cheaper(best, far) ?? best;
  });
}

function matched(cell: Cell | undefined, words: number): Cell | undefined {
  return cell && { cost: cell.cost, edits: cell.edits, matched: cell.matched + words, from: cell.from };
}

function edited(cell: Cell | undefined, cost: number): Cell | undefined {
  return cell && { cost: cell.cost + cost, edits: cell.edits + 1, matched: cell.matched, from: cell.from };
}

function widened(cell: Cell | undefined, words: number): Cell | undefined {
  return cell && { ...cell, cost: cell.cost + words * ELLIPSIS_COST };
}

function cheaper(a: Cell | undefined, b: Cell | undefined): Cell | undefined {
  return !a || (b && b.cost < a.cost) ? b : a;
}
