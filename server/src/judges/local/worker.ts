/** The child process that runs the models. A run blocks its thread and can crash it, so it has a process to itself. */
import type { Tasks, WorkerReply, WorkerRequest } from './messages';
import { loadClassifier, type Classifier } from './runtime/classifier';
import { loadSentenceEncoder, type SentenceEncoder } from './runtime/sentence-encoder';
import { runtimeName } from './runtime/session';

const classifiers = new Map<string, Classifier>();
const encoders = new Map<string, SentenceEncoder>();

process.on('message', (request: WorkerRequest) => {
  void perform(request)
    .then(
      (result): WorkerReply => ({ result }),
      (error: unknown): WorkerReply => ({ error: error instanceof Error ? error.message : String(error) }),
    )
    .then((reply) => process.send?.(reply, undefined, undefined, (failed) => failed && process.exit()));
});
process.on('disconnect', () => process.exit());

async function perform(request: WorkerRequest): Promise<Tasks[keyof Tasks]['result']> {
  if (request.task === 'runtime') return runtimeName();
  if (request.task === 'classify') {
    const classify = await loaded(classifiers, request.folder, loadClassifier);
    return classify(request.input.premise, request.input.hypothesis);
  }
  const encode = await loaded(encoders, request.folder, loadSentenceEncoder);
  const vectors: Float32Array[] = [];
  for (const text of request.input) vectors.push(await encode(text));
  return vectors;
}

async function loaded<Model>(
  models: Map<string, Model>,
  folder: string,
  load: (folder: string) => Promise<Model>,
): Promise<Model> {
  let model = models.get(folder);
  if (model === undefined) {
    models.set(folder, (model = await load(folder)));
    // Loading leaves hundreds of megabytes of garbage, and running makes too little to set off a collection.
    globalThis.gc?.();
  }
  return model;
}
