import type { Wrapper } from '../draft/block';
import type { Draft, DraftClaim } from '../draft/draft';
import type { Excerpt } from '../draft/excerpt';
import type { Prose } from '../draft/prose';
import { contains, overlaps, type Replacement, shiftSpan, type Span } from '../text/span';
import { cutClauses } from './cut-clauses';
import { contentOf, cutBlocks, deleteLines } from './cut-lines';
import { cutSpan, withEmptiedWrappers } from './cut-span';
import { inDraft, sectionTextOf } from './edit-prose';
import { renumberItems } from './renumber';

const PLACEHOLDER = '[]';

/** Removes claims, and with them the space, bullets, emphasis and footnote definitions that only they needed. */
export function removeClaims(draft: Draft, claims: readonly DraftClaim[]): Replacement[] {
  return remove(draft, claims, '');
}

export function removeLeavingPlaceholder(draft: Draft, claim: DraftClaim): Replacement[] {
  return remove(draft, [claim], PLACEHOLDER);
}

/** Removes a `[]`, and its line if nothing else is on it. */
export function removePlaceholder(draft: Draft, span: Span): Replacement[] {
  const before = /[^\r\n]*$/.exec(draft.text.slice(Math.max(0, span.start - 40), span.start))?.[0] ?? '';
  const after = /^.*/.exec(draft.text.slice(span.end, span.end + 40))?.[0] ?? '';
  const alone = /^[\s>]*(?:(?:[-*+]|\d+[.)]|#+) +)?$/.test(before) && after.trim() === '';
  if (!alone) return [cutSpan(draft.text, span, [], '')];
  const deletions = deleteLines(draft.text, [span]);
  return [...deletions, ...renumberItems(draft.text, deletions)];
}

/** The footnote definitions whose every reference lies in one of these spans. */
export function orphanedFootnotes(draft: Draft, removed: readonly Span[]): Span[] {
  const isRemoved = (reference: Span): boolean => removed.some((span) => contains(span, reference));
  return draft
    .footnotes()
    .filter(({ references }) => references.length > 0 && references.every(isRemoved))
    .map((footnote) => footnote.definition);
}

function remove(draft: Draft, claims: readonly DraftClaim[], leaving: string): Replacement[] {
  const byProse = new Map<Prose, DraftClaim[]>();
  for (const claim of claims) byProse.set(claim.excerpt.prose, [...(byProse.get(claim.excerpt.prose) ?? []), claim]);

  const edits: Replacement[] = [];
  const lines: Span[] = [];
  for (const [prose, group] of byProse) {
    const first = group[0] as DraftClaim;
    const cut = cutProse(
      sectionTextOf(draft, first),
      prose,
      group.map((claim) => claim.excerpt),
      leaving,
    );
    edits.push(...inDraft(first, cut.edits));
    lines.push(...cut.lines.map((span) => shiftSpan(span, first.sectionStart)));
  }
  edits.push(...danglingReferences(draft, lines).map((span) => ({ span, text: '' })));
  const orphans = orphanedFootnotes(draft, [...lines, ...edits.map((edit) => edit.span)]);
  const deletions = deleteLines(draft.text, [...lines, ...orphans]);
  const rest = edits.filter((edit) => !deletions.some(({ span }) => contains(span, edit.span)));
  return inDraft({ sectionStart: 0 }, [...deletions, ...rest, ...renumberItems(draft.text, deletions)]);
}

/** Where a footnote's only sentence goes, so do its references. */
function danglingReferences(draft: Draft, lines: readonly Span[]): Span[] {
  const emptied = draft.footnotes().filter(({ definition }) => lines.some((line) => contains(line, definition)));
  return emptied.flatMap((footnote) => footnote.references);
}

function cutProse(
  section: string,
  prose: Prose,
  excerpts: Excerpt[],
  leaving: string,
): { edits: Replacement[]; lines: Span[] } {
  const edits: Replacement[] = [];
  const whole = excerpts.filter((excerpt) => !excerpt.partOf);
  for (const sentence of new Set(excerpts.flatMap(({ partOf }) => partOf?.sentence ?? []))) {
    const clauses = excerpts.filter(({ partOf }) => partOf?.sentence === sentence);
    if (clauses.length === clauses[0]?.partOf?.clauses.length) whole.push(sentence);
    else edits.push(...cutClauses(section, clauses, leaving));
  }

  const lines: Span[] = [];
  const image = prose.wrappers.find(({ open }) => section.startsWith('![', open.start - 1) && open.start > 0);
  for (const span of joinNeighbours(section, whole.map(withTrailingNotes))) {
    if (image && overlaps(span, { start: image.open.end, end: image.close.start })) {
      edits.push(cutCaption(section, prose, image, span, leaving));
      continue;
    }
    const stretch = leaving === '' ? withOpening(section, prose, span) : span;
    const emptied = leaving === '' ? cutBlocks(section, prose, stretch) : undefined;
    const placeholder = placeholderIn(section, prose, stretch, leaving);
    edits.push(...(emptied?.edits ?? [cutSpan(section, stretch, prose.wrappers, placeholder, contentOf(prose))]));
    lines.push(...(emptied?.lines ?? []));
  }
  return { edits, lines };
}

/** The image stays when its caption goes. */
function cutCaption(section: string, prose: Prose, image: Wrapper, { start, end }: Span, leaving: string): Replacement {
  const caption = { start: image.open.end, end: image.close.start };
  const span = { start: Math.max(start, caption.start), end: Math.min(end, caption.end) };
  const wrappers = prose.wrappers.filter((wrapper) => wrapper !== image);
  return cutSpan(section, span, wrappers, placeholderIn(section, prose, span, leaving), caption);
}

/** The colon of a definition or a caption, and a callout's `[!NOTE]`, go with the last of their words. */
function withOpening(section: string, prose: Prose, stretch: Span): Span {
  const { start, end } = withEmptiedWrappers(stretch, prose.wrappers);
  const before = section.slice(0, start);
  const quoteGoesOn = /^.*(?:\r\n?|\n)>/.test(section.slice(end));
  const opening = /(?<=^|[\r\n]): +$/.exec(before) ?? (quoteGoesOn ? null : /(?<=^> ?)\[![\w-]+\]\s+> *$/.exec(before));
  return opening && end >= contentOf(prose).end ? { start: opening.index, end } : stretch;
}

/** A table row keeps its cells. */
function placeholderIn(section: string, prose: Prose, span: Span, leaving: string): string {
  const bars = prose.blocks[0]?.row ? (section.slice(span.start, span.end).match(/(?<!\\)\|/g) ?? []) : [];
  // Straight after a tag or a bracket, `[]` would read as something else.
  const space = leaving !== '' && /[>[]/.test(section.charAt(span.start - 1)) ? ' ' : '';
  return space + [leaving, ...bars].join(' ');
}

/** An aside or an ignore comment after the full stop belongs to the sentence too. */
function withTrailingNotes({ span, anchors }: Excerpt): Span {
  const own = anchors.filter(
    ({ role, directive }) => role === 'aside' || directive === 'ignore' || directive === 'hedged',
  );
  return { start: span.start, end: Math.max(span.end, ...own.map((anchor) => anchor.end)) };
}

function joinNeighbours(section: string, spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && /^[\s>*_~]*$/.test(section.slice(last.end, span.start))) last.end = span.end;
    else joined.push({ ...span });
  }
  return joined;
}
