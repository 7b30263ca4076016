import { CsvError, parse } from 'csv-parse/sync';
import { ExtractionError } from './extraction-error';
import type { ExtractedDocument } from './extractor';
import { isFigure, tableLines } from './table';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_ROWS = 50;

/** A line for each row, read with its headers. Titles above the header and notes below stay as lines of their own. */
export function readDelimited(text: string, format: 'csv' | 'tsv'): ExtractedDocument {
  const declared = /^"?sep=(.)"?\r?\n/i.exec(text);
  const body = text.slice(declared?.[0].length ?? 0);
  const delimiter = declared?.[1] ?? (format === 'tsv' && body.includes('\t') ? '\t' : delimiterOf(body));
  const parsed = rowsOf(body, delimiter).filter((row) => row.some(Boolean));
  const rows = (delimiter === ',' ? parsed : withDecimalPoints(parsed)).map((row) => row.map(withPlainNumber));
  const head = headOf(rows);
  if (!head) return { text: `${tableLines(undefined, rows).join('\n')}\n`, layout: 'lines' };
  const { headers } = head;
  const titles = tableLines(undefined, rows.slice(0, head.start));
  const isNote = (row: string[]): boolean => filled(headers) > 1 && filled(row) === 1 && row[0] !== '';
  const lines = rows.slice(head.end).flatMap((row) => tableLines(isNote(row) ? undefined : headers, [row]));
  const table = lines.length > 0 ? lines : tableLines(headers, []);
  return { text: `${[...titles, ...table].join('\n')}\n`, layout: 'lines' };
}

function rowsOf(text: string, delimiter: string, to?: number): string[][] {
  const options = { delimiter, to, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' };
  try {
    const rows = parse(text, { ...options, record_delimiter: ['\r\n', '\n', '\r'] });
    // Excel writes ="007" to keep a cell as text.
    return rows.map((row) =>
      row.map((cell) =>
        cell
          .replace(/\s+/g, ' ')
          .trim()
          .replace(/^="(.*)"$/, '$1'),
      ),
    );
  } catch (error) {
    if (to !== undefined) return [];
    // Tab-separated files mostly do not quote, so there a lone quotation mark is text.
    if (delimiter === '\t') return text.split(/\r\n?|\n/).map((line) => line.split('\t').map((cell) => cell.trim()));
    const row = error instanceof CsvError ? ` in row ${Number(error['records']) + 1}` : '';
    throw new ExtractionError(
      'damaged',
      `has a quotation mark that is not closed${row}. Close it, or export the sheet again.`,
    );
  }
}

/** The one that cuts most rows into the same number of cells. A comma may be a decimal sign, so it loses a tie. */
function delimiterOf(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const widths = rowsOf(text, delimiter, SAMPLE_ROWS).map((row) => row.length);
    return Math.max(0, ...widths.map((width) => (width > 1 ? widths.filter((other) => other === width).length : 0)));
  });
  return DELIMITERS[scores.lastIndexOf(Math.max(...scores))]!;
}

/** The columns' names, and the rows that hold them. A row of groups may stand above them, and one of units below. */
function headOf(rows: string[][]): { headers: string[]; start: number; end: number } | undefined {
  const at = headerRowOf(rows);
  const [above = [], names, below = []] = [rows[at - 1], rows[at], rows[at + 1]];
  if (!names || !namesColumns(names)) return undefined;
  const groups = isRowOfGroups(above) ? above : [];
  const units = isRowOfUnits(below, names, rows.slice(at + 2, at + SAMPLE_ROWS)) ? below : [];
  const headers = names.map((name, i) => {
    const group = groups.slice(0, i + 1).findLast(Boolean);
    const unit = units[i] !== name && /[\p{L}\p{Sc}%]/u.test(units[i] ?? '') && `(${units[i]})`;
    return [group !== name && group, name, unit].filter(Boolean).join(' ');
  });
  return { headers, start: at - Math.sign(groups.length), end: at + 1 + Math.sign(units.length) };
}

/** A merged cell is saved as its text and then blanks. "Exported,2026-01-09" is only a note. */
function isRowOfGroups(row: string[]): boolean {
  const spanning = row.slice(1).flatMap((cell, i) => (cell ? [!row[i + 2]] : []));
  return spanning.length > (row[0] && row[1] ? 1 : 0) && spanning.every(Boolean);
}

/** It names no row of its own, and has no figure where the rows below have figures. */
function isRowOfUnits(row: string[], names: string[], rest: string[][]): boolean {
  const numeric = names.flatMap((_, i) => (rest.some((other) => isFigure(other[i] ?? '')) ? [row[i] ?? ''] : []));
  return (!row[0] || row[0] === names[0]) && numeric.some(Boolean) && !numeric.some(isFigure);
}

/** The first row that is about as full as the table's rows. One corner cell may be blank. */
function headerRowOf(rows: string[][]): number {
  const counts = rows.slice(0, SAMPLE_ROWS).map(filled);
  const typical = counts.toSorted((a, b) => a - b)[Math.floor(counts.length * 0.75)] ?? 0;
  const isFull = (count: number, i: number): boolean =>
    count >= typical || (count === typical - 1 && (rows[i]![0] === '' || count > 2));
  return Math.max(0, counts.findIndex(isFull));
}

function namesColumns(row: string[]): boolean {
  const numbers = row.filter((cell) => isFigure(cell) && !/\p{L}|^(1[89]|20)\d\d\b/u.test(cell));
  return numbers.every((cell, i) => Number(cell) === Number(numbers[0]) + i && numbers.length > 2);
}

function filled(row: string[]): number {
  return row.filter(Boolean).length;
}

/** A spreadsheet writes 1.2E+06, a ledger 3.25- and a data frame 2025.0. As prose they would be 1.2, 3.25 and no year. */
function withPlainNumber(cell: string): string {
  if (/^(?:1[89]|20)\d\d\.0$/.test(cell)) return cell.slice(0, -2);
  if (!/^-?\d(?:\.\d+)?e[+-](?:0?\d|1\d)$/i.test(cell)) return cell.replace(/^(\d[\d,]*\.\d+)-$/, '-$1');
  return Number(cell).toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 15 });
}

const DECIMAL_COMMA = /^[−+-]?(?:\d+,(?:\d{1,2}|\d{4,})|0,\d+|\d{1,3}(?:[. ]\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2}) ?[%€]?$/;
const DECIMAL_POINT = /^[−+-]?(?:\d+\.(?:\d{1,2}|\d{4,})|\d{1,3}(?:,\d{3})+\.\d+|\d{1,3}(?:,\d{3}){2,}) ?%?$/;
const CONTINENTAL_NUMBER = /^[−+-]?(?:\d+|\d{1,3}(?:[. ]\d{3})+)(?:,\d+)? ?[%€]?$/;

/** In a sheet that clearly uses the decimal comma, 1.234 is over a thousand. It is rewritten so as to be read so. */
function withDecimalPoints(rows: string[][]): string[][] {
  const has = (pattern: RegExp): boolean => rows.some((row) => row.some((cell) => pattern.test(cell)));
  if (!has(DECIMAL_COMMA) || has(DECIMAL_POINT)) return rows;
  const swapped = (cell: string): string => cell.replace(/[., ](?=\d)/g, (sign) => (sign === ',' ? '.' : ','));
  return rows.map((row) => row.map((cell) => (CONTINENTAL_NUMBER.test(cell) ? swapped(cell) : cell)));
}
