import type { Span } from '../text/span';
import { countWords } from '../text/words';
import { type Block, wordsOf } from './block';
import { readBlocks } from './blocks';
import type { ParseOptions } from './draft';
import type { Mark } from './mark';
import { type Note, readNote } from './note';

/** All that can be known of a section from its own text. Spans count from its start. */
export interface Section {
  text: string;
  blocks: Block[];
  unreadable: boolean;
  inlineNotes: Map<Mark, Note>;
  /** In order, what the rest of the draft may refer to. */
  declarations: Declaration[];
}

export type Declaration =
  | { kind: 'footnote'; label: string; note: Note; span: Span }
  /** A numbered item or line. It is an entry of the reference list if it reads as one, or stands under that heading. */
  | { kind: 'entry'; number: number; note: Note; block: Block; countsOn: boolean }
  | { kind: 'link'; label: string; url: string }
  | { kind: 'example'; label: string }
  | { kind: 'heading'; opensReferences: boolean; block: Block }
  | { kind: 'ignore-file' }
  /** The draft cites in this style. */
  | { kind: 'pandoc-citation' | 'numbered-citation' };

const REFERENCES_HEADING =
  /^(?:[\d.]+ )?(?:references?(?: list)?|sources?(?: cited| and notes)?|bibliography|(?:works|literature) cited|citations|(?:foot|end)?notes(?: and (?:references|sources))?|参考(?:文献|资料)|(?:资料)?来源|注释)[:：]?$/i;

export function readSection(text: string, format: ParseOptions['format']): Section {
  const blocks = readBlocks(text, format);
  const marks = (blocks ?? []).flatMap((block) => block.marks);
  const inlineNotes = marks.filter((mark) => mark.kind === 'inline-note');
  return {
    text,
    blocks: blocks ?? [],
    unreadable: blocks === undefined,
    inlineNotes: new Map(inlineNotes.map((mark) => [mark, readInlineNote(text, mark, format)])),
    declarations: [
      ...(blocks ?? []).flatMap((block) => declarationsOfBlock(text, block, blocks ?? [])),
      ...marks.flatMap(declarationsOfMark),
      ...(marks.some((mark) => mark.kind === 'pandoc' && !mark.inText) ? [{ kind: 'pandoc-citation' as const }] : []),
      ...(marks.some((mark) => mark.kind === 'numbers' && !mark.doubtful)
        ? [{ kind: 'numbered-citation' as const }]
        : []),
    ],
  };
}

/** Whether a numbered item or line belongs to the reference list. */
export function isReferenceEntry(
  { note, countsOn, block }: Declaration & { kind: 'entry' },
  underHeading: boolean,
): boolean {
  if (countsOn && note.marks.some((mark) => mark.kind === 'numbers')) return false;
  if (underHeading) return true;
  if (countsOn && block.marks.some(closesClaim) && countWords(wordsOf(block)) > 1) return false;
  return note.readsAsReference || (!countsOn && note.addresses.length > 0);
}

/** `[@ode]`, `[^ode]` or `(Ode 2019)`. A reference has `Ode (2019)`, whose mark holds the year alone. */
function closesClaim(mark: Mark): boolean {
  if (mark.kind !== 'author-year') return mark.kind === 'pandoc' || mark.kind === 'footnote';
  return mark.works.some(({ span, year }) => span.end - span.start > year.length);
}

function readInlineNote(text: string, mark: Span, format: ParseOptions['format']): Note {
  const span = { start: mark.start + 2, end: mark.end - 1 };
  return readNote(text, readBlocks(text.slice(0, span.end), format, span.start) ?? [], span);
}

function declarationsOfBlock(text: string, block: Block, blocks: readonly Block[]): Declaration[] {
  if (block.footnote) {
    const { label, span } = block.footnote;
    const parts = blocks.filter((other) => other.footnote === block.footnote);
    return parts[0] === block ? [{ kind: 'footnote', label, span, note: readNote(text, parts, span) }] : [];
  }
  const labelled = labelledEntries(text, block);
  if (labelled.length > 0) return labelled;
  const short = block.kind !== 'cell' && block.span.end - block.span.start < 80;
  const opensReferences = short && !block.item && REFERENCES_HEADING.test(wordsOf(block));
  if (block.kind === 'heading' || opensReferences) return [{ kind: 'heading', opensReferences, block }];

  if (block.item?.number === undefined) return [];
  return [
    { kind: 'entry', number: block.item.number, note: readNote(text, [block], block.span), block, countsOn: true },
  ];
}

/** The lines of a paragraph that open with `[1]`, where the first line does or is the list's title. */
function labelledEntries(text: string, block: Block): Declaration[] {
  const labels = block.marks.flatMap((mark) => {
    if (mark.kind !== 'numbers' || mark.keys.length !== 1 || /^\s*\p{Ll}+ /u.test(text.slice(mark.end, mark.end + 30)))
      return [];
    const opensLine =
      mark.start === block.span.start || /[\r\n][ \t>]*$/.test(text.slice(Math.max(0, mark.start - 9), mark.start));
    return opensLine ? [{ mark, number: Number(mark.keys[0]?.key) }] : [];
  });
  const title = wordsOf(block, { start: 0, end: labels[0]?.mark.start ?? 0 });
  if (
    labels.length === 0 ||
    block.kind === 'cell' ||
    block.kind === 'heading' ||
    (title !== '' && !REFERENCES_HEADING.test(title))
  )
    return [];
  const entries = labels.map(({ mark, number }, i): Declaration => {
    const span = { start: mark.end, end: labels[i + 1]?.mark.start ?? block.span.end };
    return { kind: 'entry', number, note: readNote(text, [block], span), block, countsOn: false };
  });
  return title === '' ? entries : [{ kind: 'heading', opensReferences: true, block }, ...entries];
}

function declarationsOfMark(mark: Mark): Declaration[] {
  if (mark.kind === 'link-definition') return [{ kind: 'link', label: mark.label, url: mark.url }];
  if (mark.kind === 'example') return [{ kind: 'example', label: mark.label }];
  return mark.kind === 'directive' && mark.name === 'ignore-file' ? [{ kind: 'ignore-file' }] : [];
}
