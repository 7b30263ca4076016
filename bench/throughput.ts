// New claims against long sources, with the model warm and no cache. The claims are Wikipedia's own sentences, and each
// source is ten pages of the web pages that five of them cite.
import { dirname, join } from 'node:path';
import { createEngine, settingsSchema, type Engine } from '../server/src/engine';
import { createNodeHost } from '../server/src/host/node-host';
import { built } from '../test/support/built';
import { readEvalRows } from './accuracy/eval-rows';
import { processTree } from './editor/processes';
import { inScratchFolder } from './engine/scratch';
import { printAgainstTarget, quantile } from './target';

const SOURCES = 20;
const CLAIMS_A_SOURCE = 5;
const PAGE_CHARACTERS = 3000;
const SOURCE_PAGES = 10;
const MOST_GROWTH = 12;

interface Claim {
  cites: string;
  text: string;
}

async function benchmark(folder: string): Promise<void> {
  const engine = createEngine(createNodeHost({ distFolder: dirname(built('cli')) }), {
    settings: settingsSchema.parse({ cache: false }),
  });
  await engine.downloadModels();
  const time = timer(engine, folder);
  await time({ 1: 'The pier was opened in May.' }, [{ cites: '1', text: 'The pier is open.' }]);

  const rows = readEvalRows(['wice'], undefined, SOURCES * CLAIMS_A_SOURCE);
  const share = (SOURCE_PAGES * PAGE_CHARACTERS) / CLAIMS_A_SOURCE;
  const articles = Array.from(new Set(readEvalRows(['citation-integrity']).map(({ source }) => source))).join('\n\n');
  const sources: Record<string, string> = {};
  const claims = rows.map(({ claim, source }, i): Claim => {
    const cites = String(i % SOURCES);
    sources[cites] =
      `${sources[cites] ?? ''}${`${source}\n\n${articles.slice(i * share, (i + 1) * share)}`.slice(0, share)}\n\n`;
    return { cites, text: claim };
  });
  printAgainstTarget(
    `${claims.length} claims against ${SOURCES} sources`,
    (await time(sources, claims)) / 1000,
    45,
    's',
  );
  const megabytes = processTree(process.pid).reduce((sum, process) => sum + process.megabytes, 0);
  printAgainstTarget('Resident memory, this benchmark included', megabytes, 1000, 'MB');

  // Each text is new, so that no index is reused. The claim is a sentence of it.
  const timeOnPages = async (pages: number): Promise<number> => {
    const times: number[] = [];
    for (const [run, { claim }] of rows.slice(0, 5).entries()) {
      const text = `${claim}\n\n${articles.slice(run, run + pages * PAGE_CHARACTERS)}`;
      times.push(await time({ 1: text }, [{ cites: '1', text: claim }]));
    }
    return quantile(times, 0.5);
  };
  const [small, large] = [await timeOnPages(100), await timeOnPages(1000)];
  console.log(`One claim on a new source: 100 pages ${small.toFixed(0)} ms, 1,000 pages ${large.toFixed(0)} ms`);
  printAgainstTarget('Ten times the source', large / small, MOST_GROWTH, 'times');
  await engine.dispose();
}

function timer(engine: Engine, folder: string): (sources: Record<string, string>, claims: Claim[]) => Promise<number> {
  let runs = 0;
  return async (sources, claims) => {
    const path = join(folder, `${runs++}.json`);
    engine.setBuffer(path, JSON.stringify({ sources, claims: claims.map((claim, id) => ({ id, ...claim })) }));
    const started = performance.now();
    const report = await engine.check(path);
    if (report.failures[0]) throw new Error(report.failures[0].message);
    return performance.now() - started;
  };
}

void inScratchFolder(benchmark);
