import { availableParallelism } from 'node:os';
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type * as Ort from 'onnxruntime-node';
import type { RuntimeName } from '../messages';

// A short sequence gains little from more threads, and the writer needs some cores too.
export const THREADS = Math.min(availableParallelism(), 4);

export type Feeds = Record<string, { values: Float32Array | Int32Array | BigInt64Array; dims: number[] }>;

export interface Session {
  /** Feeds that the model does not take are left out. Gives `logits`, or else the first output. */
  run(feeds: Feeds): Promise<Float32Array>;
}

/** `tuned` says that the graph is ours, whose operators the runtime would only fuse into slower ones. */
export async function openSession(model: string | Uint8Array, tuning: 'tuned' | 'untuned'): Promise<Session> {
  const { ort, native } = await (runtime ??= loadRuntime());
  const options: Ort.InferenceSession.SessionOptions = {
    intraOpNumThreads: THREADS,
    graphOptimizationLevel: tuning === 'tuned' ? 'basic' : 'all',
    // A plan for each length of input would be kept for ever.
    enableMemPattern: false,
    logSeverityLevel: 4,
    // Threads that spin after a run would take the cores from the next model.
    extra: { session: { force_spinning_stop: '1' } },
  };
  const session =
    typeof model === 'string' && native
      ? await ort.InferenceSession.create(model, options)
      : await ort.InferenceSession.create(typeof model === 'string' ? await readFile(model) : model, options);
  const output = session.outputNames.includes('logits') ? 'logits' : (session.outputNames[0] ?? '');
  return {
    async run(feeds) {
      const tensors = Object.entries(feeds)
        .filter(([name]) => session.inputNames.includes(name))
        .map(([name, { values, dims }]) => [name, tensorOf(ort, values, dims)] as const);
      const { data } = (await session.run(Object.fromEntries(tensors), [output]))[output] ?? {};
      if (!(data instanceof Float32Array)) throw new Error('its output is not 32-bit floats');
      return data;
    },
  };
}

/** What an exported transformer takes for one unpadded sequence. */
export function tokenFeeds(ids: readonly number[], segments: readonly number[] = ids.map(() => 0)): Feeds {
  const row = (values: readonly number[]): Feeds[string] => ({
    values: BigInt64Array.from(values, BigInt),
    dims: [1, values.length],
  });
  return { input_ids: row(ids), attention_mask: row(ids.map(() => 1)), token_type_ids: row(segments) };
}

function tensorOf(ort: typeof Ort, values: Feeds[string]['values'], dims: number[]): Ort.Tensor {
  const type = values instanceof Float32Array ? 'float32' : values instanceof Int32Array ? 'int32' : 'int64';
  return new ort.Tensor(type, values, dims);
}

let runtime: ReturnType<typeof loadRuntime> | undefined;

export async function runtimeName(): Promise<RuntimeName> {
  return (await (runtime ??= loadRuntime())).native ? 'native' : 'WebAssembly';
}

async function loadRuntime(): Promise<{ ort: typeof Ort; native: boolean }> {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    return { ort: await import('onnxruntime-node'), native: true };
  } catch {
    // There is no native build for this machine, so the slower WebAssembly one that lies beside this script serves.
    const ort = await import('onnxruntime-web');
    ort.env.wasm.wasmPaths = pathToFileURL(`${__dirname}/`).href;
    ort.env.wasm.numThreads = THREADS;
    return { ort: ort as unknown as typeof Ort, native: false };
  }
}
