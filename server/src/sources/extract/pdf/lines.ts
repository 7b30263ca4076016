import { joinerOfLines } from '../line-joiner';
import { startsWithHeaders, tableLines } from '../table';
import { type Cell, cellRowsOf, LIST_LABEL } from './cells';
import type { Fragment } from './fragments';

/** A line of one column, or a row of a table. */
export interface Line extends Omit<Fragment, 'order'> {
  isRow: boolean;
}

const NEIGHBOURS = [-2, -1, 1, 2];

/** The lines of a region that has no columns. A table's rows are read with its headers. */
export function linesOf(fragments: Fragment[]): Line[] {
  const rows = cellRowsOf(fragments);
  const cells = rows.map((row, i) =>
    textsOf(
      row,
      NEIGHBOURS.flatMap((step) => rows[i + step]?.slice(1).flat() ?? []),
    ),
  );
  const texts = withHeaders(cells);
  return rows.map((row, i) => {
    const { y, size } = row.flat().reduce((a, b) => (b.text.length > a.text.length ? b : a));
    const [left, right] = [row[0]![0]!.left, row.at(-1)!.at(-1)!.right];
    return { text: texts[i]!, left, right, y, size, isRow: cells[i]!.length > 1 };
  });
}

/** A wide gap may be only a stretched space. It parts cells when it lines up with those of the rows around. */
function textsOf(row: Cell[], neighbours: Fragment[]): string[] {
  const texts = row.map((cell) => cell.map(({ text }) => text).reduce(joinInCell));
  if (row.length === 1 || row.some((cell) => cell.length > 1)) return texts;
  if (row.length === 2 && LIST_LABEL.test(texts[0]!) && !/^[\d−-]/.test(texts[1]!)) return [texts.join(' ')];
  const line = row.flat();
  const aligned = line.slice(1).filter((fragment) => neighbours.some((other) => linesUp(fragment, other)));
  if (aligned.length >= 0.6 * (line.length - 1) && !isStretched(line)) return texts;
  // Two numbers must never come to read as one.
  return [texts.reduce((text, next) => text + (/\d$/.test(text) && /^\d{3}\b/.test(next) ? ' | ' : ' ') + next)];
}

function joinInCell(text: string, line: string): string {
  return text + (/\S-$/.test(text) ? '' : joinerOfLines(text, line)) + line;
}

function linesUp(a: Fragment, b: Fragment): boolean {
  const offsets = [a.left - b.left, a.right - b.right, (a.left + a.right - b.left - b.right) / 2];
  return offsets.some((offset) => Math.abs(offset) < 1);
}

/** Justifying stretches every space of a line alike, and in TeX the one after a stop by more. */
function isStretched(line: Fragment[]): boolean {
  const gaps = line.slice(1).map((fragment, i) => (fragment.left - line[i]!.right) / fragment.size);
  if (Math.max(...gaps) > 6) return false;
  const plainGaps = gaps.filter((_, i) => !/[.,:;?!]\W?$/.test(line[i]!.text));
  if (plainGaps.length === 0) return true;
  const areWords = line.every(({ text }) => !text.includes(' ')) && line.some(({ text }) => /^\p{Ll}{2}/u.test(text));
  return areWords && Math.max(...plainGaps) - Math.min(...plainGaps) < 0.15;
}

function withHeaders(cells: string[][]): string[] {
  const texts: string[] = [];
  for (let start = 0; start < cells.length; start = texts.length) {
    const width = cells[start]!.length;
    let end = start + 1;
    while (width > 1 && cells[end]?.length === width) end++;
    const rows = cells.slice(start, end);
    // The corner above a column of row names is often blank.
    const above = cells[start - 1];
    const cornered = above && above.length > 1 && above.length === width - 1 ? ['', ...above] : undefined;
    const hasOwn = startsWithHeaders(rows);
    const headers = hasOwn ? rows[0] : cornered && startsWithHeaders([cornered, ...rows]) ? cornered : undefined;
    for (const [i, row] of rows.entries())
      texts.push(tableLines(hasOwn && i === 0 ? undefined : headers, [row])[0] ?? '');
  }
  return texts;
}
