import { countWhile } from './binary-search';
import type { Span } from './span';

/** Counted as LSP does: from 0, in UTF-16 units. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** Converts between offsets and positions in one text. LF, CRLF and CR each end a line. */
export interface LineIndex {
  readonly lineCount: number;
  /** An offset outside the text gives its nearer end. */
  positionAt(offset: number): Position;
  /** A position past the end of its line gives that end. */
  offsetAt(position: Position): number;
  rangeOf(span: Span): Range;
  spanOf(range: Range): Span;
  /** Without its line break. */
  lineSpan(line: number): Span;
}

export function createLineIndex(text: string): LineIndex {
  const starts = [0];
  const lineBreak = /\r\n?|\n/g;
  while (lineBreak.test(text)) starts.push(lineBreak.lastIndex);

  function lineSpan(line: number): Span {
    const start = starts[Math.max(0, line)] ?? text.length;
    const next = starts[Math.max(0, line) + 1];
    if (next === undefined) return { start, end: text.length };
    return { start, end: next - (next - start > 1 && text.startsWith('\r\n', next - 2) ? 2 : 1) };
  }

  function positionAt(offset: number): Position {
    const line = Math.max(0, countWhile(starts, (start) => start <= offset) - 1);
    const { start, end } = lineSpan(line);
    return { line, character: Math.max(0, Math.min(offset, end) - start) };
  }

  function offsetAt({ line, character }: Position): number {
    const { start, end } = lineSpan(line);
    return Math.min(start + Math.max(0, character), end);
  }

  return {
    lineCount: starts.length,
    positionAt,
    offsetAt,
    rangeOf: (span) => ({ start: positionAt(span.start), end: positionAt(span.end) }),
    spanOf: (range) => ({ start: offsetAt(range.start), end: offsetAt(range.end) }),
    lineSpan,
  };
}
