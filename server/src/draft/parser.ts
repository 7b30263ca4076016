import { isDeepStrictEqual } from 'node:util';
import { assembleDraft, type ReadSection } from './assemble';
import type { Surroundings } from './citations';
import { collectDefinitions, type Definition, definitionName, type Definitions, sameDefinition } from './definitions';
import type { Draft, ParseOptions } from './draft';
import { endOfTomlFrontMatter, readFrontMatter } from './front-matter';
import { readSection, type Section } from './section';
import { findSectionEnd } from './section-bounds';
import { type Flow, readContent } from './section-content';

/** Keep one for each document: it reads again only the sections that an edit touched, and those that depend on them. */
export interface DraftParser {
  parse(text: string, options: ParseOptions): Draft;
}

interface Slot {
  section: Section;
  reading?: Reading;
}

/** A section's content, with all that it was read from besides its own text. */
interface Reading extends ReadSection {
  before: Flow;
  asked: Map<string, Definition | undefined>;
}

const AT_START: Flow = { ignoring: { region: false }, inReferences: false };

export function createDraftParser(): DraftParser {
  let slots: Slot[] = [];
  let definitions: Definitions = new Map();
  let last: (ParseOptions & { namesBibliography: boolean }) | undefined;

  function parse(text: string, options: ParseOptions): Draft {
    const frontMatter = readFrontMatter(text);
    const namesBibliography = frontMatter?.namesBibliography ?? false;
    const settings = {
      format: options.format,
      linksAsCitations: options.linksAsCitations,
      findEntry: options.findEntry,
      namesBibliography,
    };
    const reformatted = settings.format !== last?.format;
    if (reformatted) slots = [];
    if (!isDeepStrictEqual(settings, last)) for (const slot of slots) slot.reading = undefined;
    last = settings;

    const bodyStart = frontMatter?.end ?? endOfTomlFrontMatter(text) ?? (text.startsWith('\ufeff') ? 1 : 0);
    const update = updateSlots(slots, text, bodyStart, options.format);
    slots = update.slots;
    const redefined = update.declarationsChanged || reformatted;
    if (redefined) definitions = collectDefinitions(slots.map((slot) => slot.section));

    let flow = AT_START;
    const readings = slots.map((slot) => {
      if (!slot.reading || !stillHolds(slot.reading, flow, redefined ? definitions : undefined)) {
        slot.reading = read(slot.section, flow, options, namesBibliography);
      }
      slot.reading.before = flow;
      flow = slot.reading.content.after;
      return slot.reading;
    });
    return assembleDraft({ text, options, frontMatter, bodyStart }, readings);
  }

  function read(section: Section, before: Flow, options: ParseOptions, namesBibliography: boolean): Reading {
    const asked: Reading['asked'] = new Map();
    const find: Surroundings['find'] = (kind, label) => {
      const name = definitionName(kind, label);
      return asked.set(name, definitions.get(name)).get(name);
    };
    return { section, before, asked, content: readContent({ section, options, namesBibliography, find }, before) };
  }

  return { parse };
}

function stillHolds(reading: Reading, before: Flow, newDefinitions: Definitions | undefined): boolean {
  if (reading.before !== before && !isDeepStrictEqual(reading.before, before)) return false;
  if (!newDefinitions) return true;
  for (const [name, answer] of reading.asked) if (!sameDefinition(answer, newDefinitions.get(name))) return false;
  return true;
}

/** Keeps the sections that the new text still begins and ends with, and divides what lies between them afresh. */
function updateSlots(
  old: readonly Slot[],
  text: string,
  bodyStart: number,
  format: ParseOptions['format'],
): { slots: Slot[]; declarationsChanged: boolean } {
  const lengthOf = (index: number): number => old[index]?.section.text.length ?? 0;
  const standsAt = (index: number, start: number): boolean =>
    text.slice(start, start + lengthOf(index)) === old[index]?.section.text;

  let [head, offset] = [0, bodyStart];
  while (standsAt(head, offset)) offset += lengthOf(head++);
  // Where a section ends depends on the first line of the next.
  for (let stepsBack = 0; stepsBack < 2 && head > 0; stepsBack++) offset -= lengthOf(--head);

  let [tail, tailStart] = [old.length, text.length];
  while (
    tail > head &&
    tailStart - lengthOf(tail - 1) >= offset &&
    standsAt(tail - 1, tailStart - lengthOf(tail - 1))
  ) {
    tailStart -= lengthOf(--tail);
  }

  const texts: string[] = [];
  while (offset !== tailStart) {
    if (offset > tailStart) tailStart += lengthOf(tail++);
    else {
      const end = findSectionEnd(text, offset);
      texts.push(text.slice(offset, end));
      offset = end;
    }
  }

  const replaced = old.slice(head, tail);
  const unused = new Map(replaced.toReversed().map((slot) => [slot.section.text, slot]));
  const middle = texts.map((sectionText) => {
    const slot = unused.get(sectionText) ?? { section: readSection(ownCopy(sectionText), format) };
    unused.delete(sectionText);
    return slot;
  });
  const declarationsOf = (some: Slot[]): unknown[] =>
    some.flatMap(({ section }) =>
      section.declarations.map((found) => (found.kind.endsWith('-citation') ? found.kind : found)),
    );
  const [was, is] = [declarationsOf(replaced), declarationsOf(middle)];
  return {
    slots: old.slice(0, head).concat(middle, old.slice(tail)),
    declarationsChanged: was.length !== is.length || was.some((declaration, i) => declaration !== is[i]),
  };
}

/** A slice keeps its whole string alive, so each edited section would otherwise hold on to one more copy of the draft. */
function ownCopy(slice: string): string {
  return structuredClone(slice);
}
