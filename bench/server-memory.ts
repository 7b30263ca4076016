// Whether the language server's memory stays flat over a long session, with the real model.
// usage: npx tsx bench/server-memory.ts [edits]
import assert from 'node:assert/strict';
import { claimAbout, DRAFT, startDesk } from './editor/desk';
import { processTree } from './editor/processes';
import { printAgainstTarget, quantile } from './target';

const EDITS = Number(process.argv[2] ?? 2000);
/** One edit in this many makes a claim that the model has never seen. The rest change the prose around the claims. */
const NEW_CLAIM_EVERY = 10;
const SAMPLE_EVERY = 10;
/** Resident memory wanders by about this much between garbage collections. */
const FLAT_MEGABYTES = 30;

async function benchmark(): Promise<void> {
  const desk = await startDesk();
  desk.open(DRAFT);
  assert.equal((await desk.checked(DRAFT)).counts.unchecked, 0, 'The model did not judge every claim.');

  const samples: { server: number; all: number }[] = [];
  let heading = 'Public services';
  for (let edit = 0; edit < EDITS; edit++) {
    if (edit % NEW_CLAIM_EVERY === 0) {
      const { town, service } = claimAbout(edit / NEW_CLAIM_EVERY);
      desk.replace(DRAFT, `${service} in ${town}`, `local ${service} in ${town}`);
    } else desk.replace(DRAFT, heading, (heading = `Public services, take ${edit}`));
    // Checking on command skips the debounce, so that every edit is checked in full.
    await desk.execute('check', { uri: desk.uri(DRAFT) });
    await desk.request('textDocument/hover', desk.at(DRAFT, 'More people'));
    await desk.request('citeproof/review', { uri: desk.uri(DRAFT) });
    if (edit % SAMPLE_EVERY > 0) continue;
    const megabytes = processTree(desk.process.pid).map((one) => one.megabytes);
    samples.push({ server: megabytes[0] ?? NaN, all: megabytes.reduce((sum, one) => sum + one, 0) });
  }
  await desk.stop();

  for (const [part, name] of [
    ['server', 'The server'],
    ['all', 'All processes'],
  ] as const) {
    const quarters = [0, 1, 2, 3].map((quarter) => {
      const within = samples.slice((quarter * samples.length) / 4, ((quarter + 1) * samples.length) / 4);
      return quantile(
        within.map((sample) => sample[part]),
        0.5,
      );
    });
    const [, second = NaN, , last = NaN] = quarters;
    console.log(
      `${name}, median of each quarter of ${EDITS} edits: ${quarters.map((mb) => mb.toFixed(0)).join(', ')} MB`,
    );
    // The first quarter is left out, because the heap is still growing to its working size.
    printAgainstTarget(`${name}, growth from the second quarter to the last`, last - second, FLAT_MEGABYTES, 'MB');
  }
}

void benchmark();
