import { commonSize, type Fragment, type PageFragments, rowsOf } from './fragments';
import { type PrintedNumber, readNumber } from './page-labels';

/** A row at the top or the foot of a page that stands apart from the text. */
interface EdgeRow {
  fragments: Fragment[];
  page: number;
  y: number;
  text: string;
  /** What may be the page's number. */
  numbers: PrintedNumber[];
}

const MOST_ROWS_AT_EDGE = 3;
const MARGIN_SHARE = { top: 0.17, foot: 0.2 };
const NEARBY_PAGES = [-4, -3, -2, -1, 1, 2, 3, 4];

/** Drops what is repeated in the margins, and reads the page numbers there. */
export function withoutRunningHeads(pages: PageFragments[]): {
  bodies: Fragment[][];
  printedNumbers: (PrintedNumber | undefined)[];
} {
  const bodySize = commonSize(pages.flatMap(({ fragments }) => fragments));
  const edges = pages.map((page, i) => edgeRowsOf(page, i, bodySize));
  const printedNumbers: (PrintedNumber | undefined)[] = [];
  const bodies = pages.map(({ fragments }, page) => {
    const nearby = NEARBY_PAGES.flatMap((step) => edges[page + step] ?? []);
    const dropped = new Set<Fragment>();
    let printed: PrintedNumber | undefined;
    for (const row of edges[page]!) {
      const isAlone = row.numbers.length > 0 && /^\W*\w+\W*$/.test(row.text);
      const number = row.numbers.find(
        (one) =>
          nearby.some((other) => countsOn(row, one, other)) || (isAlone && pages.length === 1 && one.value < 1500),
      );
      if (number || nearby.some((other) => repeats(row, other))) for (const one of row.fragments) dropped.add(one);
      printed ??= number;
    }
    printedNumbers.push(printed);
    return fragments.filter((fragment) => !dropped.has(fragment));
  });
  return { bodies, printedNumbers };
}

function edgeRowsOf({ fragments, height }: PageFragments, page: number, bodySize: number): EdgeRow[] {
  const rows = rowsOf(fragments);
  const top = apartFromText(rows, bodySize, (y) => y < MARGIN_SHARE.top * height);
  const foot = apartFromText(rows.toReversed(), bodySize, (y) => y > (1 - MARGIN_SHARE.foot) * height);
  return [...foot, ...top]
    .map((row) => ({
      fragments: row,
      page,
      y: row[0]!.y,
      text: row.map(({ text }) => text).join(' '),
      numbers: numbersIn(row),
    }))
    .filter(
      (row) =>
        row.fragments.every(({ size }) => size < 1.25 * bodySize) &&
        !(rows.length === 1 && /\p{L}{2}[.。]$/u.test(row.text)),
    );
}

/** The first few rows, as far as the last wide gap among them. */
function apartFromText(rows: Fragment[][], bodySize: number, isInMargin: (y: number) => boolean): Fragment[][] {
  const gapAfter = (i: number): number => Math.abs((rows[i + 1]?.[0]!.y ?? Infinity) - rows[i]![0]!.y);
  const last = rows
    .slice(0, MOST_ROWS_AT_EDGE)
    .findLastIndex((row, i) => isInMargin(row[0]!.y) && gapAfter(i) > 1.6 * bodySize);
  return rows.slice(0, last + 1);
}

const NUMBER_PATTERNS = [
  /^[–—([ -]{0,3}(\w{1,7})[–—)\] -]{0,3}$/,
  /^(\w{1,7}) ?(?:\/|of) ?\d+$/,
  /(?:^|[|·•–—,-] ?)(?:page|p\.|seite|página|pagina) ?(\w{1,7})(?: ?(?:of|\/|von|de|sur) ?\d+)?$/i,
  /^(?:page )?(\w{1,7}) [|·•–—-] /i,
  / [|·•–—-] (\w{1,7})$/,
  /第 ?(\d+) ?页/,
  /^(\d{1,4}) (?=\p{Lu}[^.]*$)/u,
  /^[^.]* (\d{1,4})$/,
];

function numbersIn(row: Fragment[]): PrintedNumber[] {
  return row.flatMap(({ text }) =>
    NUMBER_PATTERNS.flatMap((pattern) => (text.length < 200 && readNumber(pattern.exec(text)?.[1] ?? '')) || []),
  );
}

function countsOn(row: EdgeRow, number: PrintedNumber, other: EdgeRow): boolean {
  const follows = other.numbers.some(
    ({ value, roman }) => roman === number.roman && value - number.value === other.page - row.page,
  );
  // Headings and footnotes count on too. A page number stands by itself, or in a line that stays the same.
  const standsOut = row.fragments.some(({ text }) =>
    NUMBER_PATTERNS.slice(0, -2).some((pattern) => readNumber(pattern.exec(text)?.[1] ?? '')?.value === number.value),
  );
  const isRepeated =
    withoutDigits(row.text) === withoutDigits(other.text) &&
    !/^(chapter|section|part|table|figure|fig|appendix|article|step|question)\b/i.test(row.text);
  return follows && (standsOut || isRepeated);
}

function repeats(row: EdgeRow, other: EdgeRow): boolean {
  if (Math.abs(row.y - other.y) > 3) return false;
  // A table's headers are repeated on each page as well, and are needed there.
  if (row.fragments.length > 3) return false;
  return (
    row.text === other.text ||
    (/\b(page|p\.) ?\d/i.test(row.text) &&
      withoutDigits(row.text) === withoutDigits(other.text) &&
      !row.text.endsWith('.'))
  );
}

function withoutDigits(text: string): string {
  return text.replace(/\d+/g, '').trim();
}
