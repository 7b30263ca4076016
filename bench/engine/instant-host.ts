import { fileURLToPath } from 'node:url';
import type { Host } from '../../server/src/engine';
import { createNodeHost } from '../../server/src/host/node-host';

export const DIST = fileURLToPath(new URL('../../dist', import.meta.url));

/** The real host, but that the model's place is taken by a judge that agrees at once with the best passage. */
export function createInstantHost(cacheFolder: string): Host {
  const host = createNodeHost({ distFolder: DIST, env: { ...process.env, CITEPROOF_CACHE_DIR: cacheFolder } });
  return {
    ...host,
    createLocalJudge: (settings) => ({
      // It keeps the real fingerprint, so that the real command line finds its verdicts in this cache.
      ...host.createLocalJudge(settings),
      embedder: { embed: async () => undefined },
      judge: async ({ sources }) => ({
        ok: true,
        supported: 0.95,
        contradicted: 0.01,
        spans: sources.flatMap(({ passages }) => passages.slice(0, 1)),
      }),
    }),
  };
}
