import { opensSentence } from './abbreviations';

// No editor wraps wider than this, and no column is narrower than that.
const WIDEST_WRAP = 160;
const NARROWEST_WRAP = 28;

const REST_OF_LINE = new RegExp(`.{0,${WIDEST_WRAP + 1}}`, 'y');
const STARTS_BLOCK =
  /^(?:#{1,6} |[*+•◦▪‣·-] |\||\(?\d{1,2}[.)] |\[\d{1,3}\] \p{Lu}|[一二三四五六七八九十\d]{1,3}、|[=-]{3})/u;
const WHOLE_LINE_BLOCK = /^(?:#{1,6} |\||[=-]{3})/;
const LEFT_OPEN =
  /(?:[,(&/–—，、-]|\b(?:a|an|and|are|as|at|by|for|from|in|is|of|on|or|than|that|the|to|was|were|with|The|Mrs?\.|Ms\.|Dr\.|Prof\.))$/;

/** Tells the end of a paragraph, heading or list item from a wrapped line. The break lies between the two offsets. */
export function lineBreakEndsSentence(text: string, breakStart: number, breakEnd: number): boolean {
  REST_OF_LINE.lastIndex = breakEnd;
  const nextLine = (REST_OF_LINE.exec(text)?.[0] ?? '').trim();
  if (nextLine === '' || STARTS_BLOCK.test(nextLine)) return true;

  const lineStart = startOfLine(text, breakStart);
  const line = text.slice(lineStart, breakStart).trim();
  if (WHOLE_LINE_BLOCK.test(line)) return true;
  if (/^\p{Ll}/u.test(nextLine) || LEFT_OPEN.test(line.slice(-8))) return false;
  if (line.length > WIDEST_WRAP || /[:：]$/.test(line) || opensSentence(nextLine)) return true;

  // A wrapped line is nearly as wide as its neighbours, once the word that did not fit is counted.
  const previousEnd = Math.max(0, lineStart - (breakEnd - breakStart));
  const wrap = Math.max(width(nextLine), width(text.slice(startOfLine(text, previousEnd), previousEnd)));
  const unfitted = /^[!-~]*/.exec(nextLine)?.[0].length ?? 0;
  const filled = width(line) + 1 + unfitted;
  return filled < NARROWEST_WRAP || filled < 0.7 * wrap;
}

/** It looks back no further than a line could be wrapped. */
function startOfLine(text: string, end: number): number {
  const limit = Math.max(0, end - 2 * WIDEST_WRAP);
  let start = end;
  while (start > limit && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
  return start;
}

/** In columns: a Chinese character takes two. */
function width(line: string): number {
  let columns = line.length;
  for (let i = 0; i < line.length; i++) if (line.charCodeAt(i) >= 0x2e80) columns++;
  return columns;
}
