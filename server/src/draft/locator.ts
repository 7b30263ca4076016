import type { Locator } from './claim';

// The terms of the Citation Style Language, each with its short forms.
const TERMS: Record<string, string> = {
  page: 'pages?|pp?\\.?|pgs?\\.?',
  book: 'books?|bks?\\.',
  chapter: 'chapters?|chaps?\\.|ch\\.',
  column: 'columns?|cols?\\.',
  figure: 'figures?|figs?\\.',
  folio: 'folios?|fols?\\.',
  number: 'numbers?|nos?\\.',
  line: 'lines?|ll?\\.',
  note: 'notes?|nn?\\.',
  opus: 'opus|opera|opp?\\.',
  paragraph: 'paragraphs?|paras?\\.|¶¶?',
  part: 'parts?|pts?\\.',
  section: 'sections?|secs?\\.|§§?',
  'sub verbo': 'sub verb(?:o|is)|s\\.vv?\\.',
  table: 'tables?|tbls?\\.',
  verse: 'verses?|vv?\\.',
  volume: 'volumes?|vols?\\.',
};
const LABELS = Object.entries(TERMS).map(([label, forms]) => ({
  label,
  pattern: new RegExp(`^(?:${forms})(?:\\s+|(?<![a-z])|(?=\\d))`, 'i'),
}));
const ITEM = String.raw`(?:[A-Za-z]{0,2}\d+(?:[.:]\d+)*[a-z]?|[ivxlc]+|[IVXLC]+)(?![\p{L}\d])`;
const VALUE = new RegExp(String.raw`^${ITEM}(?:(?:\s?(?:--?|[–—])\s?|,\s?)${ITEM})*`, 'u');

/** The locator at the start of what follows a key, which stands at `offset`. With no label, a number is a page. */
export function readLocator(suffix: string, offset: number): Locator | undefined {
  const chinese = /^([,，]?\s*第\s*)(\d+(?:[-–]\d+)?)\s*页/.exec(suffix);
  if (chinese) return locator('page', chinese[2] ?? '', offset + (chinese[1] ?? '').length);

  const lead = /^[,，:]?\s*\{?/.exec(suffix)?.[0] ?? '';
  const rest = suffix.slice(lead.length);
  const term = LABELS.find(({ pattern }) => pattern.test(rest));
  const valueStart = term?.pattern.exec(rest)?.[0].length ?? 0;
  const value = (lead.endsWith('{') ? /^[^}]+(?=\})/ : VALUE).exec(rest.slice(valueStart))?.[0];
  return value === undefined ? undefined : locator(term?.label ?? 'page', value, offset + lead.length + valueStart);
}

export function startsWithLocatorLabel(text: string): boolean {
  return /^第\s*\d/.test(text) || LABELS.some(({ pattern }) => pattern.test(text));
}

/** The first "p. 4" in a note, which stands at `offset`. */
export function findPageLocator(note: string, offset: number): Locator | undefined {
  const label = /(?<![\w/.])(?:pp?\.\s?|pages? )(?=[\divxl])|第\s*\d+(?:[-–]\d+)?\s*页/.exec(note);
  return label ? readLocator(note.slice(label.index), offset + label.index) : undefined;
}

function locator(label: string, value: string, start: number): Locator {
  return { label, value: value.replace('--', '–'), span: { start, end: start + value.length } };
}
