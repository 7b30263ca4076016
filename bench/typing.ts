// How soon a writer sees a verdict, and in how much memory, through the real language server and the real model.
// usage: npx tsx bench/typing.ts [edits]
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEBOUNCE_MS } from '../server/src/lsp/drafts';
import { LspClient } from '../test/support/lsp-client';
import { CLAIM_COUNT, claimAbout, DRAFT, startDesk } from './editor/desk';
import { processTree } from './editor/processes';
import { printAgainstTarget, quantile } from './target';

const EDITS = Math.min(CLAIM_COUNT, Number(process.argv[2] ?? 30));
const KEYSTROKE_MS = 60;

async function benchmark(): Promise<void> {
  const desk = await startDesk();
  desk.open(DRAFT);
  assert.equal((await desk.checked(DRAFT)).counts.unchecked, 0, 'The model did not judge every claim.');

  const waits: number[] = [];
  let mostMegabytes = 0;
  for (let index = 0; index < EDITS; index++) {
    waits.push(await typeInto(desk, index));
    mostMegabytes = Math.max(
      mostMegabytes,
      processTree(desk.process.pid).reduce((sum, { megabytes }) => sum + megabytes, 0),
    );
  }
  desk.save(DRAFT);
  await desk.stop({ keepHome: true });

  const startedMs = performance.now();
  const again = await LspClient.start({ home: desk.home });
  again.open(DRAFT);
  const { counts } = await again.checked(DRAFT);
  const recheckMs = performance.now() - startedMs;
  const loadedModel = processTree(again.process.pid).some(({ command }) => command.includes('judge-worker'));
  await again.stop();
  assert.equal(counts.unchecked, 0);

  printAgainstTarget(`Last keystroke to verdict, slowest of ${EDITS}`, Math.max(...waits), 1000, 'ms');
  printAgainstTarget('End of the debounce to verdict, median', quantile(waits, 0.5) - DEBOUNCE_MS, 500, 'ms');
  printAgainstTarget(`A cached draft of ${CLAIM_COUNT} claims, from the start of a new server`, recheckMs, 1000, 'ms');
  console.log(`That recheck loaded ${loadedModel ? 'the model, missed' : 'no model, met'}`);
  for (const target of [1300, 1000])
    printAgainstTarget('Resident memory of all processes together', mostMegabytes, target, 'MB');
}

/** Types a word into one claim, a key at a time, and gives the milliseconds from the last key to the verdict. */
async function typeInto(client: LspClient, index: number): Promise<number> {
  const { town, service } = claimAbout(index);
  const { position } = client.at(DRAFT, `${service} in ${town}`);
  for (const [typed, key] of Array.from('local ').entries()) {
    await sleep(KEYSTROKE_MS);
    const at = { ...position, character: position.character + typed };
    client.edit(DRAFT, [{ range: { start: at, end: at }, newText: key }]);
  }
  const lastKeyMs = performance.now();
  await client.checked(DRAFT);
  return performance.now() - lastKeyMs;
}

void benchmark();
