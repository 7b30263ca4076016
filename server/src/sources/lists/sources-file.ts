import path from 'node:path';
import { distance } from 'fastest-levenshtein';
import type { z } from 'zod';
import type { CatalogueProblem, Entry, EntryFields, EntryList } from '../entry';
import { parseLineRange, splitLineRange } from '../line-range';
import { type DataMember, type DataNode, memberOf, parseData, syntaxOf } from './data-tree';
import { ENTRY_FIELDS, entrySchema } from './entry-schema';
import { identifiersOf } from './identifiers';
import { namesOf, parseName } from './names';

/** Reads a sources file, or the `sources` of a claims file. */
export function parseSourcesFile(text: string, file: string): EntryList {
  const syntax = syntaxOf(file);
  const tree = parseData(text, syntax);
  if (!tree.ok) {
    return brokenList(file, tree.span, `${path.basename(file)} is not valid ${syntax.toUpperCase()}: ${tree.message}.`);
  }
  return readSourcesMap(sourcesMapOf(tree.root), file);
}

/** The map may stand bare or under `sources`. A bare map may have a source of that name. */
export function sourcesMapOf(root: DataNode): DataNode {
  const inner = memberOf(root, 'sources');
  if (!inner) return memberOf(root, 'claims')?.items ? { value: null, span: root.span } : root;
  const keys = inner.members?.map(({ key }) => key) ?? [];
  const hasSiblings = root.members!.some(({ key }) => !['sources', '$schema', 'claims'].includes(key));
  const isSource = hasSiblings && keys.length > 0 && keys.every((key) => ENTRY_FIELDS.includes(key));
  return isSource || typeof inner.value === 'string' ? root : inner;
}

export function readSourcesMap(map: DataNode, file: string): EntryList {
  if (map.value !== null && !map.members) {
    const message = `The sources in ${path.basename(file)} should map each key to a source, as in {"1": "The text."}.`;
    return brokenList(file, { start: map.span.start, end: map.span.start + 1 }, message);
  }
  const list: EntryList = { entries: [], problems: [] };
  for (const member of map.members ?? []) if (member.key !== '$schema') readEntry(member, file, list);
  return list;
}

export function brokenList(file: string, span: CatalogueProblem['span'], message: string): EntryList {
  return { entries: [], problems: [{ code: 'broken-sources', file, span, message }] };
}

function readEntry({ key, keySpan, node }: DataMember, file: string, list: EntryList): void {
  const fail = (at: DataNode, fault: string): void => {
    list.problems.push({ code: 'broken-sources', file, span: at.span, key, message: `Source "${key}"${fault}.` });
  };
  const parsed = entrySchema.safeParse(typeof node.value === 'string' ? { text: node.value } : (node.value ?? {}));
  if (!parsed.success) {
    for (const {
      path: [field],
      message,
    } of parsed.error.issues) {
      if (field === undefined) fail(node, ' should be a text, or an object with a text, file or url');
      else fail(memberOf(node, String(field)) ?? node, `: "${String(field)}" ${message}`);
    }
    return;
  }
  const { lines } = parsed.data;
  if (lines && !parseLineRange(String(lines))) return fail(memberOf(node, 'lines')!, ': "lines" should be like 10-20');
  for (const field of node.members ?? []) {
    const meant = misspeltField(field.key);
    if (!meant) continue;
    const message = `Source "${key}" has an unknown field "${field.key}". Did you mean "${meant}"?`;
    // A source that was meant to be confidential must not be used as if it were not.
    const code = meant === 'confidential' ? 'broken-sources' : 'broken-entry';
    list.problems.push({ code, file, span: field.keySpan, key, message });
  }
  const span = { start: keySpan.start, end: Math.max(keySpan.end, node.span.end) };
  const entry: Entry = { key, origin: 'sources', definedIn: file, span, keySpan, ...fieldsOf(parsed.data, file) };
  list.entries.push(entry);
}

const OTHER_FIELDS = new Set(['authors', 'year', 'data', 'files']);

function misspeltField(name: string): string | undefined {
  if (ENTRY_FIELDS.includes(name) || OTHER_FIELDS.has(name)) return undefined;
  const lower = name.toLowerCase();
  const sorted = (word: string): string => word.split('').sort().join('');
  if (lower === 'path') return 'file';
  if (lower === 'link') return 'url';
  return ENTRY_FIELDS.find(
    (field) => sorted(field) === sorted(lower) || distance(field, lower) <= (field.length > 7 ? 2 : 1),
  );
}

function fieldsOf(data: z.infer<typeof entrySchema>, file: string): EntryFields {
  const written = (value: string | number | null | undefined): string | undefined =>
    String(value ?? '').trim() || undefined;
  const authors = data.author ?? entrySchema.shape.author.safeParse(data['authors']).data ?? [];
  const attached = written(data.file) && splitLineRange(data.file!.trim());
  return {
    title: written(data.title),
    ...namesOf([authors].flat().map(parseName)),
    publisher: written(data.publisher),
    date: written(data.date ?? entrySchema.shape.date.safeParse(data['year']).data),
    kind: written(data.kind),
    ...identifiersOf({ url: written(data.url), doi: written(data.doi), arxiv: written(data.arxiv) }),
    confidential: [true, 'true', 'yes'].includes(data.confidential ?? false) || undefined,
    text: data.text?.trim() ? data.text : undefined,
    abstract: written(data.abstract),
    attachments: attached
      ? [{ ...attached, base: path.dirname(file), ...(data.lines && { lines: parseLineRange(String(data.lines)) }) }]
      : undefined,
  };
}
