import { contains, type Span } from '../../text/span';
import { spanOfMatch } from '../grammar/scan';
import type { Layout } from './clauses';

const CELL = /[^;]+/g;
const LONGEST_TABLE = 20_000;

/** A row of a table, read with its headers: "City: Leeds; Year: 2024; Trips: 3.4m". */
export function isTableRow(text: string): boolean {
  const cells = text.split('; ');
  return cells.length > 1 && cells.filter((cell) => /^[^:]{1,80}: /.test(cell)).length >= Math.max(2, cells.length - 1);
}

/** A row of a Markdown table with its headers, in the form of `isTableRow`. Undefined for any other text. */
export function withHeaders(text: string, { start, end }: Span): string | undefined {
  if (text.charAt(start) !== '|') return undefined;
  const above = text
    .slice(Math.max(0, start - LONGEST_TABLE), start)
    .split('\n')
    .slice(0, -1);
  const [header = '', rule = ''] = above.slice(above.findLastIndex((line) => !line.trim().startsWith('|')) + 1);
  const cellsOf = (line: string): string[] =>
    line
      .trim()
      .replace(/^\||\|$|\*+/g, '')
      .split('|')
      .map((cell) => cell.trim().replaceAll(';', ','));
  const [names, cells] = [cellsOf(header), cellsOf(text.slice(start, end))];
  if (!/^[\s|:-]+$/.test(rule) || names.length !== cells.length) return undefined;
  return cells.map((cell, index) => `${names[index] || '-'}: ${cell}`).join('; ');
}

/** Each cell with a figure is a clause. The values of the others say what the row is about. */
export function layOutRow(text: string, figures: Span[]): Layout {
  const cells = Array.from(text.matchAll(CELL), spanOfMatch);
  const hasFigure = (cell: Span): boolean => figures.some((figure) => contains(cell, figure));
  const keys = cells
    .filter((cell) => !hasFigure(cell))
    .map(({ start, end }) => ({ start, end, colon: start + text.slice(start, end).indexOf(':') + 1 }));
  return {
    clauses: cells.filter(hasFigure).map((span) => ({ span, tail: { start: span.end, end: span.end } })),
    shared: keys.map(({ colon, end }) => ({ start: colon, end })),
    labels: keys.map(({ start, colon }) => ({ start, end: colon })),
    attributions: [],
    isRow: true,
  };
}
