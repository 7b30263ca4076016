import path from 'node:path';
import type { Span } from '../../text/span';
import type { EntryFields, EntryList } from '../entry';
import { attachmentsOf } from './file-field';
import { identifiersOf } from './identifiers';
import { namesOf, parseName } from './names';
import { brokenList } from './sources-file';

interface RisRecord {
  span: Span;
  tags: { name: string; value: string; start: number }[];
}

const KINDS: Record<string, string> = {
  JOUR: 'article',
  CHAP: 'chapter',
  CONF: 'conference paper',
  RPRT: 'report',
  THES: 'thesis',
  ELEC: 'webpage',
};

/** A record without an `ID` gets the key that Pandoc makes up: the authors' family names and the year, as `Ode_2019`. */
export function parseRis(text: string, file: string): EntryList {
  const records = recordsIn(text);
  if (records.length === 0 && text.trim()) {
    return brokenList(file, { start: 0, end: 1 }, `${path.basename(file)} holds no RIS record. Export it again.`);
  }
  const list: EntryList = { entries: [], problems: [] };
  const madeUp = new Map<string, number>();
  for (const record of records) {
    const fields = fieldsOf(record, file);
    const id = record.tags.find(({ name, value }) => name === 'ID' && value);
    const key = id?.value ?? makeUpKey(fields, madeUp);
    const { span } = record;
    const keySpan = id ? { start: id.start, end: id.start + id.value.length } : { start: span.start, end: span.start };
    if (key) list.entries.push({ key, origin: 'bibliography', definedIn: file, span, keySpan, ...fields });
    else {
      const message = 'This record has no ID, author or year, so it cannot be cited. Add a line such as "ID  - key".';
      list.problems.push({ code: 'broken-entry', file, span, message });
    }
  }
  return list;
}

function recordsIn(text: string): RisRecord[] {
  const records: RisRecord[] = [];
  let open: RisRecord | undefined;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const tag = /^\s{0,8}([A-Z][A-Z\d])\s{1,3}[-–—](?:\s+|$)/.exec(line);
    if (tag?.[1] === 'TY') records.push((open = { span: { start: index, end: index }, tags: [] }));
    if (!open) continue;
    open.span.end = index + line.length;
    if (tag) open.tags.push({ name: tag[1]!, value: line.slice(tag[0].length).trim(), start: index + tag[0].length });
    else open.tags.at(-1)!.value += ` ${line.trim()}`;
    if (tag?.[1] === 'ER') open = undefined;
  }
  return records;
}

function fieldsOf({ tags }: RisRecord, file: string): EntryFields {
  const all = (...names: string[]): string[] =>
    names.flatMap((wanted) => tags.filter(({ name }) => name === wanted).map(({ value }) => value.trim()));
  const first = (...names: string[]): string | undefined => all(...names).find(Boolean);
  const authors = first('AU', 'A1') ? all('AU', 'A1') : all('ED', 'A2');
  const date = all('DA', 'PY', 'Y1').find((value) => /^\d{4}/.test(value));
  const type = first('TY') ?? '';
  const files = all('L1', 'L2', 'L4').map((link) => link.replace(/^internal-pdf:\/\//, ''));
  return {
    title: first('TI', 'T1', 'BT'),
    ...namesOf(authors.map(parseName)),
    publisher: first('JF', 'T2', 'JO', 'PB'),
    date: /^\d{4}(?:[/-]\d\d?){0,2}/.exec(date ?? '')?.[0].replaceAll('/', '-'),
    kind: KINDS[type] ?? type.toLowerCase(),
    ...identifiersOf({ url: first('UR')?.split(/\s/)[0], doi: first('DO') }),
    abstract: first('AB', 'N2'),
    attachments: attachmentsOf(files, path.dirname(file)),
  };
}

function makeUpKey({ familyNames = [], date }: EntryFields, used: Map<string, number>): string {
  const parts = [...familyNames.map((name) => name.split(' ')[0]), date?.slice(0, 4)];
  const key = parts.filter(Boolean).join('_');
  const repeats = used.get(key) ?? 0;
  used.set(key, repeats + 1);
  return key && repeats > 0 ? key + (repeats <= 26 ? String.fromCharCode(96 + repeats) : `-${repeats}`) : key;
}
