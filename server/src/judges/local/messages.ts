/** What passes between the engine and the process that runs the models. */

/** A model's raw scores, which say more than its probabilities: those sit at 0 or 1. */
export interface Logits {
  entailment: number;
  neutral: number;
  contradiction: number;
}

export type RuntimeName = 'native' | 'WebAssembly';

export interface Tasks {
  /** The result is `undefined` when the pair is too long. */
  classify: { input: { premise: string; hypothesis: string }; result: Logits | undefined };
  embed: { input: readonly string[]; result: Float32Array[] };
  runtime: { input: null; result: RuntimeName };
}

export type WorkerRequest = {
  [Task in keyof Tasks]: { task: Task; folder: string; input: Tasks[Task]['input'] };
}[keyof Tasks];

export type WorkerReply = { result: Tasks[keyof Tasks]['result'] } | { error: string };
