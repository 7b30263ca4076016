import type { Span } from '../text/span';
import type { DraftProblem } from './draft';
import type { Excerpt } from './excerpt';
import type { CitedProse } from './scopes';

export const HEDGED = 'hedged';
const NAMES = ['ignore', 'ignore-line', 'ignore-next-line', 'ignore-start', 'ignore-end', 'ignore-file', HEDGED];

/** What the comments before a section leave in force. */
export interface Ignoring {
  /** After `ignore-start`. */
  region: boolean;
  /** A comment stood last in the section before. */
  next?: 'block' | 'line';
}

export interface IgnoredParts {
  /** Whatever overlaps one of these is ignored. */
  spans: Span[];
  after: Ignoring;
  problems: DraftProblem[];
}

export function findIgnored(text: string, proses: readonly CitedProse[], before: Ignoring): IgnoredParts {
  const parts: IgnoredParts = { spans: [], after: { region: false }, problems: [] };
  let regionStart = before.region ? 0 : undefined;

  const ignoreNext = (what: 'block' | 'line', from: number): void => {
    const next = proses.find(({ sentences }) => sentences.some(({ span }) => span.start >= from));
    const first = next?.sentences.find(({ span }) => span.start >= from);
    if (!next || !first) return void (parts.after.next = what);
    const block = next.prose.blocks[0];
    const wholeEnd = block?.row || block?.quote ? text.length : (next.prose.blocks.at(-1)?.span.end ?? 0);
    parts.spans.push(what === 'line' ? lineAround(text, first.span.start) : { start: from, end: wholeEnd });
  };
  if (before.next) ignoreNext(before.next, 0);

  for (const { prose, sentences } of proses) {
    for (const anchor of prose.anchors) {
      const name = anchor.directive;
      if (name === undefined) continue;
      const line = lineAround(text, anchor.start);
      const opensLine = /^[\s>]*$/.test(text.slice(line.start, anchor.start));
      const alone = opensLine && text.slice(anchor.end, line.end).trim() === '';
      if (name === 'ignore-start') regionStart ??= anchor.end;
      else if (name === 'ignore-end' && regionStart !== undefined) {
        parts.spans.push({ start: regionStart, end: anchor.start });
        regionStart = undefined;
      } else if (name === 'ignore-next-line' || (name === 'ignore-line' && alone)) ignoreNext('line', line.end);
      else if (name === 'ignore-line') parts.spans.push(line);
      else if (name === 'ignore' && alone) ignoreNext('block', anchor.end);
      else if (name === 'ignore') parts.spans.push(...lastCharacterBefore(sentences, anchor, opensLine));
      else if (!NAMES.includes(name)) parts.problems.push(unknownComment(name, anchor));
    }
  }
  if (regionStart !== undefined) parts.spans.push({ start: regionStart, end: text.length });
  parts.after.region = regionStart !== undefined;
  return parts;
}

export function carriesDirective({ anchors }: Excerpt, name: string): boolean {
  return anchors.some((anchor) => anchor.directive === name);
}

/** A comment in a line of prose holds for the sentence or clause that it follows, or that it opens. */
function lastCharacterBefore(sentences: readonly Excerpt[], comment: Span, opensLine: boolean): Span[] {
  const sentence = opensLine ? undefined : sentences.findLast(({ span }) => span.start < comment.start);
  if (!sentence)
    return sentences
      .filter(({ span }) => span.end > comment.end)
      .map(({ span }) => span)
      .slice(0, 1);
  const end = Math.min(sentence.span.end, comment.start);
  return [{ start: end - 2, end }];
}

function lineAround(text: string, offset: number): Span {
  const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return { start, end: start + (/^.*/.exec(text.slice(start))?.[0].length ?? 0) };
}

function unknownComment(name: string, { start, end }: Span): DraftProblem {
  const message = `"${name}" is not a Citeproof comment, so it does nothing. Use one of: ${NAMES.join(', ')}.`;
  return { code: 'bad-comment', span: { start, end }, message };
}
