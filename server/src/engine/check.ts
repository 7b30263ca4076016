import pLimit from 'p-limit';
import type { CheckOptions } from './api';
import { settle } from './basis';
import { addHint } from './claim-hints';
import { judgeJob, recallJob, type Judging } from './judging';
import { load } from './load';
import type { Item, Loaded } from './loaded';
import type { Parts } from './parts';
import type { Report, RunFailure } from './report';
import { Reporter } from './reporter';

/** The remote judges set their own pace. This only keeps their queue full. */
const CLAIMS_IN_FLIGHT = 64;
const PROGRESS_INTERVAL_MS = 100;

export async function check(parts: Parts, path: string, options: CheckOptions = {}): Promise<Report> {
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  const loaded = await load(parts, path, options);
  signal?.throwIfAborted();
  if (loaded.silence) return new Reporter(loaded, []).report();

  const judging = judgingFor(parts, loaded, options);
  if (judging.mayPay) parts.judges.remote.resume();
  loaded.session.store.trim(loaded.claims.length);
  const pending = await recallVerdicts(parts, loaded, judging);
  const reporter = new Reporter(loaded, judging.mayPay ? await judgeProblems(parts, loaded) : []);
  signal?.throwIfAborted();
  if (pending.length === 0) return reporter.report();

  onProgress?.(reporter.report());
  let left = pending.length;
  let reportedAt = -Infinity;
  const limit = pLimit(parts.judges.first() || parts.judges.stronger() ? CLAIMS_IN_FLIGHT : 1);
  const judgeOne = async (item: Item): Promise<void> => {
    signal?.throwIfAborted();
    settle(item.basis, await judgeJob(item.basis.job!, judging));
    await addHint(parts, loaded, item);
    const now = parts.host.clock.now().getTime();
    if (--left === 0 || signal?.aborted || now - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = now;
    onProgress?.(reporter.report());
  };
  // Every claim is waited for, even after a failure, so that no answer that was paid for is lost.
  const judgeAll = (items: Item[]): Promise<PromiseSettledResult<void>[]> =>
    Promise.allSettled(items.map((item) => limit(judgeOne, item)));
  // Claims that start together reach the judge in any order, so the one at the edit goes alone.
  const ordered = nearestFirst(pending, loaded, options.focus);
  const alone = options.focus === undefined ? 0 : 1;
  const outcomes = [...(await judgeAll(ordered.slice(0, alone))), ...(await judgeAll(ordered.slice(alone)))];
  signal?.throwIfAborted();
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  return reporter.report();
}

export function judgingFor(
  parts: Parts,
  { session }: Loaded,
  { trigger, signal }: Pick<CheckOptions, 'trigger' | 'signal'>,
): Judging {
  const { escalateAutomatically } = parts.options.settings;
  return { judges: parts.judges, store: session.store, escalateAutomatically, mayPay: trigger !== 'edit', signal };
}

/** Settles the claims that need no judge, and gives the rest. */
async function recallVerdicts(parts: Parts, loaded: Loaded, judging: Judging): Promise<Item[]> {
  const open = loaded.claims.filter(
    ({ basis: { verdict } }) => !verdict || (verdict.failure === 'unavailable' && verdict.judge === 'local'),
  );
  const verdicts = await Promise.all(open.map(({ basis }) => recallJob(basis.job!, judging)));
  const pending: Item[] = [];
  for (const [index, item] of open.entries()) {
    const verdict = verdicts[index];
    if (verdict) {
      settle(item.basis, verdict);
      await addHint(parts, loaded, item);
    } else {
      item.basis.verdict = item.basis.evidence = undefined;
      pending.push(item);
    }
  }
  return pending;
}

/** A damaged replay file, say. A missing key is left to the first claim that needs it, since the cache may hold all. */
async function judgeProblems({ judges }: Parts, { claims }: Loaded): Promise<RunFailure[]> {
  if (claims.length === 0) return [];
  const problems = await Promise.all([judges.first()?.problem(), judges.stronger()?.problem()]);
  return problems.flatMap((problem) =>
    problem && problem.kind !== 'bad-key' ? { kind: 'judge', message: problem.message } : [],
  );
}

function nearestFirst(items: Item[], { files: [own] }: Loaded, focus: number | undefined): Item[] {
  if (focus === undefined) return items;
  const distance = ({ claim, file }: Item): number =>
    claim && file === own ? Math.max(claim.span.start - focus, focus - claim.span.end, 0) : Number.MAX_SAFE_INTEGER;
  return items.toSorted((a, b) => distance(a) - distance(b));
}
