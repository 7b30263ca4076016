// What one keystroke inside a cited claim costs the engine, from the new text to the last report. The model is left out,
// and all else counts: parsing, retrieval, arithmetic, the cache on disk, findings, hints and both reports.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createEngine, settingsSchema } from '../server/src/engine';
import { writeFiction } from './engine/fiction';
import { createInstantHost } from './engine/instant-host';
import { inScratchFolder } from './engine/scratch';
import { printAgainstTarget, quantile } from './target';

const WORDS_A_CLAIM = 40;
const CLAIMS_A_SOURCE = 10;
const WARM_UP = 100;
const EDITS = 300;

void inScratchFolder(async (folder) => {
  const [short, long] = [await openDraft(folder, 10_000), await openDraft(folder, 100_000)];
  // In turns, so that whatever else the machine does weighs on both alike.
  for (let edit = 0; edit < WARM_UP + EDITS; edit++) for (const draft of [short, long]) await draft.type(edit);
  const [shortMs, longMs] = [short, long].map(({ times }) => quantile(times.slice(WARM_UP), 0.5)) as [number, number];
  for (const { label, times } of [short, long]) {
    const [median, slow] = [0.5, 0.95].map((share) => quantile(times.slice(WARM_UP), share).toFixed(1));
    console.log(`${label}: median ${median} ms, 95th percentile ${slow} ms`);
  }
  printAgainstTarget('An edit at 100,000 words', longMs, 50, 'ms');
  printAgainstTarget('The same, against an edit at 10,000 words', (100 * longMs) / shortMs, 200, '%');
});

async function openDraft(
  folder: string,
  words: number,
): Promise<{ label: string; times: number[]; type(edit: number): Promise<void> }> {
  const project = join(folder, String(words));
  const path = join(project, 'draft.md');
  const { draft, sources } = writeFiction(words / WORDS_A_CLAIM, CLAIMS_A_SOURCE);
  await mkdir(project);
  await writeFile(join(project, 'sources.json'), JSON.stringify(sources));
  const engine = createEngine(createInstantHost(join(project, 'cache')), { settings: settingsSchema.parse({}) });
  engine.setBuffer(path, draft);
  const { summary } = await engine.check(path);
  const focus = draft.indexOf('council', draft.length / 2);
  const times: number[] = [];
  return {
    label: `${draft.split(/\s+/).length} words, ${summary.claims} claims`,
    times,
    async type(edit) {
      const word = edit.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)));
      // An editor hands over a flat string, not pieces that have yet to be joined.
      const text = structuredClone(`${draft.slice(0, focus)}x${word} ${draft.slice(focus)}`);
      const started = performance.now();
      engine.setBuffer(path, text);
      await engine.check(path, { trigger: 'edit', focus, onProgress: () => undefined });
      times.push(performance.now() - started);
    },
  };
}
