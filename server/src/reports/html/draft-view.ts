import type { Nodes, Parents } from 'mdast';
import { decodeString } from 'micromark-util-decode-string';
import { readBlocks } from '../../draft/blocks';
import type { ParseOptions } from '../../draft/draft';
import { readFrontMatter } from '../../draft/front-matter';
import { parseMarkdown } from '../../draft/markdown';
import { findSectionEnd } from '../../draft/section-bounds';
import { countWhile } from '../../text/binary-search';
import { sliceSpan, type Span } from '../../text/span';
import { html, type Content } from './markup';

/** A stretch of the draft to colour. Marks are in document order and do not overlap. */
export interface Mark extends Span {
  paint: (content: Content) => Content;
  /** Stands after the marked text. */
  label: Content;
}

export interface DraftBlock {
  content: Content;
  /** The marks whose label is in it. */
  marks: Mark[];
}

/**
 * The draft, typeset section by section. Its HTML shows as text, and it links to and loads nothing.
 * The front matter is left out, since it may hold the text of a source.
 */
export function draftBlocks(text: string, format: ParseOptions['format'], marks: Mark[]): DraftBlock[] {
  let labelled = 0;

  function labelsUpTo(offset: number): Content {
    const from = labelled;
    while ((marks[labelled]?.end ?? Infinity) <= offset) labelled++;
    return marks.slice(from, labelled).map((mark) => mark.label);
  }

  /** Cuts the text at the edges of the marks. */
  function marked(span: Span, decode: (source: string) => string): Content {
    const pieces: Content[] = [];
    for (let start = span.start; start < span.end;) {
      const mark = marks[countWhile(marks, ({ end }) => end <= start)];
      const inside = mark !== undefined && mark.start <= start;
      const end = Math.min(span.end, (inside ? mark.end : mark?.start) ?? Infinity);
      const piece = decode(text.slice(start, end));
      pieces.push(inside ? mark.paint(piece) : piece, labelsUpTo(end));
      start = end;
    }
    return pieces;
  }

  function render(node: Nodes, sectionStart: number): Content {
    const { start, end } = node.position ?? {};
    const span = { start: sectionStart + (start?.offset ?? 0), end: sectionStart + (end?.offset ?? 0) };
    if (node.type === 'text') return marked(span, (source) => decodeString(source.replace(/\n[ \t>]*/g, '\n')));
    if (node.type === 'footnoteReference' || node.type === 'linkReference') return marked(span, String);
    if (node.type === 'code') return html`<pre>${marked(span, String)}</pre>`;
    if (node.type === 'break') return html`<br />`;
    if (node.type === 'thematicBreak') return html`<hr />`;
    if (!('children' in node)) return html`<code>${marked(span, String)}</code>`;
    return wrap(node, [node.children.map((child) => render(child, sectionStart)), labelsUpTo(span.end)]);
  }

  function renderSection(span: Span): Content {
    const section = sliceSpan(text, span);
    if (readBlocks(section, format) === undefined) return html`<pre>${marked(span, String)}</pre>`;
    return parseMarkdown(section, format).children.map((node) => render(node, span.start));
  }

  const blocks: DraftBlock[] = [];
  for (let start = readFrontMatter(text)?.end ?? 0; start < text.length;) {
    const [end, from] = [findSectionEnd(text, start), labelled];
    blocks.push({ content: renderSection({ start, end }), marks: marks.slice(from, labelled) });
    start = end;
  }
  return blocks;
}

function wrap(node: Parents, content: Content): Content {
  switch (node.type) {
    case 'heading':
      return html`<h${Math.min(node.depth + 2, 6)}>${content}</h${Math.min(node.depth + 2, 6)}>`;
    case 'list':
      return node.ordered
        ? html`<ol start="${node.start ?? 1}">
            ${content}
          </ol>`
        : html`<ul>
            ${content}
          </ul>`;
    case 'footnoteDefinition':
      return html`<div class="footnote">[^${node.label}]: ${content}</div>`;
    default: {
      const tag = TAGS[node.type] ?? 'span';
      return html`<${tag}>${content}</${tag}>`;
    }
  }
}

const TAGS: Partial<Record<Parents['type'], string>> = {
  paragraph: 'p',
  blockquote: 'blockquote',
  listItem: 'li',
  emphasis: 'em',
  strong: 'strong',
  delete: 'del',
  link: 'u',
  table: 'table',
  tableRow: 'tr',
  tableCell: 'td',
};
