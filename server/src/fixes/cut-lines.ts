import type { Block } from '../draft/block';
import type { Prose } from '../draft/prose';
import type { Replacement, Span } from '../text/span';
import { withEmptiedWrappers } from './cut-span';

const BLANK = /^[\s>]*$/;

/** What goes when a stretch is all that its block holds. `undefined` means that something else is left in it. */
export function cutBlocks(
  section: string,
  prose: Prose,
  stretch: Span,
): { edits: Replacement[]; lines: Span[] } | undefined {
  const span = withEmptiedWrappers(stretch, prose.wrappers);
  const [first, last] = [prose.blocks[0], prose.blocks.at(-1)] as [Block, Block];
  const { start, end } = contentOf(prose);
  if (span.start > start || span.end < end) return undefined;

  if (first.row) {
    const takesRow =
      first.row.headers.length > 0 &&
      first.row.cells.every((cell) => prose.blocks.includes(cell) || cell.runs.length === 0);
    return takesRow ? { edits: [], lines: [first.row.span] } : undefined;
  }
  const blocks = { start: first.span.start, end: last.span.end };
  const note = first.footnote?.span;
  if (note)
    return note.end <= blocks.end && /^\S+:\s*$/.test(section.slice(note.start, blocks.start))
      ? { edits: [], lines: [note] }
      : undefined;
  const { next, span: item } = first.item ?? {};
  if (!next || !item || next.start < blocks.end) return { edits: [], lines: [blocks] };
  if (!next.isList) return { edits: [{ span: { start: blocks.start, end: next.start }, text: '' }], lines: [] };
  return { edits: outdent(section, item, next.start), lines: [blocks] };
}

/** Deletes the whole lines of each span, and a blank line with them where two would otherwise meet. */
export function deleteLines(text: string, spans: readonly Span[]): Replacement[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const lines = { start: lineStart(text, span.start), end: nextLineStart(text, span.end) };
    const last = joined.at(-1);
    if (last && BLANK.test(text.slice(last.end, lines.start))) last.end = Math.max(last.end, lines.end);
    else joined.push(lines);
  }
  return joined.map((span) => ({ span: withOneBlankLine(text, span), text: '' }));
}

function withOneBlankLine(text: string, { start, end }: Span): Span {
  const above = { start: lineStart(text, lineEndBefore(text, start)), end: start };
  const below = { start: end, end: nextLineStart(text, end) };
  const [aboveText, belowText] = [text.slice(above.start, above.end), text.slice(below.start, below.end)];
  const atEnd = end === text.length;
  // The draft goes on ending as it did, with or without a line break.
  const from = (offset: number): number => (atEnd && !/[\r\n]$/.test(text) ? lineEndBefore(text, offset) : offset);
  if (!BLANK.test(aboveText) || !BLANK.test(belowText)) return { start: from(start), end };
  return atEnd || (aboveText.includes('>') && !belowText.includes('>'))
    ? { start: from(above.start), end }
    : { start, end: below.end };
}

/** From the first thing that a reader or the checker sees to the last. */
export function contentOf({ pieces, anchors, wrappers }: Prose): Span {
  const markup = wrappers.flatMap(({ open, close }) => [open, close]);
  const parts = [...pieces, ...markup, ...anchors.filter((anchor) => anchor.role !== 'words')];
  return parts.reduce<Span>(
    (all, { start, end }) => ({ start: Math.min(all.start, start), end: Math.max(all.end, end) }),
    { start: Infinity, end: 0 },
  );
}

/** The items under a removed one move out to its level. */
function outdent(section: string, item: Span, childrenStart: number): Replacement[] {
  const column = item.start - lineStart(section, item.start);
  const width = childrenStart - lineStart(section, childrenStart) - column;
  const edits: Replacement[] = [];
  for (let line = lineStart(section, childrenStart); line < item.end; line = nextLineStart(section, line)) {
    const span = { start: line + column, end: line + column + width };
    if (/^[ \t]+$/.test(section.slice(span.start, span.end))) edits.push({ span, text: '' });
  }
  return edits;
}

function lineStart(text: string, offset: number): number {
  while (offset > 0 && !/[\r\n\ufeff]/.test(text.charAt(offset - 1))) offset--;
  return offset;
}

function lineEndBefore(text: string, start: number): number {
  return start - (/\r?\n$|\r$/.exec(text.slice(Math.max(0, start - 2), start))?.[0].length ?? 0);
}

function nextLineStart(text: string, offset: number): number {
  const lineBreak = /\r\n?|\n/g;
  lineBreak.lastIndex = offset;
  return lineBreak.test(text) ? lineBreak.lastIndex : text.length;
}
