// Two command lines sign the claims of one draft at once, and both are killed with SIGKILL in the middle of their writes.
// Afterwards every sign-off that either had confirmed must be there, and no file damaged. Build first: npm run build.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createEngine, settingsSchema } from '../server/src/engine';
import { writeFiction } from './engine/fiction';
import { createInstantHost, DIST } from './engine/instant-host';
import { inScratchFolder } from './engine/scratch';
import { printAgainstTarget } from './target';

const CLAIMS = 100;
const ROUNDS = 20;

void inScratchFolder(async (folder) => {
  const [path, cache] = [join(folder, 'draft.md'), join(folder, 'cache')];
  const { draft, sources } = writeFiction(CLAIMS, 10);
  await writeFile(path, draft);
  await writeFile(join(folder, 'sources.json'), JSON.stringify(sources));
  const engine = createEngine(createInstantHost(cache), { settings: settingsSchema.parse({}) });
  const ids = (await engine.check(path)).claims.map(({ id }) => id);

  const confirmed = new Set<string>();
  let [lost, damaged, kills] = [0, 0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    // The two overlap, and sign over each other and over earlier rounds.
    const writers = [ids, ids.slice(round)].map((order) =>
      signUntilKilled(path, cache, order, 1 + 2 * round, confirmed),
    );
    kills += (await Promise.all(writers)).filter(Boolean).length;
    engine.invalidate();
    const report = await engine.check(path);
    lost += report.claims.filter(({ id, signOff }) => confirmed.has(id) && !signOff).length;
    damaged += report.failures.length;
  }
  await engine.dispose();
  if (kills === 0) throw new Error('No process was killed while it signed, so nothing was measured.');
  console.log(`${kills} processes killed while they signed ${confirmed.size} claims`);
  printAgainstTarget('Lost', lost, 0, 'sign-offs');
  printAgainstTarget('Damaged', damaged, 0, 'files');
});

/** Whether the process was still at work when it was killed. */
async function signUntilKilled(
  path: string,
  cache: string,
  ids: string[],
  after: number,
  confirmed: Set<string>,
): Promise<boolean> {
  const flags = ['sign', path, '--by', 'Night editor', ...ids.flatMap((id) => ['--claim', id])];
  const env = { ...process.env, CITEPROOF_CACHE_DIR: cache };
  const child = spawn(process.execPath, [join(DIST, 'cli.cjs'), ...flags], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exit = once(child, 'exit');
  let seen = 0;
  for await (const line of createInterface({ input: child.stdout })) {
    const id = /^Signed off (\S+)/.exec(line)?.[1];
    if (id) confirmed.add(id);
    if (id && ++seen === after) child.kill('SIGKILL');
  }
  await exit;
  return child.signalCode === 'SIGKILL';
}
