import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../server/src/text/hash';
import type { EvalRow } from '../accuracy/eval-rows';
import { htmlOf, type Printer, startPrinter } from './printer';

export const FORMATS = ['txt', 'html', 'pdf'] as const;
export type Format = (typeof FORMATS)[number];

/** A row's draft, in the project whose sources have that format. */
export function draftPathOf(folder: string, format: Format, row: EvalRow): string {
  return join(folder, format, `${row.id.replace(/\W/g, '-')}.md`);
}

export function keyOf(row: EvalRow): string {
  return `source${sha256(row.source).slice(0, 10)}`;
}

/** Writes a project for each format: a draft for each row, one bibliography, and the sources that are not there yet. */
export async function writeProjects(folder: string, rows: EvalRow[]): Promise<void> {
  let printer: Printer | undefined;
  for (const format of FORMATS) {
    const project = join(folder, format);
    mkdirSync(join(project, 'papers'), { recursive: true });
    writeFileSync(join(project, 'citeproof.json'), '{}');
    const entries = new Set(rows.map(keyOf));
    const bibliography = Array.from(entries, (key) => `@misc{${key},\n  file = {papers/${key}.${format}},\n}\n`);
    writeFileSync(join(project, 'references.bib'), bibliography.join('\n'));
    for (const row of rows) {
      writeFileSync(draftPathOf(folder, format, row), draftOf(row));
      const file = join(project, 'papers', `${keyOf(row)}.${format}`);
      if (existsSync(file)) continue;
      const paragraphs = row.source.split('\n').filter((line) => line.trim());
      if (format === 'pdf')
        writeFileSync(file, await (printer ??= await startPrinter()).print(paragraphs, 'Collected Sources'));
      else writeFileSync(file, format === 'html' ? webPageOf(paragraphs) : row.source);
    }
  }
  await printer?.close();
}

function draftOf(row: EvalRow): string {
  const sentence = row.claim
    .trim()
    .replace(/\.$/, '')
    .replace(/[\\`*_[\]<>@$#|^~&]/g, '\\$&');
  return `---\nbibliography: references.bib\n---\n\n${sentence} [@${keyOf(row)}].\n`;
}

function webPageOf(paragraphs: string[]): string {
  return `<!doctype html><html><head><meta charset="utf-8"></head><body>
<div class="masthead"><a href="/">Home</a> <a href="/archive">Archive</a> <a href="/subscribe">Subscribe</a></div>
<div class="page"><div class="story">${htmlOf(paragraphs)}</div>
<div class="sidebar"><h3>Most read</h3><p>Ten things to do at the seaside this weekend.</p></div></div>
<div id="comments"><p>None of this is true, and I should know.</p></div>
</body></html>`;
}
