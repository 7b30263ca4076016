import type { Note } from './note';
import { isReferenceEntry, type Section } from './section';

/** What the whole draft defines, by `definitionName`. */
export type Definitions = ReadonlyMap<string, Definition>;

export interface Definition {
  note?: Note;
  url?: string;
  /** For "Ibid.", the label of the footnote that it repeats. */
  repeats?: string;
  /** The section from whose start the note's spans count. */
  home: Section;
}

export type DefinitionKind =
  'footnote' | 'entry' | 'link' | 'example' | 'ignore-file' | 'pandoc-citation' | 'numbered-citation';

/** As in Markdown, labels match whatever their letter case and spacing. */
export function definitionName(kind: DefinitionKind, label = ''): string {
  return `${kind} ${label.toLowerCase().replace(/\s+/g, ' ')}`;
}

/** The first definition of a label stands, but an entry under the references' heading beats one outside it. */
export function collectDefinitions(sections: readonly Section[]): Definitions {
  const listed = new Map<string, Definition>();
  const others = new Map<string, Definition>();
  let underHeading = false;
  let lastNumber = 0;
  let lastFootnote: string | undefined;
  for (const home of sections) {
    for (const declaration of home.declarations) {
      if (declaration.kind === 'heading') {
        underHeading = declaration.opensReferences;
        lastNumber = 0;
      } else if (declaration.kind === 'entry') {
        if (!isReferenceEntry(declaration, underHeading)) continue;
        // Markdown counts on from "1. 1. 1.".
        lastNumber = declaration.countsOn ? Math.max(declaration.number, lastNumber + 1) : declaration.number;
        addFirst(underHeading ? listed : others, definitionName('entry', String(lastNumber)), {
          note: declaration.note,
          home,
        });
      } else if (declaration.kind === 'footnote') {
        const { label, note } = declaration;
        addFirst(others, definitionName('footnote', label), {
          note,
          repeats: note.repeatsPrevious ? lastFootnote : undefined,
          home,
        });
        if (!note.repeatsPrevious) lastFootnote = label;
      } else {
        const name = definitionName(declaration.kind, 'label' in declaration ? declaration.label : '');
        addFirst(others, name, { url: 'url' in declaration ? declaration.url : undefined, home });
      }
    }
  }
  for (const [name, definition] of listed) others.set(name, definition);
  return others;
}

/** Whether a section that was read with one would read the same with the other. */
export function sameDefinition(a: Definition | undefined, b: Definition | undefined): boolean {
  if (!a || !b) return a === b;
  return a.note === b.note && a.url === b.url && a.repeats === b.repeats;
}

function addFirst(definitions: Map<string, Definition>, name: string, definition: Definition): void {
  if (!definitions.has(name)) definitions.set(name, definition);
}
