import type { LocalJudge } from '../judges/local/options';
import type { Cache, Clock, Files } from '../ports';
import type { Extractor } from '../sources/extract/extractor';
import type { Network } from '../web/network';
import type { Settings } from './settings';

/** All that the engine takes from the machine that it runs on. */
export interface Host {
  files: Files;
  clock: Clock;
  env: Readonly<Record<string, string | undefined>>;
  /** Changes whenever the code does. It is part of every cache key. */
  build: string;
  verdictCache: Cache;
  /** For the text that was extracted from documents. */
  sourceCache: Cache;
  extractor: Extractor;
  /** The engine disposes of it. */
  createLocalJudge(settings: Settings, log?: (line: string) => void): LocalJudge;
  /** For the remote judges. */
  createFetch(settings: Settings): typeof fetch;
  /** For snapshots. */
  createNetwork(settings: Settings): Network;
  /** The runtime and the folders, for the doctor. */
  describe(settings: Settings): Promise<{ label: string; value: string; ok: boolean }[]>;
  dispose(): void;
}
