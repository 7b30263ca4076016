import type { Span } from '../text/span';
import { findNamedWorks, findNarratedWork } from './author-year';
import { linkDestinationAt, readBracket } from './bracket-marks';
import type { ParseOptions } from './draft';
import { type Mark, spanOfMatch } from './mark';
import { findNumberedKeys } from './numbered-citations';
import { findPandocKeys, readInTextCitation } from './pandoc-citations';
import { readNonProse } from './non-prose';

export interface Scan {
  marks: Mark[];
  /** The labels of `[text][label]`, whose definitions may lie in another section. */
  linkLabels: string[];
}

const TRIGGER = /\\[^]|[[\]【［〔(（@^`$<{%!]|~~~|:::|^: |https?:\/\/|\bwww\.|\bdoi:/gm;
const ADDRESS =
  /(?:https?:\/\/|www\.|doi: ?(?=10\.))(?:[^\s<>()[\]"“”`|，。；！？（）【】]|\([^\s<>()]{0,200}\)){2,4000}/y;
const LONGEST_BRACKET = 3000;

/** Finds citations and other extensions in a section, before Markdown can take them for links or emphasis. */
export function scanMarks(text: string, format: ParseOptions['format'], from: number): Scan {
  const scan: Scan = { marks: [], linkLabels: [] };
  const closers = pairBrackets(text.slice(from), from);
  const trigger = new RegExp(TRIGGER);
  trigger.lastIndex = from;
  for (let match = trigger.exec(text); match; match = trigger.exec(text)) {
    const at = match.index;
    if (match[0].startsWith('\\')) continue;
    if (match[0] === ']') {
      trigger.lastIndex += skipLinkTarget(text, at + 1, scan);
      continue;
    }
    const found = readCitationSyntax(text, at, closers) ?? readNonProse(text, at, format);
    if (!found) continue;
    if (found.kind !== undefined && found.start >= (scan.marks.at(-1)?.end ?? 0)) scan.marks.push(found);
    trigger.lastIndex = Math.max(found.end, at + 1);
  }
  return scan;
}

function readCitationSyntax(text: string, at: number, closers: ReadonlyMap<number, number>): Mark | undefined {
  switch (text[at]) {
    case '[': {
      const end = closers.get(at);
      return end === undefined ? undefined : readBracket(text, { start: at, end });
    }
    case '^': {
      const end = closers.get(at + 1);
      return end === undefined ? undefined : readAfterCaret(text, { start: at, end });
    }
    case '【':
    case '［':
    case '〔':
      return readFullWidthBracket(text, at);
    case '(':
    case '（':
      return readParenthesis(text, at);
    case '@':
      return readInTextCitation(text, at);
    default:
      return readAddress(text, at);
  }
}

/** `^[a note]`, or `^[1]^`, which is a raised number. */
function readAfterCaret(text: string, span: Span): Mark {
  const keys = findNumberedKeys(text.slice(span.start + 2, span.end - 1), span.start + 2);
  if (keys.length === 0) return { kind: 'inline-note', ...span };
  const end = text[span.end] === '^' ? span.end + 1 : span.end;
  return { kind: 'numbers', start: span.start, end, keys, doubtful: false };
}

function readFullWidthBracket(text: string, at: number): Mark | undefined {
  const inner = /^.([^【】［］〔〕\r\n]+)[】］〕]/.exec(text.slice(at, at + 200))?.[1];
  if (inner === undefined) return undefined;
  const span = { start: at, end: at + inner.length + 2 };
  const numbers = findNumberedKeys(inner, at + 1);
  if (numbers.length > 0) return { kind: 'numbers', ...span, keys: numbers, doubtful: /\d{4}/.test(inner) };
  const keys = findPandocKeys(inner, at + 1);
  return keys.length > 0 ? { kind: 'pandoc', ...span, keys, inText: false } : undefined;
}

function readParenthesis(text: string, at: number): Mark | undefined {
  const inner = /^.([^()（）[\]]+)[)）]/.exec(text.slice(at, at + 400))?.[1];
  if (inner === undefined) return undefined;
  const span = { start: at, end: at + inner.length + 2 };
  const before = text.slice(Math.max(0, at - 100), at);
  // Pandoc's numbered example: a paragraph that opens with (@label).
  if (/^@[\w-]*$/.test(inner) && /(?:^|[\r\n])$/.test(before))
    return { kind: 'example', ...span, label: inner.slice(1) };
  if (!/\d{4}/.test(inner) || /[@`<]|:\/\//.test(inner)) return undefined;
  const works = /^\d/.test(inner) ? findNarratedWork(before, inner, at + 1) : findNamedWorks(inner, at + 1);
  return works.length > 0 ? { kind: 'author-year', ...span, works } : undefined;
}

function readAddress(text: string, at: number): Mark | undefined {
  ADDRESS.lastIndex = at;
  const match = ADDRESS.exec(text);
  if (!match) return undefined;
  let end = spanOfMatch(match).end;
  while (/[.,;:!?*_~'’^]/.test(text.charAt(end - 1))) end--;
  return { kind: 'address', start: at, end, url: text.slice(at, end) };
}

/** How much after a link's text is its destination or label, in which nothing is a mark. */
function skipLinkTarget(text: string, offset: number, scan: Scan): number {
  const label = /^\[([^[\]^@][^[\]@]{0,200})?\](?!\()/.exec(text.slice(offset, offset + 205));
  if (!label) return linkDestinationAt(text, offset)?.length ?? 0;
  scan.linkLabels.push(label[1] ?? /\[([^[\]]*)\]$/.exec(text.slice(Math.max(0, offset - 200), offset))?.[1] ?? '');
  return label[0].length;
}

/** Maps the offset of each `[` to the end of its `]`. A pair never spans a blank line. */
function pairBrackets(text: string, offset: number): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const match of text.matchAll(/\\[^]|[[\]]|\n[ \t\r>]*\n/g)) {
    if (match[0] === '[') open.push(match.index);
    else if (match[0].startsWith('\n')) open.length = 0;
    else if (match[0] === ']') {
      const start = open.pop();
      if (start !== undefined && match.index - start < LONGEST_BRACKET)
        closers.set(offset + start, offset + match.index + 1);
    }
  }
  return closers;
}
