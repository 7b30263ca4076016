import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDraftParser } from '../../server/src/draft/parser';
import type { Source } from '../../server/src/sources/source';
import { sha256 } from '../../server/src/text/hash';
import { ENGLISH_SETS, readEvalRows, type EvalRow } from '../accuracy/eval-rows';

export type Half = 'tuning' | 'held-out';

const METADATA = /^\(meta data\) ([A-Z ]+): (.*)\n/gm;

/** The rules were adjusted on one half of the sources, and are reported on the other. */
export function rowsOf(half: Half): EvalRow[] {
  return readEvalRows(ENGLISH_SETS).filter(({ source }) => (sha256(source) < '8' ? 'tuning' : 'held-out') === half);
}

/** The web pages of WiCE give their title, date and publisher in their first lines. */
export function sourceOf(row: EvalRow): Source {
  const fields = new Map([...row.source.matchAll(METADATA)].map(([, name, value]) => [name, value]));
  const text = row.source.replace(METADATA, '').replaceAll('\n', '\n\n');
  const date = /^\d{4}-\d\d-\d\d/.exec(fields.get('PUBLISHED DATETIME') ?? '')?.[0];
  return { key: '1', text, hash: sha256(text), title: fields.get('TITLE'), publisher: fields.get('PUBLISHER'), date };
}

export function sourcesOf(rows: EvalRow[]): Source[] {
  return [...new Map(rows.map((row) => [row.source, sourceOf(row)])).values()];
}

/** The web pages, as Markdown drafts with no citations. */
export function pagesOf(rows: EvalRow[]): string[] {
  return sourcesOf(rows.filter(({ set }) => set === 'wice')).map(({ text }) => text);
}

/** Prose of another kind, in which makers speak of their own products. */
export function packageReadmes(folder: string): Source[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((file) => {
    if (!/readme\.md$/i.test(file)) return [];
    const path = join(folder, file);
    const name = file
      .split('node_modules')
      .at(-1)
      ?.match(/[\w-]+/)?.[0];
    const draft = createDraftParser().parse(readFileSync(path, 'utf8'), {
      format: 'markdown',
      linksAsCitations: false,
    });
    const text = draft
      .sentences()
      .map((sentence) => sentence.text)
      .join('\n\n');
    return [{ key: '1', text, hash: sha256(text), publisher: name }];
  });
}
