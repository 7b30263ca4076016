import type { Span } from '../text/span';
import type { Locator } from './claim';
import type { KeyUse } from './draft';

/** Syntax that Markdown does not know, or would misread. Whether it is a citation may depend on the rest of the draft. */
export type Mark = Span & MarkContent;

export type MarkContent =
  | { kind: 'numbers'; keys: WrittenKey[]; doubtful: boolean; url?: string }
  | { kind: 'pandoc'; keys: WrittenKey[]; inText: boolean }
  | { kind: 'bracketed-word'; key: WrittenKey }
  | { kind: 'footnote'; label: WrittenKey }
  | { kind: 'inline-note' }
  | { kind: 'wiki-link'; name: WrittenKey; shown: string }
  | { kind: 'author-year'; works: NamedWork[] }
  | { kind: 'address'; url: string }
  | { kind: 'link-definition'; label: string; url: string }
  | { kind: 'example'; label: string }
  | { kind: 'directive'; name: string }
  | { kind: 'include'; path: string }
  | { kind: 'placeholder' }
  | { kind: 'computed' }
  /** Inline code or maths: its content is prose, between delimiters of this length. */
  | { kind: 'verbatim'; delimiter: number }
  /** It shows nothing. A `break` also ends the sentence. */
  | { kind: 'hidden' | 'break' };

export interface WrittenKey extends KeyUse {
  locator?: Locator;
  pointer?: boolean;
}

export interface NamedWork {
  authors: string[];
  year: string;
  span: Span;
  locator?: Locator;
  pointer?: boolean;
}

/** The span of a regular expression's match, in a text that starts at `offset`. */
export function spanOfMatch(match: RegExpExecArray, offset = 0): Span {
  return { start: offset + match.index, end: offset + match.index + match[0].length };
}
