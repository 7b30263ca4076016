import type { ListItem, Nodes, Table } from 'mdast';
import { type Block, type TableRow, wordsOf } from './block';
import type { ParseOptions } from './draft';
import { type ParsedText, readInlines, readPlainText, spanOfNode } from './inlines';
import type { Mark } from './mark';
import { parseMarkdown } from './markdown';
import { scanMarks } from './scan-marks';
import { isFencedCode } from './section-bounds';

// Past these, the Markdown parser's time grows with the square of the text, or its stack runs out.
const MOST_MARKUP = 5000;
const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+] |\d{1,9}[.)] )){60}/m;
// Punctuation that means nothing in Markdown, so emphasis beside a mark reads as it would beside a bracket.
const MASK = '%';

/** The blocks that can hold prose, in a section or in its end. `undefined` means that it has too much markup to read. */
export function readBlocks(text: string, format: ParseOptions['format'], from = 0): Block[] | undefined {
  if (text.trim() === '' || isFencedCode(text)) return [];
  if (format === 'mdx' && /^(?:import|export)\s/.test(text)) return [];
  if (countMatches(text.slice(from), /[<{[]/g) > MOST_MARKUP) return undefined;

  const { marks, linkLabels } = scanMarks(text, format, from);
  const masked = mask(text, marks, from);
  if (countMatches(masked, /[*_[\]]/g) > MOST_MARKUP || TOO_DEEP.test(masked)) return undefined;

  const lines = masked.replace(/(?<![\r\n])[\r\n]+$/, '');
  if (isPlainParagraph(lines)) {
    const span = { start: from, end: from + lines.length };
    return [{ kind: 'paragraph', span, ...readPlainText(span, { text, marks, lead: 0 }) }];
  }

  const definitions = linkLabels.map((label) => `[${label.replace(/\s+/g, ' ')}]: #\n`).join('');
  const lead = `${definitions}\n${missingTableHead(masked)}`;
  const tree = parseMarkdown(lead + masked, format);
  const blocks: Block[] = [];
  collect(tree, { kind: 'paragraph' }, { text, marks, lead: lead.length - from }, blocks);
  return blocks.filter((block) => block.span.start >= from);
}

/** Most paragraphs have no Markdown in them, and parsing it is most of the cost of opening a long draft. */
function isPlainParagraph(lines: string): boolean {
  return !/[*_[\]<\\|~`]|(?:^|[\r\n])(?![\p{L}"“‘(%])|\s(?:[\r\n]|$)/u.test(lines.replaceAll('\r\n', '\n'));
}

function mask(text: string, marks: readonly Mark[], from: number): string {
  let masked = '';
  for (const mark of marks) masked += text.slice(from + masked.length, mark.start) + MASK.repeat(mark.end - mark.start);
  return masked + text.slice(from + masked.length);
}

/** The rows that continue a long table have their head in another section. */
function missingTableHead(masked: string): string {
  const [first = '', second = ''] = masked.split(/\r\n?|\n/, 2);
  const columns = /^\|.*\|\s*$/.test(first) && !/^[\s|:-]*-[\s|:-]*$/.test(second) ? countMatches(first, /\|/g) - 1 : 0;
  return columns > 0 ? `${'| '.repeat(columns)}|\n${'|-'.repeat(columns)}|\n` : '';
}

type Setting = Pick<Block, 'kind' | 'quote' | 'footnote' | 'item'>;

function collect(node: Nodes, setting: Setting, parsed: ParsedText, blocks: Block[]): void {
  const span = spanOfNode(node, parsed);
  const within = (inner: Setting): void => {
    if ('children' in node) for (const child of node.children) collect(child, inner, parsed, blocks);
  };
  switch (node.type) {
    case 'paragraph':
    case 'heading': {
      const kind = node.type === 'heading' ? 'heading' : setting.kind;
      blocks.push({ ...setting, kind, span, ...readInlines(node.children, parsed) });
      return;
    }
    case 'table':
      return collectCells(node, setting, parsed, blocks);
    case 'blockquote': {
      const callout = /^>\s*\[!/.test(parsed.text.slice(span.start, span.start + 8));
      return within(callout ? setting : { ...setting, kind: 'quote', quote: setting.quote ?? span });
    }
    case 'footnoteDefinition':
      return within({ ...setting, footnote: { label: node.label ?? node.identifier, span } });
    case 'listItem':
      return node.children.forEach((child, i) => {
        collect(child, { ...setting, kind: 'item', item: i === 0 ? itemOf(node, parsed) : undefined }, parsed, blocks);
      });
    default:
      return within(setting);
  }
}

function itemOf(node: ListItem, parsed: ParsedText): Block['item'] {
  const span = spanOfNode(node, parsed);
  const number = /^\d+/.exec(parsed.text.slice(span.start, span.start + 9))?.[0];
  const second = node.children[1];
  const next = second && { start: spanOfNode(second, parsed).start, isList: second.type === 'list' };
  return { number: number === undefined ? undefined : Number(number), span, next };
}

function collectCells(table: Table, setting: Setting, parsed: ParsedText, blocks: Block[]): void {
  let headers: string[] | undefined;
  for (const rowNode of table.children) {
    const row: TableRow = { span: spanOfNode(rowNode, parsed), cells: [], headers: headers ?? [] };
    for (const cell of rowNode.children) {
      const span = spanOfNode(cell, parsed);
      row.cells.push({ footnote: setting.footnote, kind: 'cell', span, row, ...readInlines(cell.children, parsed) });
    }
    headers ??= row.cells.map((cell) => wordsOf(cell));
    blocks.push(...row.cells);
  }
}

function countMatches(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
