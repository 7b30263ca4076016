import { type Excerpt, textOf } from '../draft/excerpt';
import { capitalise, decapitalise } from '../draft/letter-case';
import type { Replacement, Span } from '../text/span';
import { editExcerpt } from './edit-prose';

/** Removes some clauses of one sentence, so that those left still read as a sentence. */
export function cutClauses(section: string, removed: readonly Excerpt[], leaving: string): Replacement[] {
  const { sentence, clauses } = removed[0]?.partOf ?? {};
  if (!sentence || !clauses) return [];
  const text = textOf(sentence);
  const stop = text.replace(/[.!。！]$/, '').length;
  const isRemoved = (index: number): boolean => removed.some(({ partOf }) => partOf?.index === index);
  const firstKept = clauses.findIndex((_, index) => !isRemoved(index));

  const changes = clauses.flatMap(({ start, end, subject, frame = '' }, index): Replacement[] => {
    if (index > firstKept && isRemoved(index)) {
      return [{ span: { start: clauses[index - 1]?.end ?? 0, end: Math.min(end, stop) }, text: '' }];
    }
    // "A, B, and C" without C is "A, and B".
    if (index > firstKept && index === clauses.length - 2 && isRemoved(index + 1) && !isRemoved(index - 1)) {
      const joints = [text.slice(clauses[index - 1]?.end, start), text.slice(end, clauses[index + 1]?.start)];
      return joints[0] === ', ' && joints[1]?.endsWith(' and ') ? [{ span: { start, end: start }, text: 'and ' }] : [];
    }
    // With its main clause gone, "Although A, B" loses its "Although".
    if (index !== firstKept || start === 0 || (index === 0 && !isRemoved(1))) return [];
    const lead = subject ? `${frame}${frame ? decapitalise(subject) : capitalise(subject)} ` : frame;
    const word = /^\p{L}*/u.exec(text.slice(start))?.[0] ?? '';
    const capital =
      lead === '' && capitalise(word) !== word
        ? [{ span: { start, end: start + 1 }, text: capitalise(word).charAt(0) }]
        : [];
    return [{ span: { start: 0, end: start }, text: '' }, { span: { start: 0, end: 0 }, text: lead }, ...capital];
  });

  const markers = removed.flatMap(({ anchors }) =>
    anchors.filter((anchor) => anchor.role === 'marker' || anchor.shown === ''),
  );
  const place = firstKept > 0 ? sentence.span.start : sentence.span.end;
  const placeholder = { span: { start: place, end: place }, text: firstKept > 0 ? `${leaving} ` : ` ${leaving}` };
  return [
    ...(leaving === '' ? [] : [placeholder]),
    ...editExcerpt(section, sentence, changes),
    ...markers.map((anchor) => ({ span: withSpaceBefore(section, anchor), text: '' })),
  ];
}

/** A marker, with the space or line break that parts it from the word before. */
export function withSpaceBefore(section: string, { start, end }: Span): Span {
  const space = /(?<=\S)[ \t\u00a0]*(?:\r?\n[ \t>]*)?$/.exec(section.slice(Math.max(0, start - 40), start))?.[0] ?? '';
  return { start: start - space.length, end };
}
