import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Logits, Tasks } from '../../server/src/judges/local/messages';
import type { ModelProcess } from '../../server/src/judges/local/model-process';
import { GRAPH_VERSION } from '../../server/src/judges/local/pins';
import { sha256 } from '../../server/src/text/hash';

/** Keeps every model output in a file, so that an experiment pays only for inputs that are new. */
export function rememberingProcess(real: ModelProcess, path: string): ModelProcess {
  mkdirSync(dirname(path), { recursive: true });
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
  const outputs = new Map(lines.map((line) => [line.slice(0, 32), line.slice(33)]));
  const keyOf = (folder: string, input: unknown): string =>
    sha256(JSON.stringify([GRAPH_VERSION, basename(folder), input])).slice(0, 32);

  function remember(key: string, output: string): void {
    outputs.set(key, output);
    appendFileSync(path, `${key} ${output}\n`);
  }

  async function classify(folder: string, pair: Tasks['classify']['input']): Promise<Logits | undefined> {
    const key = keyOf(folder, [pair.premise, pair.hypothesis]);
    if (!outputs.has(key)) remember(key, JSON.stringify((await real.run('classify', folder, pair)) ?? null));
    return (JSON.parse(outputs.get(key)!) as Logits | null) ?? undefined;
  }

  async function embed(folder: string, texts: readonly string[]): Promise<Float32Array[]> {
    const missing = texts.filter((text) => !outputs.has(keyOf(folder, text)));
    const vectors = missing.length > 0 ? await real.run('embed', folder, missing) : [];
    vectors.forEach((vector, i) =>
      remember(keyOf(folder, missing[i]), Buffer.from(vector.slice().buffer).toString('base64')),
    );
    return texts.map(
      (text) => new Float32Array(Uint8Array.from(Buffer.from(outputs.get(keyOf(folder, text))!, 'base64')).buffer),
    );
  }

  const run = (task: keyof Tasks, folder: string, input: Tasks[keyof Tasks]['input']): Promise<unknown> =>
    !input ? real.run(task, folder, input) : 'premise' in input ? classify(folder, input) : embed(folder, input);
  return { run: run as ModelProcess['run'], stop: () => real.stop() };
}
