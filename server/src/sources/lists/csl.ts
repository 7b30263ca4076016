import path from 'node:path';
import { z } from 'zod';
import type { Entry, EntryFields, EntryList } from '../entry';
import { raised } from '../extract/raised';
import { type DataNode, memberOf, parseData, syntaxOf } from './data-tree';
import { parseFileField } from './file-field';
import { identifiersOf } from './identifiers';
import { type Name, namesOf, parseName } from './names';
import { brokenList } from './sources-file';

/** Reads CSL JSON or CSL YAML: a list of items, bare or under `references` or `items`. */
export function parseCslFile(text: string, file: string): EntryList {
  const syntax = syntaxOf(file);
  const tree = parseData(syntax === 'yaml' ? withoutClosingFence(text) : text, syntax);
  if (!tree.ok) {
    return brokenList(file, tree.span, `${path.basename(file)} is not valid ${syntax.toUpperCase()}: ${tree.message}.`);
  }
  const list = memberOf(tree.root, 'references') ?? memberOf(tree.root, 'items') ?? tree.root;
  if (list.items || list.value === null) return readCslItems(list.items ?? [], file, 'bibliography');
  if (memberOf(list, 'id')) return readCslItems([list], file, 'bibliography');
  const message = `${path.basename(file)} should be a list of CSL references. Export it as CSL JSON or CSL YAML.`;
  return brokenList(file, { start: list.span.start, end: list.span.start + 1 }, message);
}

// Pandoc writes a YAML bibliography as a metadata block, whose last line YAML takes for a second document.
function withoutClosingFence(text: string): string {
  const trimmed = text.trimEnd();
  return trimmed.endsWith('\n---') ? trimmed.slice(0, -3) : text;
}

export function readCslItems(items: DataNode[], file: string, origin: Entry['origin']): EntryList {
  const list: EntryList = { entries: [], problems: [] };
  for (const item of items) {
    const parsed = itemSchema.safeParse(item.value);
    const keyField = parsed.data && keyFieldOf(parsed.data);
    if (!parsed.data || !keyField) {
      const message = 'This reference has no "id", so it cannot be cited. Give it one.';
      list.problems.push({ code: 'broken-entry', file, span: item.span, message });
      continue;
    }
    const key = parsed.data[keyField]!;
    const { start, end } = memberOf(item, keyField)!.span;
    const quote = end - start > key.length ? 1 : 0;
    const keySpan = { start: start + quote, end: end - quote };
    list.entries.push({ key, origin, definedIn: file, span: item.span, keySpan, ...fieldsOf(parsed.data, file) });
  }
  return list;
}

// A field of an unexpected shape is dropped, since the work can still be cited.
const words = z
  .union([z.string(), z.number().transform(String)])
  .optional()
  .catch(undefined);
const nameSchema = z.union([
  z.string(),
  z.object({
    family: words,
    given: words,
    literal: words,
    name: words,
    'dropping-particle': words,
    'non-dropping-particle': words,
  }),
]);
const names = z
  .union([z.array(nameSchema), nameSchema])
  .optional()
  .catch(undefined);
const datePartsSchema = z.object({
  'date-parts': z.array(z.array(words)).optional(),
  raw: words,
  literal: words,
  year: words,
  month: words,
  day: words,
});

const itemSchema = z.object({
  id: words,
  'citation-key': words,
  type: words,
  title: words,
  author: names,
  editor: names,
  issued: z
    .union([z.string(), z.number(), datePartsSchema, z.array(datePartsSchema)])
    .optional()
    .catch(undefined),
  publisher: words,
  'container-title': words,
  URL: words,
  url: words,
  DOI: words,
  doi: words,
  abstract: words,
  file: words,
  confidential: z.unknown().optional(),
});
type Item = z.infer<typeof itemSchema>;

// Zotero's own export has an address for an id, and the key beside it.
function keyFieldOf(item: Item): 'id' | 'citation-key' | undefined {
  if (item['citation-key'] && (!item.id || /^https?:/.test(item.id))) return 'citation-key';
  return item.id ? 'id' : undefined;
}

function fieldsOf(item: Item, file: string): EntryFields {
  return {
    title: withoutMarkup(item.title),
    ...namesOf([item.author ?? item.editor ?? []].flat().map(nameOf)),
    publisher: withoutMarkup(item['container-title'] ?? item.publisher),
    date: dateOf(item.issued),
    kind: item.type,
    ...identifiersOf({ url: item.URL ?? item.url, doi: item.DOI ?? item.doi }),
    confidential: /^(true|yes)$/i.test(String(item.confidential)) || undefined,
    abstract: withoutMarkup(item.abstract),
    attachments: item.file ? parseFileField(item.file, path.dirname(file)) : undefined,
  };
}

function nameOf(name: z.infer<typeof nameSchema>): Name {
  if (typeof name === 'string') return parseName(name);
  const family = [name['dropping-particle'], name['non-dropping-particle'], name.family ?? name.literal ?? name.name]
    .filter(Boolean)
    .join(' ');
  return { family, given: name.given };
}

function dateOf(issued: Item['issued']): string | undefined {
  const date = Array.isArray(issued) ? issued[0] : issued;
  if (typeof date !== 'object') return date?.toString();
  const parts = date['date-parts']?.[0] ?? [date.year, date.month, date.day];
  if (!parts[0]) return date.raw ?? date.literal;
  return parts.flatMap((part) => part?.padStart(2, '0') ?? []).join('-');
}

function withoutMarkup(text: string | undefined): string | undefined {
  const plain = text
    ?.replace(/<(?:jats:)?sup>([^<>]{1,20})/g, (_, exponent: string) => raised(exponent))
    .replace(/<\/(?:jats:)?(?:p|title|sec)>/g, '\n\n')
    .replace(/<\/?(?:jats:[\w-]+|i|b|p|em|sub|sup|span|sc)(?: [^<>]{0,200})?>/g, '');
  return plain?.trim() || undefined;
}
