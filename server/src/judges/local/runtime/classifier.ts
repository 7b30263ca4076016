import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { deberta } from '../graphs/deberta';
import { flanT5 } from '../graphs/flan-t5';
import { Safetensors } from '../graphs/safetensors';
import { storedGraph } from '../graphs/stored-graph';
import type { Logits } from '../messages';
import { chooseWeights } from '../pins';
import { probeLabels } from './label-probe';
import { openSession, tokenFeeds } from './session';
import { loadTokenizer, readModelJson } from './tokenizer';

const MAX_TOKENS = 512;

/** `undefined` means that the pair is too long for the model. Nothing is ever cut to fit. */
export type Classifier<Result = Logits> = (premise: string, hypothesis: string) => Promise<Result | undefined>;

/** Rejects, saying why, if the folder holds no model or one that fails the probe. */
export async function loadClassifier(folder: string): Promise<Classifier> {
  const paths = await readdir(folder, { recursive: true }).catch(() => {
    throw new Error('there is no such folder');
  });
  const file = chooseWeights(paths.map((path) => path.replaceAll('\\', '/')));
  if (!file) throw new Error('it has neither an .onnx file nor a model.safetensors');
  const classify = await (file.endsWith('.onnx') ? fromOnnx : fromWeights)(folder, join(folder, file));
  const label = await probeLabels(classify);
  return async (premise, hypothesis) => {
    const outputs = await classify(premise, hypothesis);
    if (outputs?.some((output) => !Number.isFinite(output))) throw new Error('it gave a score that is not a number');
    return outputs && label(outputs);
  };
}

async function fromOnnx(folder: string, path: string): Promise<Classifier<Float32Array>> {
  const tokenizer = await loadTokenizer(folder);
  const session = await openSession(path, 'untuned');
  return async (premise, hypothesis) => {
    const { ids, segments } = tokenizer.encodePair(premise, hypothesis);
    return ids.length > MAX_TOKENS ? undefined : session.run(tokenFeeds(ids, segments));
  };
}

async function fromWeights(folder: string, path: string): Promise<Classifier<Float32Array>> {
  const config = await readModelJson(folder, 'config.json');
  const tokenizer = await loadTokenizer(folder);
  const architecture = (config.model_type === 't5' ? flanT5 : deberta)(config, new Safetensors(path), tokenizer);
  const session = await openSession(await storedGraph(path, () => architecture.buildGraph()), 'tuned');
  return async (premise, hypothesis) => {
    const ids = architecture.encode(premise, hypothesis);
    return ids.length > MAX_TOKENS ? undefined : session.run(architecture.feeds(ids));
  };
}
