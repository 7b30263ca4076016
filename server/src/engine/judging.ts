import type { Judge } from '../judges/judge';
import type { RemoteJudge } from '../judges/remote/remote-judge';
import { assessClaim } from '../verdict/assess';
import type { Verdict } from '../verdict/verdict';
import type { Judges } from './judges';
import type { Job, VerdictStore } from './verdict-store';

/** What a run of judging works with. */
export interface Judging {
  judges: Judges;
  store: VerdictStore;
  escalateAutomatically: boolean;
  /** False while the writer types. */
  mayPay: boolean;
  signal?: AbortSignal;
}

const ASKED_BY_HAND = 'asked by hand';

/** The verdict of the first judge, or of the stronger one where that has the last word. */
export async function judgeJob(job: Job, judging: Judging): Promise<Verdict> {
  const first = firstJudge(job, judging);
  const verdict = (await recall(job, first, judging)) ?? (await askFirst(job, first, judging));
  const stronger = strongerJudge(job, verdict, judging);
  if (!stronger) return verdict;
  if (!(await recall(job, stronger, judging)) && !(await mayAsk(stronger, judging))) return verdict;
  const second = await ask(job, stronger, judging);
  if (!second.failure || verdict.failure) return second;
  const note = `The first judge, ${verdict.judge}, left it to an editor.`;
  return { ...second, evidence: verdict.evidence, reasons: [...second.reasons, note, ...verdict.reasons] };
}

/** What `judgeJob` would give, if that takes no judge. */
export async function recallJob(job: Job, judging: Judging): Promise<Verdict | undefined> {
  const byHand = job.confidential ? undefined : judging.judges.stronger();
  const asked = byHand && (await recall(job, byHand, judging, ASKED_BY_HAND));
  if (asked) return asked;
  const verdict = await recall(job, firstJudge(job, judging), judging);
  const stronger = verdict && strongerJudge(job, verdict, judging);
  return stronger ? recall(job, stronger, judging) : verdict;
}

/** Sends one claim to the stronger judge, whatever the first said. `recallJob` gives this answer from then on. */
export async function askByHand(job: Job, stronger: RemoteJudge, judging: Judging): Promise<Verdict> {
  const verdict = await ask(job, stronger, judging);
  await judging.store.set(judging.store.keyOf(asSeenBy(stronger, job), stronger, ASKED_BY_HAND), stronger, verdict);
  return verdict;
}

/** One judge's verdict, from the store if it is there. The caller has the user's consent. */
export async function ask(job: Job, judge: Judge, { judges, store, signal }: Judging): Promise<Verdict> {
  const seen = asSeenBy(judge, job);
  const key = store.keyOf(seen, judge);
  const assess = async (): Promise<Verdict> => {
    const known = await store.get(key, judge);
    if (known) return known;
    signal?.throwIfAborted();
    const { assertion, sources, thresholds, citedPages } = seen;
    const retriever = judges.retrieverFor(judge);
    const verdict = await assessClaim(assertion, sources, { judge, retriever, thresholds, citedPages, signal });
    await store.set(key, judge, verdict);
    return verdict;
  };
  return judge.remote ? assess() : judges.inTurn(assess);
}

export function uncheckedVerdict(cause: string, reasons: string[]): Verdict {
  const nothing = { supported: null, contradicted: null, evidence: [], corrections: [], misquotes: [] };
  return { ...nothing, status: 'unchecked', judge: 'none', reasons, cause };
}

function asSeenBy(judge: Judge, job: Job): Job {
  return judge.remote && job.confidentialContext ? { ...job, assertion: { text: job.assertion.text } } : job;
}

function firstJudge(job: Job, { judges }: Judging): Judge | RemoteJudge {
  return (job.confidential ? undefined : judges.first()) ?? judges.local;
}

function strongerJudge(job: Job, { status, failure }: Verdict, judging: Judging): RemoteJudge | undefined {
  const open = status === 'escalate' || failure === 'unknown-language' || failure === 'too-long';
  return open && judging.escalateAutomatically && !job.confidential ? judging.judges.stronger() : undefined;
}

async function askFirst(job: Job, judge: Judge | RemoteJudge, judging: Judging): Promise<Verdict> {
  if (!('paid' in judge)) return ask(job, judge, judging);
  if (judge.paid && !judging.mayPay) {
    return uncheckedVerdict('awaits-save', [
      `The judge ${judge.name} may cost money, so it is asked when you save or run a check.`,
    ]);
  }
  return ask(job, (await judging.judges.consented(judge)) ? judge : judging.judges.local, judging);
}

async function mayAsk(judge: RemoteJudge, { judges, mayPay }: Judging): Promise<boolean> {
  return (mayPay || !judge.paid) && judges.consented(judge);
}

function recall(job: Job, judge: Judge, { store }: Judging, note?: string): Promise<Verdict | undefined> {
  return store.get(store.keyOf(asSeenBy(judge, job), judge, note), judge);
}
