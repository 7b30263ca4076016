import { type Fragment, sharesBaseline } from './fragments';

/** The lines of one cell, from the top. */
export type Cell = Fragment[];

/** A bullet, or the number of an item, a section or a footnote. */
export const LIST_LABEL = /^(?:[•◦▪‣·*–—-]|\(?[a-z\d]{1,3}[.)]|\[\w{1,8}\]|[⁰¹²³⁴-⁹]+|[\dA-Z]\d?(?:\.\d\d?)*\.?)$/i;

// In ems.
const WIDEST_STEP_IN_CELL = 1.5;
const TALLEST_ROW = 8;

/** Gathers fragments that stand side by side, given in the order of drawing. A plain line is a row of one cell. */
export function cellRowsOf(fragments: Fragment[]): Cell[][] {
  const rows: Cell[][] = [];
  for (const fragment of fragments) {
    const row = rows.at(-1);
    if (row && wrapsLastCell(row, fragment)) row.at(-1)!.push(fragment);
    else if (row && startsNextCell(row, fragment)) {
      while (row.length === 1 && wrapsIntoFirstCell(rows.at(-2), row[0]!, fragment)) {
        row[0]!.unshift(rows.splice(-2, 1)[0]![0]![0]!);
      }
      row.push([fragment]);
    } else rows.push([[fragment]]);
  }
  return rows;
}

function wrapsLastCell(row: Cell[], fragment: Fragment): boolean {
  if (row.length < 2 || (row.length === 2 && LIST_LABEL.test(row[0]![0]!.text))) return false;
  return isJustBelow(row.at(-1)!.at(-1)!, fragment) && row.at(-2)!.every(({ right }) => right < fragment.left);
}

function startsNextCell(row: Cell[], fragment: Fragment): boolean {
  const cell = row.at(-1)!;
  const last = cell.at(-1)!;
  if (sharesBaseline(last, fragment)) return fragment.left > last.left;
  const bottom = Math.max(last.y, row[0]!.at(-1)!.y);
  const isLevel = fragment.y < bottom + 0.45 * fragment.size && fragment.y > last.y - TALLEST_ROW * fragment.size;
  return isLevel && cell.every(({ right }) => right < fragment.left);
}

/** The second cell begins level with the top of the first, or with its middle. */
function wrapsIntoFirstCell(above: Cell[] | undefined, first: Cell, second: Fragment): boolean {
  const line = above?.length === 1 ? above[0]![0]! : undefined;
  const top = second.y - (first.at(-1)!.y - second.y) - 0.45 * second.size;
  return line !== undefined && line.y > top && line.right < second.left && isJustBelow(line, first[0]!);
}

function isJustBelow(upper: Fragment, lower: Fragment): boolean {
  const step = (lower.y - upper.y) / lower.size;
  return step > 0.5 && step < WIDEST_STEP_IN_CELL && lower.left < upper.right && upper.left < lower.right;
}
