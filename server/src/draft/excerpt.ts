import type { Span } from '../text/span';
import type { Clause } from './clauses';
import { type PlacedAnchor, type Prose, sourceSpan } from './prose';

/** A sentence, a clause or a few sentences of some prose. */
export interface Excerpt {
  prose: Prose;
  /** In the prose's text. */
  range: Span;
  /** In the section, with the markers. */
  span: Span;
  anchors: PlacedAnchor[];
  /** For a clause: its sentence, and all the clauses of that. */
  partOf?: { sentence: Excerpt; clauses: Clause[]; index: number };
}

/** The anchors at the end of the range are its own, and those at its start belong to what came before. */
export function excerptOf(prose: Prose, range: Span, anchors = anchorsIn(prose, range)): Excerpt {
  const span = sourceSpan(prose, range);
  for (const anchor of anchors) {
    if (anchor.citations.length === 0) continue;
    span.start = Math.min(span.start, anchor.start);
    span.end = Math.max(span.end, anchor.end);
  }
  // Wrappers come innermost first, so one pass balances nested ones.
  for (const { open, close } of prose.wrappers) {
    if (open.end === span.start && close.start < span.end) span.start = open.start;
    if (close.start === span.end && open.start >= span.start) span.end = close.end;
  }
  return { prose, range, span, anchors };
}

export function textOf({ prose, range }: Excerpt): string {
  return prose.text.slice(range.start, range.end);
}

export function citingAnchors({ anchors }: Excerpt): PlacedAnchor[] {
  const citing = anchors.filter((anchor) => anchor.citations.length > 0);
  // Beside a real marker, a [[note]] in the sentence is only a word that happens to be linked.
  const isWord = ({ role, citations }: PlacedAnchor): boolean =>
    role === 'link' && citations[0]?.targets[1]?.kind === 'note';
  return citing.every(isWord) ? citing : citing.filter((anchor) => !isWord(anchor));
}

function anchorsIn(prose: Prose, range: Span): PlacedAnchor[] {
  return prose.anchors.filter(({ at }) => (at > range.start || range.start === 0) && at <= range.end);
}
