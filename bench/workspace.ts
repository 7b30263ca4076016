// A workspace of 200 drafts and 5,000 claims, checked by the real command line once every verdict is in the cache.
// The model folder is empty, so a claim that missed the cache would fail the run. Build first: npm run build.
import { spawnSync } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { createEngine, settingsSchema } from '../server/src/engine';
import { writeFiction } from './engine/fiction';
import { createInstantHost, DIST } from './engine/instant-host';
import { inScratchFolder } from './engine/scratch';
import { printAgainstTarget, quantile } from './target';

const DRAFTS = 200;
const CLAIMS_A_DRAFT = 25;
const RUNS = 3;
const reportSchema = z.object({ claims: z.array(z.object({ judge: z.string() })), failures: z.array(z.unknown()) });

void inScratchFolder(async (folder) => {
  const [workspace, cache] = [join(folder, 'workspace'), join(folder, 'cache')];
  await mkdir(join(workspace, '.git'), { recursive: true });
  for (let index = 0; index < DRAFTS; index++)
    await writeStory(join(workspace, `story-${index}`), CLAIMS_A_DRAFT, index);
  await writeStory(join(folder, 'single'), 50, DRAFTS);
  const engine = createEngine(createInstantHost(cache), { settings: settingsSchema.parse({}) });
  for (const draft of await engine.listDrafts(folder)) await engine.check(draft);
  await engine.dispose();

  printAgainstTarget(
    '200 drafts with 5,000 cached claims',
    timeCheck(workspace, cache, DRAFTS * CLAIMS_A_DRAFT),
    10_000,
    'ms',
  );
  printAgainstTarget('One draft with 50 cached claims', timeCheck(join(folder, 'single'), cache, 50), 1000, 'ms');
});

async function writeStory(story: string, claims: number, index: number): Promise<void> {
  const { draft, sources } = writeFiction(claims, 5, 100 + index * CLAIMS_A_DRAFT);
  await mkdir(story);
  await writeFile(join(story, 'draft.md'), draft);
  await writeFile(join(story, 'sources.json'), JSON.stringify(sources));
}

function timeCheck(path: string, cache: string, claims: number): number {
  const env = {
    ...process.env,
    CITEPROOF_CACHE_DIR: cache,
    CITEPROOF_MODEL_DIR: join(cache, 'no-models'),
    HF_ENDPOINT: 'none',
  };
  const times = Array.from({ length: RUNS }, () => {
    const started = performance.now();
    const run = spawnSync(process.execPath, [join(DIST, 'cli.cjs'), 'check', path, '--format', 'json'], {
      env,
      maxBuffer: 2 ** 28,
    });
    const elapsed = performance.now() - started;
    const report = reportSchema.parse(JSON.parse(run.stdout.toString()));
    if (report.failures.length > 0 || report.claims.filter(({ judge }) => judge === 'local').length !== claims) {
      throw new Error(`Not every claim came from the cache. ${run.stderr.toString()}`);
    }
    return elapsed;
  });
  return quantile(times, 0.5);
}
