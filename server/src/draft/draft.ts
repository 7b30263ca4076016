import type { Span } from '../text/span';
import type { CitationTarget, Claim } from './claim';
import type { Excerpt } from './excerpt';

/** All that a draft's text says. Every span indexes `text`, and every list is in document order. */
export interface Draft {
  text: string;
  options: ParseOptions;
  claims: DraftClaim[];
  /** Each `[]` that a removal left. */
  placeholders: Span[];
  /** The sentences that carry `<!-- citeproof: hedged -->`. */
  hedged: Sentence[];
  /** Quarto's `{{< include path >}}`. */
  includes: { path: string; span: Span }[];
  /** The links that would be citations if `linksAsCitations` were on. */
  uncheckedLinks: Span[];
  problems: DraftProblem[];
  /** Of body prose, and how many of them a claim covers, wholly or in part. Pointers and ignored claims cover none. */
  sentenceCounts: { all: number; cited: number };
  /** Runs of blocks between blank lines. An edit replaces only the ones that it touches. */
  sections: PlacedSection[];
  /** Every sentence of body prose, cited or not. It costs time in proportion to the draft. */
  sentences(): Sentence[];
  /** Every place where a source's key is written, footnotes and `nocite` included. It costs the same. */
  keyUses(): KeyUse[];
  /** The footnotes, each with its references. It costs the same. */
  footnotes(): Footnote[];
}

export interface ParseOptions {
  /** From `formatOf(path)`. */
  format: 'markdown' | 'quarto' | 'mdx';
  linksAsCitations: boolean;
  /**
   * The one entry that a key or an author and year names, if there is one. It tells `(Ode 2019)` from a parenthesis, `@ode`
   * from a handle and `[^ode]` from an aside. Pass the same function for as long as its answers stay the same.
   */
  findEntry?: (target: Extract<CitationTarget, { kind: 'key' | 'author-year' }>) => KnownEntry | undefined;
}

export interface KnownEntry {
  key: string;
  authors?: string[];
  familyNames?: string[];
}

export interface DraftClaim extends Claim, Located {
  ignored: boolean;
  /** The first value that is only known once the draft is rendered. Such a claim cannot be judged. */
  computed?: string;
  /** Set when the marker is taken to cover more than its sentence: says so, for the writer. */
  scopeNote?: string;
  /** What the prose in `context` and `standalone` cites. If one of them is confidential, so are those two. */
  contextTargets?: CitationTarget[];
}

export interface Sentence extends Located {
  /** Plain prose, without markers or markup. */
  text: string;
  /** Takes in the markers. */
  span: Span;
  block: 'paragraph' | 'item' | 'quote' | 'heading' | 'cell';
  /** It has no marker, and the only one of its paragraph stands at the end. */
  beforeClosingMarker: boolean;
  /** A claim covers it, wholly or in part. */
  cited: boolean;
  /** It holds a link or a footnote that was not taken as a citation. */
  linked: boolean;
  hedged: boolean;
  ignored: boolean;
  computed: boolean;
}

/** Where some prose lies in the markup. The fixes work from this. */
export interface Located {
  /** The same object until its section or what that depends on changes, so it can key a `WeakMap`. */
  excerpt: Excerpt;
  /** The excerpt's own offsets count from here. */
  sectionStart: number;
}

export interface PlacedSection {
  start: number;
  /** The same object while nothing in it changes, so it can key a `WeakMap`. Its spans count from `start`. */
  content: { sentences: readonly Omit<Sentence, 'sectionStart'>[] };
}

export interface KeyUse {
  key: string;
  span: Span;
  /** How it is written: `@key`, `@{key}`, `[^key]` or its definition, `[1]`, or inside `[2–4]`. */
  form: 'pandoc' | 'braced' | 'footnote' | 'bracketed' | 'range';
}

export interface Footnote {
  label: string;
  definition: Span;
  references: Span[];
}

export interface DraftProblem {
  code: 'bad-front-matter' | 'unreadable-block' | 'bad-comment' | 'stray-marker';
  span: Span;
  /** The cause and the mend, for the writer. */
  message: string;
}
