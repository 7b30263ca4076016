import type { Span } from '../text/span';

/** One work, as a sources file, a bibliography or the front matter defines it. */
export interface Entry extends EntryFields {
  key: string;
  origin: 'sources' | 'bibliography' | 'front-matter';
  /** The file that defines it. The spans index its decoded text. */
  definedIn: string;
  span: Span;
  /** The key alone, without quotation marks. */
  keySpan: Span;
}

export interface EntryFields {
  title?: string;
  /** Each is "Given Family", or a body's name. */
  authors?: string[];
  /** The names by which an author-year citation knows the authors, where the format tells them. */
  familyNames?: string[];
  publisher?: string;
  date?: string;
  kind?: string;
  url?: string;
  doi?: string;
  arxiv?: string;
  confidential?: boolean;
  text?: string;
  abstract?: string;
  /** Best first. */
  attachments?: Attachment[];
}

export interface Attachment {
  /** As it is written, perhaps on another system. */
  path: string;
  /** What a relative path starts from. */
  base: string;
  lines?: LineRange;
}

/** From 1, with both ends included. */
export interface LineRange {
  first: number;
  last: number;
}

/** A fault in a file that defines entries, or in the naming of one. The span indexes the file's decoded text. */
export interface CatalogueProblem {
  /**
   * - `broken-sources`: a whole file cannot be used, or the sources file breaks its schema. The check could not run.
   * - `broken-entry`: one entry of a bibliography is lost, or a field is misspelt. The rest stands.
   * - `duplicate-source`: a key is defined again. The first definition is used.
   */
  code: 'broken-sources' | 'broken-entry' | 'duplicate-source';
  file: string;
  span: Span;
  message: string;
  /** The entry that it concerns, if that is known. */
  key?: string;
  /** Allowing this folder would mend it. */
  folder?: string;
}

/** What one file defines. A fault in one entry hides no other. */
export interface EntryList {
  entries: Entry[];
  problems: CatalogueProblem[];
}
