/**
 * One line for each row, with every cell named by its column, so that a row can be read and quoted alone:
 * "Year: 2025; Trips: 4.1 million". Without headers the cells are only set apart.
 */
export function tableLines(headers: string[] | undefined, rows: string[][]): string[] {
  if (!headers || rows.length === 0) return [...(headers ? [headers] : []), ...rows].map(plainRow).filter(Boolean);
  return rows
    .map((row) => row.map((cell, i) => (cell && headers[i] && headers[i] !== cell ? `${headers[i]}: ${cell}` : cell)))
    .map((cells) => cells.filter(Boolean).join('; '))
    .filter(Boolean);
}

/** For a table that does not mark its headers: whether its first row names the columns. */
export function startsWithHeaders([first, ...rest]: string[][]): boolean {
  if (!first || first.length < 2 || first.some((cell) => cell.length > 80)) return false;
  const isYear = (cell: string): boolean => first.length > 2 && /^(1[89]|20)\d\d([/–-]\d{2,4})?$/.test(cell);
  if (first.some((cell) => isFigure(cell) && !isYear(cell))) return false;
  const filled = (column: number): string[] => rest.map((row) => row[column] ?? '').filter(Boolean);
  return first.some((_, column) => filled(column).filter(isFigure).length > 0.7 * filled(column).length);
}

export function isFigure(cell: string): boolean {
  return /^[(<>~≤≥±+−–-]?\p{Sc}?\s?[−-]?\.?\d[^\p{L}]{0,30}(?:\p{L}{1,8}\.?)?$/u.test(cell);
}

function plainRow(cells: string[]): string {
  return cells.filter(Boolean).join(' | ');
}
