import type { Embedder } from '../../evidence/embedder';
import type { DownloadProgress, ModelStore } from '../../models/model-store';
import type { Judge } from '../judge';
import type { Calibration } from './calibration';
import type { RuntimeName } from './messages';
import type { ModelProcess } from './model-process';
import type { Signals } from './signals';

export interface LocalJudgeOptions {
  store: ModelStore;
  /** The bundled script that runs the models, in a child process. */
  workerScript: string;
  profile: 'default' | 'thorough';
  /** The user's own English NLI model: a repository on the hub, or a folder. */
  model?: string;
  /** The same, for other languages. */
  multilingualModel?: string;
  /** The models are let go after this long without work. */
  idleMinutes: number;
  log?: (line: string) => void;
  /** The next three are for the benchmark, which remembers outputs and fits the calibration. */
  modelProcess?: ModelProcess;
  calibration?: Calibration;
  onSignals?: (signals: Signals) => void;
}

/** Creating one is free: no model is loaded until a claim needs it, and none is downloaded until `download`. */
export interface LocalJudge extends Judge {
  readonly embedder: Embedder;
  /** What `download` would fetch. While it is not empty, judging fails as `model-missing`. */
  missingModels(): Promise<{ repository: string; bytes: number }[]>;
  /** Rejects with an error whose message is fit for the user. */
  download(options: { signal?: AbortSignal; onProgress?: (progress: DownloadProgress) => void }): Promise<void>;
  /** Which build of ONNX Runtime loads on this machine. */
  runtime(): Promise<RuntimeName>;
  dispose(): void;
}
