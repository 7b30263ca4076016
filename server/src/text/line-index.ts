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

/** Converts offsets to positions in one text. LF, CRLF and CR each end a line. */
export interface LineIndex {
  /** An offset outside the text gives its nearer end. */
  positionAt(offset: number): Position;
  rangeOf(span: Span): Range;
}

export function createLineIndex(text: string): LineIndex {
  const starts = [0];
  const lineBreak = /\r\n?|\n/g;
  while (lineBreak.test(text)) starts.push(lineBreak.lastIndex);

  function positionAt(offset: number): Position {
    const inText = Math.max(0, Math.min(offset, text.length));
    const line = countWhile(starts, (start) => start <= inText) - 1;
    const splitsLineBreak = text[inText - 1] === '\r' && text[inText] === '\n';
    return { line, character: inText - starts[line]! - (splitsLineBreak ? 1 : 0) };
  }

  return { positionAt, rangeOf: (span) => ({ start: positionAt(span.start), end: positionAt(span.end) }) };
}
