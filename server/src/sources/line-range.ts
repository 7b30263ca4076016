import { sha256 } from '../text/hash';
import type { LineRange } from './entry';
import type { SourceText } from './resolution';

/** Reads `10`, `10-20` and `L10-L20`. */
export function parseLineRange(written: string): LineRange | undefined {
  const match = /^L?(\d+)(?: ?[-–]{1,2} ?L?(\d+))?$/i.exec(written.trim());
  if (!match) return undefined;
  const range = { first: Number(match[1]), last: Number(match[2] ?? match[1]) };
  return range.first >= 1 && range.last >= range.first ? range : undefined;
}

/** Parts `main.ts#L10-L20` or `main.ts:10-20` into the path and its lines. */
export function splitLineRange(written: string): { path: string; lines?: LineRange } {
  const match = /(?:#L|:L?)(\d+(?:[-–]L?\d+)?)$/.exec(written);
  const lines = match && parseLineRange(match[1]!);
  return lines ? { path: written.slice(0, match.index), lines } : { path: written };
}

/** `undefined` means that the text ends before the range begins. */
export function narrowToLines(content: SourceText, { first, last }: LineRange): SourceText | undefined {
  const start = startOfLine(content.text, first);
  const text = content.text.slice(start, startOfLine(content.text, last + 1));
  return text ? { ...content, text, hash: sha256(text), firstLine: first } : undefined;
}

function startOfLine(text: string, line: number): number {
  const lineEnd = /\r\n?|\n/g;
  for (let passed = 1; passed < line; passed++) if (!lineEnd.test(text)) return text.length;
  return lineEnd.lastIndex;
}
