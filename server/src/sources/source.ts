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
  /** The file that holds the text, if one does. */
  path?: string;
  pages?: LabelledSpan[];
  times?: LabelledSpan[];
  /** In `lines` (code, logs, table rows) each line stands alone. The default is `prose`. */
  layout?: 'prose' | 'lines';
  /** The text is only the work's abstract. */
  abstractOnly?: boolean;
  confidential?: boolean;
}
