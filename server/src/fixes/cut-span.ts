import type { Wrapper } from '../draft/block';
import { contains, type Replacement, sliceSpan, type Span } from '../text/span';

const SPACE_BEFORE = /(?:[ \t]*(?:\r\n?|\n)[ \t>]*|[ \t]*)$/;
const SPACE_AFTER = /^[ \t]*(?:(?:\r\n?|\n)(?![ \t>]*(?:[\r\n]|$))[ \t>]*)?/;
const OPENS_BLOCK = /^(?:[>|=]|--|(?:[-*+]|#+|\d+[.)])\s)/;

/** Deletes a stretch of a block with one of the spaces around it, or puts `leaving` in its place. Emphasis stays whole. */
export function cutSpan(
  text: string,
  stretch: Span,
  wrappers: readonly Wrapper[],
  leaving: string,
  block?: Span,
): Replacement {
  const span = withEmptiedWrappers(stretch, wrappers);
  const markup = (side: 'open' | 'close', other: 'open' | 'close'): string =>
    wrappers
      .filter((wrapper) => contains(span, wrapper[side]) && !contains(span, wrapper[other]))
      .sort((a, b) => a[side].start - b[side].start)
      .map((wrapper) => sliceSpan(text, wrapper[side]))
      .join('');
  const [closers, openers] = [markup('close', 'open'), markup('open', 'close')];

  const lineBefore = text.slice(Math.max(block?.start ?? 0, span.start - 80), span.start);
  const before = SPACE_BEFORE.exec(lineBefore)?.[0] ?? '';
  const after = SPACE_AFTER.exec(text.slice(span.end, Math.min(block?.end ?? Infinity, span.end + 80)))?.[0] ?? '';
  const withSpaces = { start: span.start - before.length, end: span.end + after.length };
  if (leaving !== '') {
    return closers + openers === ''
      ? { span, text: leaving }
      : { span: withSpaces, text: closers + before + leaving + after + openers };
  }

  const opensText =
    lineBefore === before ||
    /(?:\n|\r(?!\n))\s*[\r\n]/.test(lineBefore.slice(-before.length - 2)) ||
    wrappers.some(({ open }) => open.end === span.start);
  if (opensText) return { span: { start: span.start, end: withSpaces.end }, text: closers + openers };
  const following = text.slice(withSpaces.end, withSpaces.end + 12);
  if (after === '')
    return { span: withSpaces, text: closers + (/^[\p{L}\d]/u.test(following) ? before : '') + openers };
  // A line break is kept, unless what follows would then read as a list item or a heading.
  const lineBreak = [after, before].find((space) => /[\r\n]/.test(space));
  const gap = lineBreak === before && OPENS_BLOCK.test(following) ? after : (lineBreak ?? after);
  return { span: withSpaces, text: closers + gap + openers };
}

export function withEmptiedWrappers(stretch: Span, wrappers: readonly Wrapper[]): Span {
  const span = { ...stretch };
  for (const { open, close } of wrappers) {
    if (open.end < span.start || close.start > span.end) continue;
    span.start = Math.min(span.start, open.start);
    span.end = Math.max(span.end, close.end);
  }
  return span;
}
