import type { Wrapper } from '../draft/block';
import { type Piece, type Prose, sourceSpan } from '../draft/prose';
import { applyReplacements, contains, type Replacement, shiftSpan, sliceSpan } from '../text/span';

/** Turns changes to the plain prose into changes to its section, leaving markers and whole emphasis behind. */
export function editMarkup(section: string, prose: Prose, replacements: readonly Replacement[]): Replacement[] {
  const inPieces = new Map<Piece, Replacement[]>();
  const edits: Replacement[] = [];
  for (const replacement of replacements) {
    const { span, text } = withoutUnchangedWords(prose.text, replacement);
    const pieces = prose.pieces.filter(({ at, text: { length } }) => at < span.end && span.start < at + length);
    if (pieces.length === 0 && text !== '') edits.push({ span: sourceSpan(prose, span), text: escapeMarkdown(text) });
    const receiver = pieces.find((piece) => piece.text !== ' ') ?? pieces[0];
    for (const piece of pieces) {
      const within = {
        start: Math.max(0, span.start - piece.at),
        end: Math.min(piece.text.length, span.end - piece.at),
      };
      inPieces.set(piece, [...(inPieces.get(piece) ?? []), { span: within, text: piece === receiver ? text : '' }]);
    }
  }
  for (const [piece, changes] of inPieces) {
    if (piece.verbatim)
      edits.push(
        ...changes.map(({ span, text }) => ({ span: shiftSpan(span, piece.start), text: escapeMarkdown(text) })),
      );
    else if (!standsForMarker(prose, piece)) {
      edits.push({
        span: { start: piece.start, end: piece.end },
        text: escapeMarkdown(applyReplacements(piece.text, changes)),
      });
    }
  }
  return prose.wrappers.reduce((mended, wrapper) => mendWrapper(section, wrapper, mended), edits);
}

/** Text from a source or a model stays text: it opens no link, tag, emphasis, citation or table cell. */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/\s*[\r\n]\s*/g, ' ')
    .replace(
      /[\\`*|{]|\[(?![\p{L} .…'’]+\](?![([:]))|<(?=[\w/!?])|&(?=#?\w+;)|~(?=~)|(?<![\p{L}\d])[_@]|_(?![\p{L}\d])|\$(?!\d)/gu,
      '\\$&',
    );
}

/** The name shown for `@ode` is not in the draft, and editing it would lose the citation. */
function standsForMarker(prose: Prose, piece: Piece): boolean {
  return prose.anchors.some(
    (anchor) => anchor.role === 'marker' && anchor.start === piece.start && piece.end === anchor.end,
  );
}

/** So that changing "**40** minutes" to "14 minutes" touches only the figure. */
function withoutUnchangedWords(prose: string, { span, text }: Replacement): Replacement {
  const words = (from: string): string[] => from.match(/\s|\S+/g) ?? [];
  const [old, fresh] = [words(sliceSpan(prose, span)), words(text)];
  let { start, end } = span;
  for (; old.length > 0 && old[0] === fresh[0]; fresh.shift()) start += old.shift()?.length ?? 0;
  for (; old.length > 0 && old.at(-1) === fresh.at(-1); fresh.pop()) end -= old.pop()?.length ?? 0;
  return { span: { start, end }, text: fresh.join('') };
}

/** Emphasis that is left empty goes, and space that is left at its edge moves outside. */
function mendWrapper(section: string, { open, close }: Wrapper, edits: Replacement[]): Replacement[] {
  const content = { start: open.end, end: close.start };
  const inside = edits.filter((edit) => contains(content, edit.span));
  if (inside.length === 0) return edits;
  const edited = applyReplacements(
    sliceSpan(section, content),
    inside.map(({ span, text }) => ({ span: shiftSpan(span, -content.start), text })),
  );
  const kept = edited.trim();
  if (kept !== '' && kept === edited) return edits;
  const text =
    kept === '' ? edited : edited.replace(kept, () => sliceSpan(section, open) + kept + sliceSpan(section, close));
  return [...edits.filter((edit) => !inside.includes(edit)), { span: { start: open.start, end: close.end }, text }];
}
