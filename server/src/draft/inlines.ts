import type { Nodes, PhrasingContent } from 'mdast';
import { countWhile } from '../text/binary-search';
import type { Span } from '../text/span';
import type { Inlines, Run, Wrapper } from './block';
import type { Mark } from './mark';
import { parseMarkdown } from './markdown';

/** A section, and how far its syntax tree's offsets run ahead of its own. */
export interface ParsedText {
  text: string;
  marks: readonly Mark[];
  lead: number;
}

const NOT_VERBATIM =
  /\\([!-/:-@[-`{-~])|(&#?\w{1,32};)|(?<![ \t])[ \t]*(?:\r\n?|\n)[ \t>]*|[\u00ad\u200b\u2060\ufeff]/g;

/** Flattens a block's inline nodes, and puts back the marks that were masked. */
export function readInlines(nodes: readonly PhrasingContent[], parsed: ParsedText): Inlines {
  const inlines: Inlines = { runs: [], marks: [], wrappers: [] };
  for (const node of nodes) addNode(node, parsed, inlines);
  return inlines;
}

/** The same for a stretch that has no Markdown in it. */
export function readPlainText(span: Span, parsed: ParsedText): Inlines {
  const inlines: Inlines = { runs: [], marks: [], wrappers: [] };
  addText(span, parsed, inlines);
  return inlines;
}

export function spanOfNode(node: Nodes, parsed: ParsedText): Span {
  const { start, end } = node.position ?? {};
  return { start: (start?.offset ?? 0) - parsed.lead, end: (end?.offset ?? 0) - parsed.lead };
}

function addNode(node: PhrasingContent, parsed: ParsedText, inlines: Inlines): void {
  const span = spanOfNode(node, parsed);
  if (node.type === 'text') addText(span, parsed, inlines);
  else if (node.type === 'break') inlines.runs.push({ ...span, text: '\n', verbatim: false });
  else if ('children' in node) {
    const [first, last] = [node.children[0], node.children.at(-1)];
    if (!first || !last) return;
    for (const child of node.children) addNode(child, parsed, inlines);
    inlines.wrappers.push({
      open: { start: span.start, end: spanOfNode(first, parsed).start },
      close: { start: spanOfNode(last, parsed).end, end: span.end },
      link: parsed.text[span.start - 1] === '!' ? undefined : linkOf(node),
    });
  }
}

function linkOf(node: PhrasingContent): Wrapper['link'] {
  if (node.type === 'link') return { url: node.url };
  return node.type === 'linkReference' ? { label: node.label ?? node.identifier } : undefined;
}

function addText(span: Span, parsed: ParsedText, inlines: Inlines): void {
  let offset = span.start;
  for (let i = countWhile(parsed.marks, (mark) => mark.start < span.start); ; i++) {
    const mark = parsed.marks[i];
    if (!mark || mark.start >= span.end) break;
    addRuns(parsed.text, { start: offset, end: mark.start }, inlines.runs);
    if (mark.kind === 'verbatim') addVerbatim(parsed.text, mark, mark.delimiter, inlines);
    inlines.marks.push(mark);
    offset = mark.end;
  }
  addRuns(parsed.text, { start: offset, end: span.end }, inlines.runs);
}

function addVerbatim(text: string, span: Span, delimiter: number, inlines: Inlines): void {
  const [start, end] = [span.start + delimiter, span.end - delimiter];
  inlines.runs.push({ start, end, text: text.slice(start, end), verbatim: true });
  inlines.wrappers.push({ open: { start: span.start, end: start }, close: { start: end, end: span.end } });
}

function addRuns(text: string, span: Span, runs: Run[]): void {
  let offset = span.start;
  const addUpTo = (end: number): void => {
    if (end > offset) runs.push({ start: offset, end, text: text.slice(offset, end), verbatim: true });
  };
  for (const match of text.slice(span.start, span.end).matchAll(NOT_VERBATIM)) {
    const start = span.start + match.index;
    addUpTo(start);
    offset = start + match[0].length;
    const shown = match[1] ?? (match[2] ? decodeEntity(match[2]) : /[\r\n]/.test(match[0]) ? '\n' : '');
    runs.push({ start, end: offset, text: shown, verbatim: false });
  }
  addUpTo(span.end);
}

function decodeEntity(entity: string): string {
  const [paragraph] = parseMarkdown(entity, 'markdown').children;
  const [decoded] = paragraph?.type === 'paragraph' ? paragraph.children : [];
  return decoded?.type === 'text' ? decoded.value : entity;
}
