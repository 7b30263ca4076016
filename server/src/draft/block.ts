import type { Span } from '../text/span';
import type { Sentence } from './draft';
import type { Mark } from './mark';

/** A paragraph, heading or table cell. Spans count from the start of its section. */
export interface Block extends Inlines {
  kind: Sentence['block'];
  /** The whole node: a heading's span takes in its `#`. */
  span: Span;
  /** The outermost block quote around it. A callout is not one. */
  quote?: Span;
  footnote?: { label: string; span: Span };
  /** Set on the first block of a list item. */
  item?: { number?: number; span: Span; next?: { start: number; isList: boolean } };
  row?: TableRow;
}

export interface TableRow {
  span: Span;
  cells: Block[];
  /** Empty in the header row. */
  headers: string[];
}

export interface Inlines {
  runs: Run[];
  marks: Mark[];
  wrappers: Wrapper[];
}

/** Prose as it reads. Unless it is `verbatim`, it differs from its markup and cannot be divided: `&amp;`, a wrapped line. */
export interface Run extends Span {
  text: string;
  verbatim: boolean;
}

/** Emphasis, a link or code: markup on both sides of some prose. */
export interface Wrapper {
  open: Span;
  close: Span;
  link?: { url: string } | { label: string };
}

/** The block's words alone, without anything that a mark stands for. */
export function wordsOf(inlines: Inlines, within: Span = { start: 0, end: Infinity }): string {
  return inlines.runs
    .filter((run) => run.start >= within.start && run.start < within.end)
    .map((run) => run.text)
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
}
