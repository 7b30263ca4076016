import { countWhile } from '../text/binary-search';
import { splitSentences } from '../text/sentences';
import type { Span } from '../text/span';
import { type Anchor, findAnchors } from './anchors';
import type { Block, Run, Wrapper } from './block';
import type { Surroundings } from './citations';

/** The plain text of a block, or of a few that read as one, and where each part of it lies in the section. */
export interface Prose {
  text: string;
  /** In order. Together they make up `text`. */
  pieces: Piece[];
  anchors: PlacedAnchor[];
  wrappers: Wrapper[];
  blocks: Block[];
}

export interface Piece extends Run {
  /** Its offset in the prose. */
  at: number;
}

export interface PlacedAnchor extends Anchor {
  /** The offset in the prose of the end of what comes before it, or of its own words. */
  at: number;
}

const CJK = /[\u2e80-\u9fff\uff00-\uffef]/;
const CLOSING = /^(?:[.,;:!?)\]”’。，；：！？、）」]|["'](?!\w))/;

/** `separator` goes between the blocks. */
export function buildProse(blocks: Block[], around: Surroundings, separator = ' '): Prose {
  const prose: Prose = {
    text: '',
    pieces: [],
    anchors: [],
    wrappers: blocks.flatMap((block) => block.wrappers),
    blocks,
  };
  const writer = createWriter(prose);
  for (const block of blocks) {
    const anchors = findAnchors(block, around);
    writer.separate(separator, block.span.start);
    const standIns = anchors.filter((anchor) => anchor.shown !== undefined);
    const parts = [...runsOutside(block.runs, standIns), ...anchors].sort((a, b) => orderOf(a) - orderOf(b));
    for (const part of parts) {
      if ('role' in part) writer.anchor(part);
      else writer.run(part);
    }
  }
  return prose;
}

/** The sentences of the prose. A marker beside a full stop shows that it is one, and code or a name ends none. */
export function sentencesOf(prose: Prose): Span[] {
  const { text } = prose;
  const ends = new Set(splitSentences(text).map((sentence) => sentence.end));
  for (const piece of prose.pieces) {
    const opaque =
      !piece.verbatim || prose.wrappers.some(({ open }) => open.end === piece.start && isCode(prose, open));
    if (opaque) for (let i = 1; i < piece.text.length; i++) ends.delete(piece.at + i);
  }
  const title = prose.wrappers.findLast(({ open, link }) => !link && open.start === prose.blocks[0]?.span.start);
  const lineBreak = title && prose.pieces.find(({ start, verbatim }) => !verbatim && start === title.close.end);
  // A bold first line is a heading to the lines under it.
  if (lineBreak && /^ \p{Lu}/u.test(text.slice(lineBreak.at, lineBreak.at + 2))) ends.add(lineBreak.at);
  for (const { at, role, shown } of prose.anchors) {
    if (role === 'break') ends.add(at);
    if (role !== 'marker' || shown !== '') continue;
    if (text.startsWith('. ', at)) ends.add(at + 1);
    else if (/^\. \p{Lu}\p{Ll}/u.test(text.slice(at - 1, at + 3))) ends.add(at);
  }
  const sentences: Span[] = [];
  let start = 0;
  for (const end of [...ends.add(text.length)].sort((a, b) => a - b)) {
    if (end <= start) continue;
    sentences.push({ start, end });
    start = text[end] === ' ' ? end + 1 : end;
  }
  return sentences;
}

/** Where a stretch of the prose lies in the section. An empty one lies just after what precedes it. */
export function sourceSpan({ pieces }: Prose, span: Span): Span {
  const first = pieces[countWhile(pieces, (piece) => piece.at <= span.start) - 1];
  const last = pieces[countWhile(pieces, (piece) => piece.at < span.end) - 1];
  if (!first || !last) return { start: first?.start ?? 0, end: first?.start ?? 0 };
  const end = last.verbatim ? last.start + span.end - last.at : last.end;
  if (span.start === span.end) return { start: end, end };
  return { start: first.verbatim ? first.start + span.start - first.at : first.start, end };
}

function isCode(prose: Prose, open: Span): boolean {
  return prose.blocks.some((block) =>
    block.marks.some((mark) => mark.kind === 'verbatim' && mark.start === open.start),
  );
}

/** A link whose words stay is placed after them. */
function orderOf(part: Run | Anchor): number {
  return 'role' in part && part.shown === undefined ? part.end - 0.5 : part.start;
}

function runsOutside(runs: readonly Run[], holes: readonly Span[]): Run[] {
  return runs.flatMap((run) => {
    const kept: Run[] = [];
    let start = run.start;
    const keepUpTo = (end: number): void => {
      if (end <= start) return;
      kept.push(
        run.verbatim ? { start, end, text: run.text.slice(start - run.start, end - run.start), verbatim: true } : run,
      );
    };
    for (let i = countWhile(holes, (hole) => hole.end <= run.start); i < holes.length; i++) {
      const hole = holes[i];
      if (!hole || hole.start >= run.end) break;
      keepUpTo(hole.start);
      start = hole.end;
    }
    keepUpTo(run.end);
    return kept;
  });
}

interface Writer {
  run(run: Run): void;
  anchor(anchor: Anchor): void;
  separate(separator: string, offset: number): void;
}

/** Holds back white space until it knows what follows, so that a marker leaves no gap before a full stop. */
function createWriter(prose: Prose): Writer {
  let space: Run | undefined;
  let gapAt: number | undefined;

  function append(run: Run): void {
    prose.pieces.push({ ...run, at: prose.text.length });
    prose.text += run.text;
  }

  function write(words: Run): void {
    const last = prose.pieces.at(-1)?.text.at(-1);
    const first = words.text.charAt(0);
    if (gapAt !== undefined && !space && /[.,;:!?]/.test(last ?? '') && /\p{L}/u.test(first)) {
      space = { start: gapAt, end: gapAt, text: ' ', verbatim: false };
    }
    if (space && last !== undefined) {
      const closesGap = gapAt !== undefined && (CLOSING.test(words.text) || /[([“‘（]/.test(last));
      const inChinese = (gapAt !== undefined || space.text === '\n') && CJK.test(last) && CJK.test(first);
      if (!closesGap && !inChinese) append({ ...space, text: space.text.trim() === '' ? ' ' : space.text });
    }
    [space, gapAt] = [undefined, undefined];
    append(words);
  }

  function run(whole: Run): void {
    if (!whole.verbatim) {
      if (whole.text.trim() !== '') write(whole);
      else if (whole.text !== '') space = whole;
      return;
    }
    for (const part of whole.text.matchAll(/\S+(?: \S+)*|\s+/g)) {
      const start = whole.start + part.index;
      const piece = { start, end: start + part[0].length, text: part[0] };
      if (/^\s/.test(part[0])) space = { ...piece, verbatim: part[0] === ' ' };
      else write({ ...piece, verbatim: true });
    }
  }

  return {
    run,
    anchor(anchor) {
      if (anchor.shown) run({ start: anchor.start, end: anchor.end, text: anchor.shown, verbatim: false });
      if (anchor.role === 'break') space ??= { start: anchor.end, end: anchor.end, text: ' ', verbatim: false };
      if (anchor.shown === '' && anchor.role !== 'words') gapAt = anchor.end;
      prose.anchors.push({ ...anchor, at: prose.text.length });
    },
    separate(separator, offset) {
      [space, gapAt] = [{ start: offset, end: offset, text: separator, verbatim: false }, undefined];
    },
  };
}
