import { diffWordsWithSpace } from 'diff';
import type { Draft, Located } from '../draft/draft';
import { type Excerpt, textOf } from '../draft/excerpt';
import { decapitalise } from '../draft/letter-case';
import { sourceSpan } from '../draft/prose';
import { type Replacement, shiftSpan, type Span } from '../text/span';
import { editMarkup } from './markup-edits';

/** Turns changes to a claim's or sentence's plain text into changes to the draft. Markup and markers stay. */
export function editProse(draft: Draft, located: Located, replacements: readonly Replacement[]): Replacement[] {
  return inDraft(located, editExcerpt(sectionTextOf(draft, located), located.excerpt, replacements));
}

/** Puts in new prose, changing only the words that differ. */
export function rewriteProse(draft: Draft, located: Located, text: string): Replacement[] {
  const old = textOf(located.excerpt);
  const replacements: Replacement[] = [];
  let offset = 0;
  for (const { value, added, removed } of diffWordsWithSpace(
    old,
    fitToClause(text.trim().replace(/\s+/g, ' '), located.excerpt),
  )) {
    const end = added ? offset : offset + value.length;
    const last = replacements.at(-1);
    if (last?.span.end === offset && (added || removed)) {
      last.span.end = end;
      last.text += added ? value : '';
    } else if (added || removed) replacements.push({ span: { start: offset, end }, text: added ? value : '' });
    offset = end;
  }
  return editProse(draft, located, replacements);
}

/** Where a stretch of a claim's or sentence's plain text lies in the draft. */
export function spanInDraft({ excerpt, sectionStart }: Located, span: Span): Span {
  return shiftSpan(sourceSpan(excerpt.prose, shiftSpan(span, excerpt.range.start)), sectionStart);
}

/** As `editProse`, but within the section. */
export function editExcerpt(section: string, excerpt: Excerpt, replacements: readonly Replacement[]): Replacement[] {
  const opening = replacements.filter(({ span }) => span.end === 0);
  const rest = replacements.filter(({ span }) => span.end > 0);
  const edits = editMarkup(
    section,
    excerpt.prose,
    rest.map(({ span, text }) => ({ span: shiftSpan(span, excerpt.range.start), text })),
  );
  // New first words go before any emphasis or link that opens the sentence.
  const start = Math.max(
    excerpt.span.start,
    excerpt.prose.blocks.length > 1 ? sourceSpan(excerpt.prose, excerpt.range).start : 0,
  );
  return [...opening.map(({ text }) => ({ span: { start, end: start }, text })), ...edits];
}

/** From the start of the excerpt's section to the end of the draft. */
export function sectionTextOf(draft: Draft, { sectionStart }: Located): string {
  return draft.text.slice(sectionStart);
}

/** Moves edits from a section into the draft, in order, and joins those that touch so that any editor can apply them. */
export function inDraft({ sectionStart }: Pick<Located, 'sectionStart'>, edits: readonly Replacement[]): Replacement[] {
  const joined: Replacement[] = [];
  for (const { span, text } of edits.toSorted((a, b) => a.span.start - b.span.start || a.span.end - b.span.end)) {
    const moved = shiftSpan(span, sectionStart);
    const last = joined.at(-1);
    if (last && moved.start <= last.span.end) {
      last.span.end = Math.max(last.span.end, moved.end);
      last.text += text;
    } else joined.push({ span: moved, text });
  }
  return joined;
}

/** A rewrite comes as a whole sentence. In a clause's place it loses its full stop, or its capital. */
function fitToClause(sentence: string, excerpt: Excerpt): string {
  const old = textOf(excerpt);
  const ended = /[.!?。！？]["”’」)]*$/.test(old) ? sentence : sentence.replace(/[.。]$/, '');
  const firstWord = /^\p{Lu}\p{Ll}*/u.exec(ended)?.[0] ?? '';
  const isCommonWord = new RegExp(`(?<!\\p{L})${firstWord.toLowerCase()}(?!\\p{L})`, 'u').test(excerpt.prose.text);
  if (!/^\p{Ll}/u.test(old)) return ended;
  return isCommonWord ? firstWord.toLowerCase() + ended.slice(firstWord.length) : decapitalise(ended);
}
