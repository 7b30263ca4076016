// Our graph against PyTorch: the same weights, pairs and threads, taking turns. Our time includes the tokenizer.
// usage: PYTHON=<a Python with torch and transformers> npx tsx bench/forward-pass.ts [pairs a set]
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Logits } from '../server/src/judges/local/messages';
import { ENGLISH_JUDGE } from '../server/src/judges/local/pins';
import { loadClassifier } from '../server/src/judges/local/runtime/classifier';
import { THREADS } from '../server/src/judges/local/runtime/session';
import { readWindow } from '../server/src/judges/local/windows';
import { modelFolder } from '../test/support/model-folder';
import { ENGLISH_SETS, readEvalRows } from './accuracy/eval-rows';
import { keywordWindow } from './accuracy/stock-model';
import { quantile } from './target';

const LEAST_RATIO = 3;
const MOST_CHANGED_PERCENT = 1;
// PyTorch's threads spin for a while after a pass, and would be timed as ours.
const SETTLE_MS = 50;
const reply = z.object({
  logits: z.object({ entailment: z.number(), neutral: z.number(), contradiction: z.number() }),
  ms: z.number(),
  tokens: z.number(),
});

async function main(): Promise<void> {
  const folder = await modelFolder(ENGLISH_JUDGE);
  const classify = await loadClassifier(folder);
  const script = join(__dirname, 'forward-pass/pytorch.py');
  const python = spawn(process.env.PYTHON ?? 'python3', [script, folder, String(THREADS)], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const replies = createInterface(python.stdout)[Symbol.asyncIterator]();
  const passes: { ours: number; theirs: number; tokens: number; changed: boolean }[] = [];

  for (const row of readEvalRows(ENGLISH_SETS, undefined, Number(process.argv[2] ?? 50))) {
    const pair = { premise: readWindow(await keywordWindow(row)), hypothesis: row.claim };
    python.stdin.write(`${JSON.stringify(pair)}\n`);
    const line = await replies.next();
    if (line.done) throw new Error('Python gave no answer. Set PYTHON to one that has torch and transformers.');
    const theirs = reply.parse(JSON.parse(line.value));
    await sleep(SETTLE_MS);
    const started = performance.now();
    const logits = await classify(pair.premise, pair.hypothesis);
    const ours = performance.now() - started;
    if (logits)
      passes.push({
        ours,
        theirs: theirs.ms,
        tokens: theirs.tokens,
        changed: labelOf(logits) !== labelOf(theirs.logits),
      });
  }
  python.stdin.end();

  const median = (name: 'ours' | 'theirs' | 'tokens'): number =>
    quantile(
      passes.map((pass) => pass[name]),
      0.5,
    );
  const ratio = median('theirs') / median('ours');
  const changed = passes.filter((pass) => pass.changed).length;
  const fewChanged = 100 * changed <= MOST_CHANGED_PERCENT * passes.length;
  console.log(`${passes.length} pairs, a median of ${median('tokens')} tokens, ${THREADS} threads`);
  console.log(`Median pass: ours ${median('ours').toFixed(0)} ms, PyTorch ${median('theirs').toFixed(0)} ms`);
  console.log(`Ratio: ${ratio.toFixed(2)}, target ${LEAST_RATIO}, ${ratio >= LEAST_RATIO ? 'met' : 'missed'}`);
  console.log(`Labels changed: ${changed}, target ${MOST_CHANGED_PERCENT} in 100, ${fewChanged ? 'met' : 'missed'}`);
}

function labelOf({ entailment, neutral, contradiction }: Logits): number {
  const scores = [entailment, neutral, contradiction];
  return scores.indexOf(Math.max(...scores));
}

void main();
