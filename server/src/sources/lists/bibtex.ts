import path from 'node:path';
import type { EntryFields, EntryList } from '../entry';
import { type BibtexRecord, scanBibtex } from './bibtex-records';
import { parseFileField } from './file-field';
import { identifiersOf } from './identifiers';
import { latexToText } from './latex';
import { type Name, namesOf } from './names';
import { brokenList } from './sources-file';

type ToText = (latex: string) => string;

/** Reads BibTeX and BibLaTeX. */
export async function parseBibtex(text: string, file: string): Promise<EntryList> {
  const { records, faults } = scanBibtex(text);
  if (records.length + faults.length === 0 && /^[ \t]{0,40}[^%@\s]/m.test(text) && !text.includes('@')) {
    return brokenList(file, { start: 0, end: 1 }, `${path.basename(file)} holds no BibTeX entry. Export it again.`);
  }
  const symbols = /\\[a-z]/i.test(text) ? (await import('unicode2latex')).latex2unicode : {};
  const toText: ToText = (latex) => latexToText(latex, symbols);
  const byKey = new Map(records.map((record) => [record.key, record]));
  const base = path.dirname(file);
  return {
    entries: records.map((record) => {
      const { key, span, keySpan } = record;
      const parent = byKey.get(record.fields.get('crossref') ?? '');
      return { key, origin: 'bibliography', definedIn: file, span, keySpan, ...fieldsOf(record, parent, base, toText) };
    }),
    problems: faults.map(({ key, span, message }) => {
      const subject = key ? `The entry "${key}"` : 'This entry';
      return { code: 'broken-entry', file, span, key, message: `${subject} cannot be read: ${message}.` };
    }),
  };
}

function fieldsOf(record: BibtexRecord, parent: BibtexRecord | undefined, base: string, toText: ToText): EntryFields {
  const own = (...names: string[]): string | undefined => names.map((name) => record.fields.get(name)).find(Boolean);
  const inherited = (...names: string[]): string | undefined =>
    own(...names) ?? names.map((name) => parent?.fields.get(name)).find(Boolean);
  const plain = (latex: string | undefined): string | undefined => (latex && toText(latex)) || undefined;
  const verbatim = (latex: string | undefined): string | undefined => latex?.replace(/\\(?=[_&%#~$])|[{}]/g, '').trim();
  const isArxiv = /arxiv/i.test(own('archiveprefix', 'eprinttype') ?? '');
  const files = own('file', 'pdf', 'local-url');
  return {
    title: plain([own('title'), own('subtitle')].filter(Boolean).join(': ')),
    ...namesOf(parseNames(inherited('author', 'editor') ?? '', toText)),
    publisher: plain(inherited('journaltitle', 'journal', 'institution', 'organization', 'publisher', 'school')),
    date: plain(inherited('date')) ?? dateOf(plain(inherited('year')), inherited('month')),
    kind: plain(own('kind')) ?? record.type,
    ...identifiersOf({
      url: verbatim(own('url') ?? /https?:\/\/[^\s}]+/.exec(own('howpublished', 'note') ?? '')?.[0]),
      doi: verbatim(own('doi')),
      arxiv: isArxiv ? own('eprint') : /arXiv:\S+/i.exec(own('journal') ?? '')?.[0],
    }),
    confidential: /true|yes/i.test(own('confidential') ?? '') || undefined,
    abstract: plain(own('abstract')),
    // Mendeley writes accents in a path as LaTeX.
    attachments: files ? parseFileField(files.replace(/\{\\[^{}]{1,2}\{\\?\w\}\}/g, toText), base) : undefined,
  };
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

function dateOf(year: string | undefined, month = ''): string | undefined {
  const number = Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  return /^\d{4}$/.test(year ?? '') && number ? `${year}-${String(number).padStart(2, '0')}` : year;
}

function parseNames(field: string, toText: ToText): Name[] {
  return splitOutsideBraces(field.replace(/\s+/g, ' '), /[{}]| and /gi)
    .filter((name) => name !== 'others')
    .map((name) => {
      const { family, given } = partsOfName(name);
      return { family: toText(family), given: given && toText(given) };
    });
}

function partsOfName(name: string): Name {
  const parts = splitOutsideBraces(name, /[{},]/g);
  if (/\bfamily=/.test(name)) {
    const named = (label: string): string | undefined =>
      parts.find((part) => part.startsWith(`${label}=`))?.slice(label.length + 1);
    return { family: [named('prefix'), named('family')].filter(Boolean).join(' '), given: named('given') };
  }
  if (parts.length > 1) return { family: parts[0]!, given: parts.at(-1) };
  const words = splitOutsideBraces(name, /[{} ]/g);
  const particle = words.findIndex((word) => /^\p{Ll}/u.test(word));
  const familyStart = particle < 0 ? -1 : particle;
  return { family: words.slice(familyStart).join(' '), given: words.slice(0, familyStart).join(' ') };
}

/** `marks` matches both braces and the separator. */
function splitOutsideBraces(text: string, marks: RegExp): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === '{') depth++;
    else if (mark[0] === '}') depth--;
    else if (depth === 0) {
      parts.push(text.slice(start, mark.index));
      start = marks.lastIndex;
    }
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}
