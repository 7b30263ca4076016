// Accuracy from draft to verdict: labelled rows become Markdown drafts with a bibliography, and their sources become
// plain text, web pages and two-column PDFs. `--rows N` takes a fixed sample of each set. `--text-only` runs no model,
// and shows only how much of the text survives; `--lost` lists what did not. Printed PDFs are kept between runs.
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { createEngine, type Engine, settingsSchema } from '../server/src/engine';
import { createNodeHost } from '../server/src/host/node-host';
import { userFolders } from '../server/src/host/user-folders';
import { createSourceLibrary } from '../server/src/sources/library';
import { splitSentences } from '../server/src/text/sentences';
import { sliceSpan } from '../server/src/text/span';
import { built } from '../test/support/built';
import { openModels } from './accuracy/engine-run';
import { type EvalRow, readEvalRows } from './accuracy/eval-rows';
import { draftPathOf, type Format, FORMATS, keyOf, writeProjects } from './sources/chain-projects';

const SETS = ['wice', 'citation-integrity'];
const MOST_POINTS_LOST = 2;

const { values: flags } = parseArgs({
  options: { rows: { type: 'string' }, 'text-only': { type: 'boolean' }, lost: { type: 'boolean' } },
});
const folder = join(userFolders(process.env).cache, 'bench', 'whole-chain');
const host = createNodeHost({ distFolder: dirname(built('cli')), localJudge: { modelProcess: openModels() } });

async function main(): Promise<void> {
  const samples = SETS.map((set) => readEvalRows([set], undefined, Number(flags.rows ?? Infinity)));
  await writeProjects(folder, samples.flat());
  const engine = createEngine(host, { settings: settingsSchema.parse({ cache: false }) });
  try {
    for (const rows of samples) {
      console.log(`${rows[0]!.set}, ${rows.length} rows`);
      for (const format of FORMATS)
        console.log(`  ${format}: ${(await shareKept(rows, format)).toFixed(1)}% of sentences read verbatim`);
      if (!flags['text-only']) await printAccuracy(engine, rows);
    }
  } finally {
    await engine.dispose();
  }
}

async function shareKept(rows: EvalRow[], format: Format): Promise<number> {
  const library = createSourceLibrary({ files: host.files, extractor: host.extractor });
  const spaced = (text: string): string => text.normalize('NFKC').replace(/\s+/g, ' ');
  let kept = 0;
  let total = 0;
  for (const [key, row] of new Map(rows.map((one) => [keyOf(one), one]))) {
    const frontMatter = { text: 'bibliography: references.bib', offset: 4 };
    const catalogue = await library.open({ draftPath: draftPathOf(folder, format, row), frontMatter, roots: [folder] });
    const resolution = await catalogue.resolve({ key, targets: [{ kind: 'key', key }] });
    const read = resolution.ok ? spaced(resolution.source.text) : '';
    const sentences = row.source
      .split('\n')
      .flatMap((line) => splitSentences(line).map((span) => spaced(sliceSpan(line, span))));
    const lost = sentences.filter((sentence) => !read.includes(sentence));
    if (flags.lost) for (const sentence of lost) console.log(`    ${key}.${format}: ${sentence}`);
    kept += sentences.length - lost.length;
    total += sentences.length;
  }
  return (100 * kept) / total;
}

async function printAccuracy(engine: Engine, rows: EvalRow[]): Promise<void> {
  await engine.downloadModels();
  const plain = await greensOf(engine, rows, 'txt');
  const baseline = balancedAccuracy(rows, plain);
  console.log(`  txt: balanced accuracy ${baseline.toFixed(1)}`);
  for (const format of FORMATS.slice(1)) {
    const greens = await greensOf(engine, rows, format);
    const accuracy = balancedAccuracy(rows, greens);
    const changed = greens.filter((green, i) => green !== plain[i]).length;
    const least = baseline - MOST_POINTS_LOST;
    console.log(
      `  ${format}: balanced accuracy ${accuracy.toFixed(1)} (${changed} rows differ), target ${least.toFixed(1)}, ${accuracy >= least ? 'met' : 'missed'}`,
    );
  }
}

async function greensOf(engine: Engine, rows: EvalRow[], format: Format): Promise<boolean[]> {
  const greens: boolean[] = [];
  for (const row of rows) {
    const { claims, failures } = await engine.check(draftPathOf(folder, format, row));
    if (failures[0]) throw new Error(failures[0].message);
    greens.push(claims.length > 0 && claims.every(({ status }) => status === 'supported'));
  }
  return greens;
}

function balancedAccuracy(rows: EvalRow[], greens: boolean[]): number {
  const recall = (isSupported: boolean): number => {
    const answers = greens.filter((_, i) => (rows[i]!.label === 'supported') === isSupported);
    return answers.filter((green) => green === isSupported).length / answers.length;
  };
  return 50 * (recall(true) + recall(false));
}

void main();
