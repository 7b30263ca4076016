import { onTestFinished } from 'vitest';
import type { z } from 'zod';
import { nodeFiles } from '../../server/src/host/node-files';
import type { JudgedSource, JudgeRequest } from '../../server/src/judges/judge';
import type { Notice, RemoteHost } from '../../server/src/judges/remote/remote-judge';
import { createRemoteJudges } from '../../server/src/judges/remote/remote-judges';
import { remoteSettingsSchema, type RemoteJudgeName } from '../../server/src/judges/remote/settings';
import type { Clock } from '../../server/src/ports';
import { sha256 } from '../../server/src/text/hash';
import { splitSentences } from '../../server/src/text/sentences';
import { startJudgeService, type JudgeServiceOptions } from './judge-service';

export const KEY = 'sk-test/0123456789abcdef';
export const FERRY = 'The harbour opened in 1911. A crossing takes 14 minutes on average. Dogs travel free.';
export const TRUE_CLAIM = 'A crossing takes 14 minutes.';

export interface RemoteSetUp {
  service?: JudgeServiceOptions;
  settings?: z.input<typeof remoteSettingsSchema>;
  host?: Partial<RemoteHost>;
  model?: string;
  keys?: Record<string, string>;
}

/** A remote judge wired to its own loopback service, on a clock whose waits take no time. */
export async function remoteJudge(name: RemoteJudgeName, setUp: RemoteSetUp = {}) {
  const clock = leapingClock();
  const service = await startJudgeService({ now: () => clock.now(), ...setUp.service });
  onTestFinished(() => service.close());
  const keys = setUp.keys ?? { CITEPROOF_JUDGE_API_KEY: KEY };
  const notices: Notice[] = [];
  const judges = createRemoteJudges(remoteSettingsSchema.parse(setUp.settings ?? {}), {
    fetch,
    files: nodeFiles,
    clock,
    key: (variable) => keys[variable],
    onNotice: (notice) => notices.push(notice),
    ...setUp.host,
  });
  return { judge: judges.get({ name, url: service.url, model: setUp.model }), judges, service, notices, clock, keys };
}

/** The sentences that hold one of `best` are its passages, in that order. */
export function judgedSource(text: string, more: Partial<JudgedSource> = {}, best: string[] = []): JudgedSource {
  const key = more.key ?? '1';
  const sentences = splitSentences(text).map((span) => ({
    ...span,
    source: key,
    text: text.slice(span.start, span.end),
  }));
  const passages = best
    .flatMap((words) => sentences.filter((sentence) => sentence.text.includes(words)))
    .map((sentence, rank) => ({ ...sentence, relevance: 1 / (rank + 1) }));
  return { key, text, hash: sha256(text), passages, ...more };
}

export function asking(text = TRUE_CLAIM, ...sources: JudgedSource[]): JudgeRequest {
  return { claim: { text }, sources: sources.length > 0 ? sources : [judgedSource(FERRY)] };
}

function leapingClock(): Clock & { elapsedMs(): number } {
  const start = Date.UTC(2026, 0, 15);
  let now = start;
  return {
    now: () => new Date(now),
    elapsedMs: () => now - start,
    async sleep(ms, signal) {
      const until = now + ms;
      await new Promise((resolve) => setImmediate(resolve));
      signal?.throwIfAborted();
      now = Math.max(now, until);
    },
  };
}
