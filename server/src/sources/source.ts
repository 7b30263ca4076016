import type { Span } from '../text/span';

/** A named stretch of a source's text: a printed page, or a transcript's time. */
export interface LabelledSpan extends Span {
  label: string;
}

/** A cited work whose text could be read. */
export interface Source {
  key: string;
  /** All offsets into a source index this. A blank line ends a paragraph. */
  text: string;
  /** Of `text`. */
  hash: string;
  title?: string;
  authors?: string[];
  publisher?: string;
  date?: string;
  url?: string;
  /** When its snapshot was fetched, in ISO form. */
  retrieved?: string;
  /** The file that holds the text, if one does. */
  path?: string;
  /** Set when `text` is that file's own text, or a range of its lines: the number of its first line, from 1. */
  firstLine?: number;
  /** What sort of work it is, in the writer's words or the bibliography's: `documentation`, `article`. */
  kind?: string;
  /** One for each page of the file, blank ones too, so that the index finds the page in a viewer. */
  pages?: LabelledSpan[];
  times?: LabelledSpan[];
  /** In `lines` (code, logs, table rows) each line stands alone. The default is `prose`. */
  layout?: 'prose' | 'lines';
  /** The text is only the work's abstract. */
  abstractOnly?: boolean;
  confidential?: boolean;
}
