// How long a 300-page PDF and a 10,000-entry bibliography take to be ready, and what they add to an edit.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { stringify } from 'yaml';
import { createDiskCache } from '../server/src/host/disk-cache';
import { nodeFiles } from '../server/src/host/node-files';
import type { SourceLibrary } from '../server/src/sources/catalogue';
import { createChildExtractor } from '../server/src/sources/extract/child-extractor';
import { createSourceLibrary } from '../server/src/sources/library';
import type { Source } from '../server/src/sources/source';
import { built, ROOT } from '../test/support/built';
import { startPrinter } from './sources/printer';
import { printAgainstTarget, quantile } from './target';

const ENTRY_COUNT = 10_000;
const CITED_COUNT = 20;
/** Enough for 300 pages in a narrow font. */
const REPORT_COPIES = 560;
const REPORT = readFileSync(join(ROOT, 'test/sources/fixtures/report.txt'), 'utf8').trim().split('\n\n');

const folder = mkdtempSync(join(tmpdir(), 'citeproof-bench-'));
const extractor = createChildExtractor({ workerScript: built('extract-worker') });
const opened: string[] = [];

async function main(): Promise<void> {
  await measurePdf();
  for (let i = 0; i < ENTRY_COUNT; i++) writeFileSync(join(folder, `work${i}.txt`), REPORT[1]!);
  for (const [name, write] of Object.entries(BIBLIOGRAPHIES)) await measureBibliography(name, write);
}

async function measurePdf(): Promise<void> {
  const printer = await startPrinter();
  const paragraphs = Array.from({ length: REPORT_COPIES }, () => REPORT).flat();
  writeFileSync(
    join(folder, 'long.pdf'),
    await printer.print(paragraphs, 'Annual Review', '1-300').finally(() => printer.close()),
  );
  writeFileSync(join(folder, 'long.yaml'), 'long: { file: long.pdf }');
  for (const [when, target] of [
    ['first time', 10_000],
    ['from the cache', 300],
  ] as const) {
    const { ms, sources } = await timedRead(newLibrary(), 'sources: long.yaml', ['long']);
    printAgainstTarget(`PDF of ${sources[0]!.pages!.length} pages in two columns, ${when}`, ms, target, 'ms');
  }
}

async function measureBibliography(name: string, write: (works: Work[]) => string): Promise<void> {
  const text = write(Array.from({ length: ENTRY_COUNT }, (_, i) => workNumbered(i)));
  writeFileSync(join(folder, name), text);
  const library = newLibrary();
  const keys = Array.from({ length: CITED_COUNT }, (_, i) => `work${i * 499}`);
  opened.length = 0;
  const { ms } = await timedRead(library, `bibliography: ${name}`, keys);
  printAgainstTarget(`${name}, ${ENTRY_COUNT} entries, ${(text.length / 1e6).toFixed(1)} MB`, ms, 3000, 'ms');
  const edits: number[] = [];
  for (let i = 0; i < 15; i++) edits.push((await timedRead(library, `bibliography: ${name}`, keys)).ms);
  printAgainstTarget('  at each edit', quantile(edits, 0.5), 50, 'ms');
  printAgainstTarget(
    '  source files opened',
    opened.filter((file) => basename(file) !== name).length,
    CITED_COUNT,
    'files',
  );
}

/** As after a restart: only the cache on disk is warm. */
function newLibrary(): SourceLibrary {
  const read = (file: string): Promise<Uint8Array> => {
    opened.push(file);
    return nodeFiles.read(file);
  };
  return createSourceLibrary({
    files: { ...nodeFiles, read },
    extractor,
    cache: createDiskCache(join(folder, '.cache'), 1e9),
  });
}

async function timedRead(
  library: SourceLibrary,
  yaml: string,
  keys: string[],
): Promise<{ ms: number; sources: Source[] }> {
  const start = performance.now();
  const catalogue = await library.open({
    draftPath: join(folder, 'draft.md'),
    frontMatter: { text: yaml, offset: 4 },
    roots: [folder],
  });
  const resolutions = await Promise.all(keys.map((key) => catalogue.resolve({ key, targets: [{ kind: 'key', key }] })));
  const sources = resolutions.map((resolution) => {
    if (!resolution.ok) throw new Error(resolution.message);
    return resolution.source;
  });
  return { ms: performance.now() - start, sources };
}

interface Work {
  id: string;
  title: string;
  author: { family: string; given: string }[];
  issued: { 'date-parts': number[][] };
  DOI: string;
  abstract: string;
}

function workNumbered(i: number): Work {
  return {
    id: `work${i}`,
    title: `Tides and ferries, part ${i}`,
    author: ['Ödland', 'Marsh', 'Quay'].map((family) => ({ family: `${family}${i}`, given: 'A. B.' })),
    issued: { 'date-parts': [[1980 + (i % 45), 3]] },
    DOI: `10.5555/${i}`,
    abstract: REPORT.slice(1, 4).join(' '),
  };
}

const namesOf = ({ author }: Work): string[] => author.map(({ family, given }) => `${family}, ${given}`);
const yearOf = ({ issued }: Work): number => issued['date-parts'][0]![0]!;

const BIBLIOGRAPHIES: Record<string, (works: Work[]) => string> = {
  'library.bib': (works) =>
    works
      .map((work) => {
        const fields = {
          title: work.title,
          author: namesOf(work).join(' and '),
          year: yearOf(work),
          doi: work.DOI,
          abstract: work.abstract,
          file: `Text:${work.id}.txt:text/plain`,
        };
        const lines = Object.entries(fields).map(([name, value]) => `  ${name} = {${value}},\n`);
        return `@article{${work.id},\n${lines.join('').replaceAll('Ö', '{\\"O}').replaceAll('%', '\\%').replace('ferries', '\\emph{ferries}')}}\n`;
      })
      .join('\n'),
  'library.ris': (works) =>
    works
      .map((work) => {
        const authors = namesOf(work)
          .map((name) => `AU  - ${name}\n`)
          .join('');
        return `TY  - JOUR\nID  - ${work.id}\nTI  - ${work.title}\n${authors}PY  - ${yearOf(work)}\nDO  - ${work.DOI}\nAB  - ${work.abstract}\nL1  - ${work.id}.txt\nER  - \n`;
      })
      .join('\n'),
  'library.json': (works) => JSON.stringify(works, null, 2),
  'library.yaml': (works) => stringify({ references: works }),
};

void main().finally(() => {
  extractor.dispose();
  rmSync(folder, { recursive: true });
});
