import { z } from 'zod';
import type { Assertion } from '../draft/claim';
import type { Judge } from '../judges/judge';
import type { RemoteJudge } from '../judges/remote/remote-judge';
import type { Cache } from '../ports';
import type { Source } from '../sources/source';
import { sha256 } from '../text/hash';
import { STATUSES, type Thresholds, type Verdict } from '../verdict/verdict';

/** All that a verdict depends on, but the judge. */
export interface Job {
  assertion: Assertion;
  sources: Source[];
  citedPages?: Record<string, string[]>;
  thresholds: Thresholds;
  /** The claim cites a confidential source, so no remote judge may see it. */
  confidential?: boolean;
  /** The prose before it does, so a remote judge sees the claim alone. */
  confidentialContext?: boolean;
}

const replacement = z.looseObject({ span: z.object({ start: z.number(), end: z.number() }), text: z.string() });
const evidence = z.looseObject({ source: z.string(), quote: z.string(), start: z.number(), end: z.number() });
const verdictSchema = z.looseObject({
  status: z.enum(STATUSES),
  supported: z.number().nullable(),
  contradicted: z.number().nullable(),
  judge: z.string(),
  reasons: z.array(z.string()),
  evidence: z.array(evidence),
  corrections: z.array(replacement),
  misquotes: z.array(replacement.extend({ evidence })),
});

/** One draft's verdicts by key: in memory while its claims use them, and in the cache that all drafts share. */
export class VerdictStore {
  private recent = new Map<string, Verdict>();
  private older = new Map<string, Verdict>();

  constructor(private readonly cache: Cache) {}

  /** `note` tells apart verdicts of one judge on one job that were got in different ways. */
  keyOf({ assertion, sources, citedPages, thresholds }: Job, judge: Judge, note = ''): string {
    const { text, standalone, context } = assertion;
    const content = [text, standalone, context, sources.map(identityOf), citedPages];
    return sha256(JSON.stringify([judge.name, judge.fingerprint, thresholds, content, note]));
  }

  async get(key: string, judge: Judge | RemoteJudge): Promise<Verdict | undefined> {
    const verdict =
      this.recent.get(key) ??
      this.older.get(key) ??
      (isCacheable(judge) ? verdictSchema.safeParse(await this.cache.get(key)).data : undefined);
    if (verdict) this.recent.set(key, verdict);
    return verdict;
  }

  /** A failure is not kept, so that the judge is asked again. */
  async set(key: string, judge: Judge | RemoteJudge, verdict: Verdict): Promise<void> {
    if (verdict.failure) return;
    this.recent.set(key, verdict);
    if (isCacheable(judge)) await this.cache.set(key, { ...verdict, usage: undefined });
  }

  /** Lets go of the verdicts on sentences that were typed over long ago. */
  trim(claims: number): void {
    if (this.recent.size < 3 * claims + 100) return;
    this.older = this.recent;
    this.recent = new Map();
  }
}

function isCacheable(judge: Judge | RemoteJudge): boolean {
  return !('cacheable' in judge) || judge.cacheable;
}

const identities = new WeakMap<Source, string>();

/** The text's hash and the metadata. The path is left out, so that a project can move. */
function identityOf(source: Source): string {
  const identity = identities.get(source) ?? sha256(JSON.stringify({ ...source, text: undefined, path: undefined }));
  identities.set(source, identity);
  return identity;
}
