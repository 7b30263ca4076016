import type { Span } from '../text/span';
import { nameOfTarget, targetsOfAddress } from './addresses';
import type { Citation, CitationTarget } from './claim';
import type { Definition, DefinitionKind } from './definitions';
import type { KnownEntry, ParseOptions } from './draft';
import type { Mark, WrittenKey } from './mark';
import type { Note } from './note';
import { crossReferenceName } from './pandoc-citations';
import type { Section } from './section';

/** What a section's reading may ask of the rest of the draft. */
export interface Surroundings {
  section: Section;
  options: ParseOptions;
  namesBibliography: boolean;
  find(kind: DefinitionKind, label?: string): Definition | undefined;
}

/** Its spans count from the start of its section, or of the home that is given for them. */
export interface SectionCitation extends Citation {
  keyHome?: Section;
  locatorHome?: Section;
}

/** None where the mark turns out to be prose, a cross-reference or an aside. */
export function citationsOfMark(mark: Mark, around: Surroundings): SectionCitation[] {
  const marker = { start: mark.start, end: mark.end };
  switch (mark.kind) {
    case 'numbers':
      if (mark.doubtful && !mark.keys.every(({ key }) => isKnown(key, around) || around.find('entry', key))) return [];
      return mark.keys.map((key) => citeNumber(key, marker, around, mark.url));
    case 'pandoc':
      return mark.keys.filter((key) => isPandocCitation(key, mark.inText, around)).map((key) => citeKey(key, marker));
    case 'bracketed-word':
      return isKnown(mark.key.key, around) && !around.find('link', mark.key.key) ? [citeKey(mark.key, marker)] : [];
    case 'wiki-link':
      return mark.name.key === '' ? [] : [citeKey(mark.name, marker, [{ kind: 'note', name: mark.name.key }])];
    case 'author-year':
      return citeNamedWorks(mark, around);
    case 'footnote':
      return citeFootnote(mark.label, marker, around);
    case 'inline-note': {
      const note = around.section.inlineNotes.get(mark);
      return note ? citeNote(note, undefined, marker, around) : [];
    }
    default:
      return [];
  }
}

/** `undefined` means that the address leads to nothing that could be a source. */
export function citeAddress(address: string, marker: Span, keySpan: Span): SectionCitation | undefined {
  const targets = targetsOfAddress(address);
  const named = targets.at(-1);
  return named && { key: nameOfTarget(named), keySpan, marker, targets };
}

export function citeNumber(key: WrittenKey, marker: Span, around: Surroundings, linkedUrl?: string): SectionCitation {
  const url = linkedUrl ?? around.find('link', key.key)?.url;
  const entry = around.find('entry', key.key)?.note;
  const listed = entry ? targetsOfEntry(entry, around) : [];
  return citeKey(key, marker, [...(url === undefined ? [] : targetsOfAddress(url)), ...listed]);
}

export function findByKey(key: string, { options }: Surroundings): KnownEntry | undefined {
  return options.findEntry?.({ kind: 'key', key });
}

function isKnown(key: string, around: Surroundings): boolean {
  return findByKey(key, around) !== undefined;
}

function citeKey(
  { key, span, locator, pointer }: WrittenKey,
  marker: Span,
  more: CitationTarget[] = [],
): SectionCitation {
  return {
    key,
    keySpan: span,
    marker,
    targets: [{ kind: 'key', key }, ...more],
    ...(locator && { locator }),
    ...(pointer && { pointer }),
  };
}

/** Outside brackets, `@name` may be somebody's handle. It cites only in a draft that cites that way. */
function isPandocCitation({ key, locator, form }: WrittenKey, inText: boolean, around: Surroundings): boolean {
  if (isKnown(key, around)) return true;
  if (crossReferenceName(key) !== undefined || around.find('example', key)) return false;
  if (!inText || locator || form === 'braced' || /\p{L}[_:-]?(?:1[5-9]|20)\d\d(?!\d)/u.test(key)) return true;
  return around.namesBibliography || around.options.format === 'quarto' || around.find('pandoc-citation') !== undefined;
}

