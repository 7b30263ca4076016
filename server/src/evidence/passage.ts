import type { Span } from '../text/span';

/** A slice of one source: `source.text.slice(start, end) === text`. */
export interface Passage extends Span {
  /** The source's key. */
  source: string;
  text: string;
}

/** One sentence of a source, with how much it bears on a claim, from 0 to 1. */
export interface RankedPassage extends Passage {
  relevance: number;
  /** The sentence before it, where it opens with a pronoun or the like and cannot be read alone. */
  leansOn?: Passage;
}
