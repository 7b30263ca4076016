import { wordSet } from '../../../text/word-set';
import { lowered, raised } from '../raised';
import { isFigure, startsWithHeaders, tableLines } from '../table';
import { type DomElement, type DomNode, isElement, isText } from './dom';

const BLOCKS =
  wordSet(`address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th tr ul`);
const UNSEEN = wordSet(
  'script style noscript template title svg iframe object select textarea annotation rt rp del s strike',
);
const WIDEST_SPAN = 100;

/** An element's text as a reader sees it, with a blank line between blocks and between the rows of a table. */
export function textOf(element: DomElement): string {
  const pieces: string[] = [];
  for (const child of element.childNodes) render(child, pieces, element.localName === 'pre');
  return pieces
    .join('')
    .split(/\n\s*\n/)
    .map((block) =>
      block
        .replace(/[^\S\n\u00a0\u202f]+/g, ' ')
        .replace(/ ?\n ?/g, '\n')
        .trim(),
    )
    .filter(Boolean)
    .join('\n\n');
}

function render(node: DomNode, pieces: string[], keepsLines: boolean): void {
  if (isText(node)) {
    const text = (node.textContent ?? '').replace(/[\u00ad\u200b\ufeff]/g, '');
    pieces.push(keepsLines ? text.replaceAll('\r', '') : text.replace(/[ \t\r\n\f]+/g, ' '));
  }
  if (!isElement(node) || UNSEEN.has(node.localName)) return;
  const name = node.localName;
  if (name === 'br') pieces.push('\n');
  else if (name === 'sup') pieces.push(raised(inlineText(node)));
  else if (name === 'sub') pieces.push(lowered(inlineText(node), pieces.at(-1) ?? ''));
  else if (name === 'msup' || name === 'mfrac') {
    const [first = '', second = ''] = node.children.map(inlineText);
    pieces.push(name === 'msup' ? first + raised(second) : ` ${first}/${second}`);
  } else if (name === 'table' && holdsData(node)) pieces.push(`\n\n${textOfTable(node)}\n\n`);
  else {
    if (BLOCKS.has(name)) pieces.push('\n\n');
    for (const child of node.childNodes) render(child, pieces, keepsLines || name === 'pre');
    if (BLOCKS.has(name)) pieces.push('\n\n');
  }
}

function inlineText(element: DomElement): string {
  return textOf(element).replace(/\s*\n\s*/g, ' ');
}

/** Old pages use tables for layout. */
export function holdsData(table: DomElement): boolean {
  if (table.getAttribute('role') === 'presentation' || table.querySelector('table, h1, h2')) return false;
  return (
    table.querySelector('th') !== null ||
    table.querySelectorAll('td').every((cell) => cell.querySelectorAll('p, br').length < 4)
  );
}

export function textOfTable(table: DomElement): string {
  const rowElements = table.querySelectorAll('tr');
  const grid = gridOf(rowElements);
  const caption = table.querySelectorAll('caption').map(inlineText);
  const isAcross = (row: string[]): boolean => row.every((cell) => cell === row[0]);
  const titleCount = grid.some((row) => !isAcross(row)) ? grid.findIndex((row) => !isAcross(row)) : grid.length;
  const marked = rowElements.slice(titleCount).findIndex((row) => !isHeaderRow(row));
  const headerCount = marked > 0 ? marked : startsWithHeaders(grid.slice(titleCount)) ? 1 : 0;
  const headerRows = grid.slice(titleCount, titleCount + headerCount);
  const headers = headerRows[0]?.map((_, i) => [...new Set(headerRows.map((row) => row[i]))].join(' ').trim());
  // In a table of facts about one thing, each row has its own header.
  const namesEachRow = (row: string[]): boolean =>
    !headers && row.length === 2 && !isFigure(row[0]!) && row.every(Boolean);
  const lines = [...grid.slice(0, titleCount), ...grid.slice(titleCount + headerCount)].flatMap((row) => {
    if (isAcross(row)) return row.slice(0, 1);
    return namesEachRow(row) ? `${row[0]!.replace(/:$/, '')}: ${row[1]}` : tableLines(headers, [row]);
  });
  return [...caption, ...lines].filter(Boolean).join('\n\n');
}

function isHeaderRow(row: DomElement): boolean {
  const isHeader = (cell: DomElement): boolean => cell.localName === 'th' || !cell.textContent?.trim();
  return row.parentElement?.localName === 'thead' || row.children.every(isHeader);
}

/** A cell that spans several rows or columns stands in each of them. */
function gridOf(rows: DomElement[]): string[][] {
  const grid = rows.map((): (string | undefined)[] => []);
  for (const [r, row] of rows.entries()) {
    let column = 0;
    for (const cell of row.children) {
      while (grid[r]![column] !== undefined) column++;
      const span = (name: string): number =>
        Math.min(WIDEST_SPAN, Math.max(1, Math.trunc(Number(cell.getAttribute(name))) || 1));
      const text = inlineText(cell);
      for (const covered of grid.slice(r, r + span('rowspan'))) {
        for (let i = 0; i < span('colspan'); i++) covered[column + i] = text;
      }
    }
  }
  return grid.map((row) => Array.from(row, (cell) => cell ?? ''));
}
