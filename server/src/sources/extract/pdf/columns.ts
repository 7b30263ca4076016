import { type Fragment, rowsOf } from './fragments';

// In ems.
const NARROWEST_COLUMN = 8;
const NARROWEST_GUTTER = 0.5;
const MOST_GUTTERS_TRIED = 6;

/** A stretch down the page that nothing crosses at one gutter. */
interface Band {
  left: Fragment[];
  right: Fragment[];
}

/**
 * Cuts a page into regions, in reading order. Columns of prose are read one after the other, whatever the order in which they are drawn.
 * All else keeps the file's own order, which knows best how the cells of a table belong together.
 */
export function regionsOf(fragments: Fragment[]): Fragment[][] {
  const splits = guttersOf(fragments).map((gutter) => bandsAt(fragments, gutter).filter(isColumns));
  const weight = (bands: Band[]): number =>
    bands.reduce((sum, band) => sum + Math.min(band.left.length, band.right.length), 0);
  const [bands] = splits.sort((a, b) => weight(b) - weight(a));
  if (!bands?.length) return [fragments.toSorted((a, b) => a.order - b.order)];

  const ordered: Fragment[][] = [];
  const inBands = new Set(bands.flatMap((band) => [...band.left, ...band.right]));
  let rest = fragments.filter((fragment) => !inBands.has(fragment));
  for (const { left, right } of bands) {
    const top = Math.min(left[0]!.y, right[0]!.y);
    ordered.push(
      rest.filter(({ y }) => y < top),
      left,
      right,
    );
    rest = rest.filter(({ y }) => y >= top);
  }
  return [...ordered, rest].flatMap(regionsOf);
}

/** The places where a column may begin: those at which most long fragments do. */
function guttersOf(fragments: Fragment[]): number[] {
  const starts = new Map<number, number>();
  for (const fragment of fragments.filter(isLong)) {
    const start = Math.floor(fragment.left);
    starts.set(start, (starts.get(start) ?? 0) + 1);
  }
  return [...starts]
    .filter(([start]) => fragments.some((fragment) => fragment.right < start))
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_GUTTERS_TRIED)
    .map(([start]) => start);
}

function bandsAt(fragments: Fragment[], gutter: number): Band[] {
  const bands: Band[] = [{ left: [], right: [] }];
  for (const row of rowsOf(fragments)) {
    const isLeft = (fragment: Fragment): boolean => fragment.right < gutter - (NARROWEST_GUTTER / 2) * fragment.size;
    const isRight = (fragment: Fragment): boolean => fragment.left > gutter - NARROWEST_GUTTER * fragment.size;
    if (row.every((fragment) => isLeft(fragment) || isRight(fragment))) {
      for (const fragment of row) bands.at(-1)![isLeft(fragment) ? 'left' : 'right'].push(fragment);
    } else bands.push({ left: [], right: [] });
  }
  return bands;
}

function isColumns({ left, right }: Band): boolean {
  const leftLines = rowsOf(left).map((row) => row.at(-1)!);
  const rightLines = rowsOf(right).map((row) => row[0]!);
  if (leftLines.length < 2 || rightLines.length === 0 || !isProse(leftLines) || !isProse(rightLines)) return false;
  if (right[0]!.y > left.at(-1)!.y || left[0]!.y > right.at(-1)!.y) return false;
  const sides = [...left.map(({ order }) => ({ order, side: 0 })), ...right.map(({ order }) => ({ order, side: 1 }))];
  const changes = sides
    .sort((a, b) => a.order - b.order)
    .filter(({ side }, i) => i > 0 && side !== sides[i - 1]!.side).length;
  if (changes <= 2) return true;
  // Drawn line by line across the page, columns differ from a table in that their sentences run on downwards.
  const isDrawnAcross = changes >= 1.5 * Math.min(leftLines.length, rightLines.length);
  return isDrawnAcross && runsOn(leftLines) && runsOn(rightLines);
}

function isProse(lines: Fragment[]): boolean {
  return lines.filter(isLong).length >= 0.5 * lines.length;
}

function isLong({ left, right, size }: Fragment): boolean {
  return right - left >= NARROWEST_COLUMN * size;
}

function runsOn(lines: Fragment[]): boolean {
  const continued = lines
    .slice(1)
    .filter(({ text }, i) => /^[\p{Ll}\p{Lo}]/u.test(text) && !/[.。]$/.test(lines[i]!.text));
  return continued.length >= 0.3 * (lines.length - 1);
}
