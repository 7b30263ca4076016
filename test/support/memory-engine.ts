import {
  createEngine,
  settingsSchema,
  type EngineOptions,
  type Host,
  type SettingsInput,
} from '../../server/src/engine';
import { nodeClock } from '../../server/src/host/node-clock';
import type { JudgeAnswer, JudgeFailure, JudgeRequest } from '../../server/src/judges/judge';
import type { LocalJudge } from '../../server/src/judges/local/options';
import { extractDocument } from '../../server/src/sources/extract/extract-document';
import { contentWords } from '../../server/src/text/words';
import { memoryCache, memoryFiles } from './memory-files';

export type Script = (
  request: JudgeRequest,
  signal?: AbortSignal,
) => Promise<JudgeAnswer | JudgeFailure> | JudgeAnswer | JudgeFailure;

/** Supported where a passage holds all the claim's words, contradicted where that passage adds "not", else unsupported. */
export const byWords: Script = ({ claim, sources }) => {
  const words = contentWords(claim.standalone ?? claim.text);
  const passage = sources
    .flatMap(({ passages }) => passages)
    .find(({ text }) => words.every((word) => contentWords(text).includes(word)));
  if (!passage) return { ok: true, supported: 0.02, contradicted: 0.02 };
  const denied = /\bnot\b/.test(passage.text) !== /\bnot\b/.test(claim.text);
  const spans = [{ source: passage.source, start: passage.start, end: passage.end }];
  return { ok: true, supported: denied ? 0.02 : 0.98, contradicted: denied ? 0.98 : 0.01, spans };
};

/** A host with its files and caches in memory, a scripted judge in the model's place, and no network. */
export function memoryHost(initial: Record<string, string | Uint8Array> = {}, script: Script = byWords) {
  const asked: string[] = [];
  const judge: LocalJudge = {
    name: 'local',
    fingerprint: 'scripted',
    remote: false,
    async judge(request, signal) {
      asked.push(request.claim.text);
      return script(request, signal);
    },
    embedder: { embed: async () => undefined },
    missingModels: async () => [],
    download: async () => undefined,
    runtime: async () => 'native',
    dispose: () => undefined,
  };
  const offline = () => Promise.reject(new Error('this host has no network'));
  const host = {
    files: memoryFiles(initial),
    clock: nodeClock,
    env: {},
    build: 'test',
    verdictCache: memoryCache(),
    sourceCache: memoryCache(),
    extractor: { extract: extractDocument },
    createLocalJudge: () => judge,
    createFetch: (): typeof fetch => offline,
    createNetwork: (): ReturnType<Host['createNetwork']> => ({ resolve: offline, get: offline }),
    describe: async () => [],
    dispose: () => undefined,
  } satisfies Host;
  /** `asked` holds the text of each claim that the judge was given, in order. */
  return { host, files: host.files, asked };
}

export interface MemoryEngineOptions extends Omit<EngineOptions, 'settings'> {
  settings?: SettingsInput;
  script?: Script;
  host?: Partial<Host>;
}

export function memoryEngine(initial: Record<string, string | Uint8Array>, options: MemoryEngineOptions = {}) {
  const made = memoryHost(initial, options.script);
  const settings = settingsSchema.parse(options.settings ?? {});
  /** Another process on the same files and caches. */
  const restart = (changes: SettingsInput = {}) =>
    createEngine(
      { ...made.host, ...options.host },
      { ...options, settings: settingsSchema.parse({ ...settings, ...changes }) },
    );
  return { ...made, engine: restart(), restart };
}
