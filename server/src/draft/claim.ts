import type { Span } from '../text/span';

/** What a citation leads to. */
export type CitationTarget =
  | { kind: 'key'; key: string }
  | { kind: 'url'; url: string }
  | { kind: 'doi'; doi: string }
  | { kind: 'arxiv'; id: string }
  | { kind: 'file'; path: string }
  | { kind: 'note'; name: string }
  | { kind: 'author-year'; authors: string[]; year: string };

export interface Citation {
  /** As it stands in a report's `cites`: `1` for `[1]`, `ode` for `[@ode]` or `[^ode]`. */
  key: string;
  /** Where the key is written. The keys of `[2–4]` share one span. */
  keySpan: Span;
  /** The whole marker, brackets included. */
  marker: Span;
  /** Best first: the first that resolves is the source. */
  targets: CitationTarget[];
  /** `p. 4` gives the label `page` and the value `4`; the span covers the value. */
  locator?: Locator;
  /** It follows "see also" or the like, so its source only has to exist. */
  pointer?: boolean;
}

export interface Locator {
  label: string;
  value: string;
  span: Span;
}

/** All that a verdict depends on. A row of a claims file is no more than this. */
export interface Assertion {
  /** Plain prose, without markers or markup. */
  text: string;
  /** `text` made to stand alone, where it leans on what came before: "It" or a missing subject is filled in. */
  standalone?: string;
  /** The prose just before it. It explains the claim and is not itself judged. */
  context?: string;
}

/** A cited sentence, or a cited clause of one. Spans index the draft. */
export interface Claim extends Assertion {
  id: string;
  /** Takes in the markers. */
  span: Span;
  citations: Citation[];
  /** A pointer ("see also") asserts nothing of its source, which only has to exist. */
  role: 'assertion' | 'pointer';
}
