import { constants, readFileSync } from 'node:fs';
import { access } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { version } from '../../../package.json';
import type { Host } from '../engine/host';
import type { Settings } from '../engine/settings';
import { createLocalJudge } from '../judges/local/local-judge';
import type { LocalJudgeOptions } from '../judges/local/options';
import { createModelStore } from '../models/hub-store';
import { createChildExtractor } from '../sources/extract/child-extractor';
import { createDiskCache } from './disk-cache';
import { createFetch } from './network';
import { createNetwork } from './network-pinned';
import { nodeClock } from './node-clock';
import { nodeFiles } from './node-files';
import { userFolders } from './user-folders';

const VERDICT_CACHE_BYTES = 250_000_000;
const SOURCE_CACHE_BYTES = 500_000_000;

export interface NodeHostOptions {
  /** The folder of the bundled workers. */
  distFolder: string;
  env?: NodeJS.ProcessEnv;
  /** For the benchmarks, which remember the model's outputs and fit its calibration. */
  localJudge?: Pick<LocalJudgeOptions, 'modelProcess' | 'calibration' | 'onSignals'>;
}

export function createNodeHost({ distFolder, env = process.env, localJudge }: NodeHostOptions): Host {
  const folders = userFolders(env);
  const modelFolder = (settings: Settings): string => settings.modelFolder ?? folders.models;
  const extractor = createChildExtractor({ workerScript: join(distFolder, 'extract-worker.cjs') });
  const build = `${version} ${readBuildId(distFolder)}`.trim();

  return {
    files: nodeFiles,
    clock: nodeClock,
    env,
    build,
    verdictCache: createDiskCache(join(folders.cache, 'verdicts'), VERDICT_CACHE_BYTES),
    sourceCache: createDiskCache(join(folders.cache, 'sources'), SOURCE_CACHE_BYTES),
    extractor,
    createLocalJudge: (settings, log) =>
      createLocalJudge({
        store: createModelStore({
          folder: modelFolder(settings),
          endpoint: env.HF_ENDPOINT || undefined,
          token: env.HF_TOKEN || undefined,
          fetch: createFetch({ proxy: settings.proxy, env }),
        }),
        workerScript: join(distFolder, 'judge-worker.cjs'),
        profile: settings.profile,
        model: settings.model,
        multilingualModel: settings.multilingualModel,
        idleMinutes: settings.idleMinutes,
        log,
        ...localJudge,
      }),
    createFetch: ({ proxy }) => createFetch({ proxy, env }),
    createNetwork: ({ proxy }) => createNetwork({ proxy, env }),
    describe: async (settings) => [
      { label: 'Citeproof', value: build, ok: true },
      { label: 'Runtime', value: `Node ${process.versions.node} on ${process.platform}-${process.arch}`, ok: true },
      await describeFolder('Model folder', modelFolder(settings), 'CITEPROOF_MODEL_DIR'),
      await describeFolder('Cache folder', folders.cache, 'CITEPROOF_CACHE_DIR'),
    ],
    dispose: () => extractor.dispose(),
  };
}

function readBuildId(distFolder: string): string {
  try {
    return readFileSync(join(distFolder, 'build-id'), 'utf8').trim();
  } catch {
    return '';
  }
}

async function describeFolder(
  label: string,
  folder: string,
  variable: string,
): Promise<{ label: string; value: string; ok: boolean }> {
  const ok = await canWriteIn(folder);
  return { label, ok, value: ok ? folder : `${folder} cannot be written. Set ${variable} to a folder that can.` };
}

/** A folder that is not there yet can be written if the nearest one above it can. */
async function canWriteIn(folder: string): Promise<boolean> {
  try {
    const found = await nodeFiles.stat(folder);
    if (!found) return dirname(folder) !== folder && (await canWriteIn(dirname(folder)));
    await access(folder, constants.W_OK);
    return found.kind === 'folder';
  } catch {
    return false;
  }
}