/** If one work of the parenthesis is in the bibliography, the others are citations too, and are reported as unknown. */
function citeNamedWorks(mark: Mark & { kind: 'author-year' }, { options }: Surroundings): SectionCitation[] {
  let matched = false;
  const citations = mark.works.map(({ authors, year, span, locator, pointer }) => {
    const target = { kind: 'author-year' as const, authors, year };
    const entry = options.findEntry?.(target);
    matched ||= entry !== undefined;
    const written = { key: entry?.key ?? nameOfTarget(target), span, form: 'bracketed' as const, locator, pointer };
    return citeKey(written, { start: mark.start, end: mark.end }, [target]);
  });
  return matched ? citations : [];
}

function citeFootnote(label: WrittenKey, marker: Span, around: Surroundings): SectionCitation[] {
  const own = around.find('footnote', label.key);
  if (!own?.note) return [citeKey(label, marker)];
  const repeated = own.repeats === undefined ? undefined : around.find('footnote', own.repeats);
  if (!repeated?.note) return citeNote(own.note, label, marker, around, own.home);

  const citations = citeNote(repeated.note, { ...label, key: own.repeats ?? '' }, marker, around, repeated.home);
  const { locator } = own.note;
  return locator ? citations.map((citation) => ({ ...citation, locator, locatorHome: own.home })) : citations;
}

/** A note cites the keys that it holds, else its addresses, else whatever its label or words name. */
function citeNote(
  note: Note,
  label: WrittenKey | undefined,
  marker: Span,
  around: Surroundings,
  home?: Section,
): SectionCitation[] {
  const shared = {
    marker,
    ...(note.pointer && { pointer: true }),
    ...(note.locator && { locator: note.locator }),
    locatorHome: home,
  };
  // Where sources are cited as [1], the remark [^1] only happens to have the same number.
  const onlyCounts = note.isRemark && /^\d+$/.test(label?.key ?? '') && around.find('numbered-citation') !== undefined;
  const labelIsKey = label !== undefined && !onlyCounts && isKnown(label.key, around);
  const held = note.marks.flatMap((mark) => citationsOfMark(mark, around));
  if (held.length > 0) {
    const sharedByAll = held.length === 1 ? shared : { ...shared, locator: undefined };
    return held.map((citation) => ({ ...sharedByAll, ...citation, marker, keyHome: home }));
  }

  const keySpan = label?.span ?? marker;
  const addresses = addressesOf(note, around);
  if (!labelIsKey && namesSeveralWorks(addresses)) {
    return addresses.map((targets) => ({ ...shared, key: nameOf(targets), keySpan, targets }));
  }
  const guessed = note.guesses.flatMap((target) => {
    const entry =
      target.kind === 'key' || target.kind === 'author-year' ? around.options.findEntry?.(target) : undefined;
    return entry ? [{ kind: 'key' as const, key: entry.key }] : [];
  });
  if (!labelIsKey && addresses.length + guessed.length === 0 && !(label && note.readsAsReference)) return [];
  const labelled = label ? [{ kind: 'key' as const, key: label.key }] : [];
  const targets = [...labelled, ...guessed, ...addresses.flat()];
  return [
    { ...shared, key: (labelIsKey ? undefined : guessed[0]?.key) ?? label?.key ?? nameOf(targets), keySpan, targets },
  ];
}

function targetsOfEntry(entry: Note, around: Surroundings): CitationTarget[] {
  const named = entry.marks.flatMap((mark) => (mark.kind === 'numbers' ? [] : citationsOfMark(mark, around)));
  return [...named.flatMap((citation) => citation.targets), ...addressesOf(entry, around).flat()];
}

function addressesOf(note: Note, around: Surroundings): CitationTarget[][] {
  const words = note.marks.flatMap((mark) => (mark.kind === 'bracketed-word' ? [mark.key.key] : []));
  const linked = [...note.linkLabels, ...words].map((label) => targetsOfAddress(around.find('link', label)?.url ?? ''));
  return [...note.addresses, ...linked.filter((targets) => targets.length > 0)];
}

/** A DOI beside an address is one work. Two addresses are two, unless the second is an archive's copy. */
function namesSeveralWorks(addresses: CitationTarget[][]): boolean {
  const originals = addresses.filter(
    (targets) => !/^https?:\/\/(?:web\.archive\.org|archive\.\w+|perma\.cc)\//.test(nameOf(targets)),
  );
  return new Set(originals.map((targets) => targets[0]?.kind)).size < originals.length;
}

function nameOf(targets: CitationTarget[]): string {
  return targets[0] ? nameOfTarget(targets[0]) : '';
}
