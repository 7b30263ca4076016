import { shiftSpan, type Span } from '../text/span';
import { definitionName } from './definitions';
import type { Footnote, KeyUse } from './draft';
import type { Mark } from './mark';
import type { Section } from './section';
import type { SectionContent } from './section-content';

export interface SectionAt {
  start: number;
  section: Section;
  content: SectionContent;
}

/** In document order. The label of a footnote counts only if it is what the footnote cites. */
export function listKeyUses(sections: readonly SectionAt[]): KeyUse[] {
  const cited = new Set(
    sections.flatMap(({ content }) => content.claims.flatMap((claim) => claim.citations.map(({ key }) => key))),
  );
  return sections.flatMap(({ start, section }) => {
    const inNotes = [...section.inlineNotes.values()].flatMap((note) => note.marks);
    const marks = [...section.blocks.flatMap((block) => block.marks), ...inNotes];
    const uses = [...marks.flatMap(keysOfMark), ...footnoteLabels(section)];
    return uses
      .filter(({ key }) => cited.has(key))
      .map(({ key, span, form }) => ({ key, span: shiftSpan(span, start), form }))
      .sort((a, b) => a.span.start - b.span.start);
  });
}

export function listFootnotes(sections: readonly SectionAt[]): Footnote[] {
  const references = new Map<string, Span[]>();
  const referencesTo = (label: string): Span[] => {
    const name = definitionName('footnote', label);
    if (!references.has(name)) references.set(name, []);
    return references.get(name) ?? [];
  };
  return sections.flatMap(({ start, section }) => {
    for (const mark of section.blocks.flatMap((block) => block.marks)) {
      if (mark.kind === 'footnote') referencesTo(mark.label.key).push(shiftSpan(mark, start));
    }
    return section.declarations.flatMap((found) =>
      found.kind === 'footnote'
        ? [{ label: found.label, definition: shiftSpan(found.span, start), references: referencesTo(found.label) }]
        : [],
    );
  });
}

function keysOfMark(mark: Mark): KeyUse[] {
  switch (mark.kind) {
    case 'numbers':
    case 'pandoc':
      return mark.keys;
    case 'footnote':
      return [mark.label];
    case 'bracketed-word':
      return [mark.key];
    case 'wiki-link':
      return [mark.name];
    case 'link-definition':
      return [
        {
          key: mark.label,
          span: { start: mark.start + 1, end: mark.start + 1 + mark.label.length },
          form: 'bracketed',
        },
      ];
    default:
      return [];
  }
}

function footnoteLabels({ declarations }: Section): KeyUse[] {
  return declarations.flatMap((found) => {
    if (found.kind !== 'footnote') return [];
    const start = found.span.start + '[^'.length;
    return [{ key: found.label, span: { start, end: start + found.label.length }, form: 'footnote' as const }];
  });
}
