import { startsWithHeaders, tableLines } from '../table';
import { type Fragment, sharesBaseline } from './fragments';

/** A line of one column, or a row of a table. */
export interface Line extends Omit<Fragment, 'order'> {
  isRow: boolean;
}

const LIST_LABEL = /^(?:[•◦▪‣·*–—-]|\(?[a-z\d]{1,3}[.)]|\[\w{1,8}\]|[⁰¹²³⁴-⁹]+)$/i;
const NEIGHBOURS = [-2, -1, 1, 2];

/** Joins fragments that follow each other on one baseline, and reads a table's rows with its headers. */
export function linesOf(fragments: Fragment[]): Line[] {
  const groups: Fragment[][] = [];
  for (const fragment of fragments) {
    const last = groups.at(-1)?.at(-1);
    if (last && sharesBaseline(last, fragment) && fragment.left > last.left) groups.at(-1)!.push(fragment);
    else groups.push([fragment]);
  }
  const cells = groups.map((group, i) =>
    cellsOf(
      group,
      NEIGHBOURS.flatMap((step) => groups[i + step]?.slice(1) ?? []),
    ),
  );
  const texts = withHeaders(cells);
  return groups.map((group, i) => {
    const { y, size } = group.reduce((a, b) => (b.text.length > a.text.length ? b : a));
    return { text: texts[i]!, left: group[0]!.left, right: group.at(-1)!.right, y, size, isRow: cells[i]!.length > 1 };
  });
}

/** A wide gap may be only a stretched space. It parts cells when it lines up with those of the rows around. */
function cellsOf(group: Fragment[], neighbours: Fragment[]): string[] {
  const isAligned = (a: Fragment): boolean =>
    neighbours.some(
      (b) =>
        Math.min(
          Math.abs(a.left - b.left),
          Math.abs(a.right - b.right),
          Math.abs(a.left + a.right - b.left - b.right) / 2,
        ) < 1,
    );
  const gaps = group.slice(1).map((fragment, i) => (fragment.left - group[i]!.right) / fragment.size);
  const words = group.map(({ text }) => text);
  if (group.length === 2 && LIST_LABEL.test(words[0]!)) return [words.join(' ')];
  // Justifying stretches every space of a line alike, and in TeX the one after a stop by more.
  const plainGaps = gaps.filter((_, i) => !/[.,:;?!]\W?$/.test(words[i]!));
  const isStretched =
    Math.max(...gaps) < 6 &&
    (plainGaps.length === 0 ||
      (words.every((word) => !word.includes(' ')) &&
        words.some((word) => /^\p{Ll}{2}/u.test(word)) &&
        Math.max(...plainGaps) - Math.min(...plainGaps) < 0.15));
  const isRow = !isStretched && group.slice(1).filter(isAligned).length >= 0.6 * gaps.length;
  // Two numbers must never come to read as one.
  return isRow
    ? words
    : [words.reduce((text, word) => text + (/\d$/.test(text) && /^\d{3}\b/.test(word) ? ' | ' : ' ') + word)];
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
