import type { Assess } from '../assist/checks';
import { findOnWeb } from '../assist/find-on-web';
import { rewriteToMatch } from '../assist/rewrite';
import { entryFix } from '../findings/source-fixes';
import { rewriteProse } from '../fixes/edit-prose';
import { editFix, type EditFix } from '../fixes/fix';
import type { RemoteJudge } from '../judges/remote/remote-judge';
import type { Source } from '../sources/source';
import type { FoundSource } from './api';
import { settle } from './basis';
import { judgingFor } from './check';
import { citeFix } from './claim-fixes';
import { askByHand, judgeJob, type Judging } from './judging';
import type { Item, Loaded } from './loaded';
import { findInProject } from './other-sources';
import type { Parts } from './parts';
import type { Report, ReportedClaim } from './report';
import { Reporter } from './reporter';
import { claimOf, isInDraft } from './subjects';
import { UserError } from './user-error';
import type { Job } from './verdict-store';

export async function askStrongerJudge(
  parts: Parts,
  report: Report,
  id: string,
  signal?: AbortSignal,
): Promise<ReportedClaim> {
  const { loaded, item } = claimOf(report, id);
  const job = jobOf(item);
  const judge = await readyFor(
    parts,
    item,
    parts.judges.stronger(),
    'No stronger judge is set. Choose one to escalate to.',
  );
  const verdict = await askByHand(job, judge, judgingFor(parts, loaded, { signal }));
  if (verdict.failure) throw new UserError(verdict.reasons[0] ?? `The judge ${judge.name} gave no answer.`);
  parts.sessions.outdate();
  const basis = { ...item.basis };
  settle(basis, verdict);
  return new Reporter(loaded, []).reportClaim({ ...item, basis });
}

export async function findSource(
  parts: Parts,
  report: Report,
  id: string,
  { web, signal }: { web: boolean; signal?: AbortSignal },
): Promise<FoundSource[]> {
  const { loaded, item } = claimOf(report, id);
  const judging = judgingFor(parts, loaded, { signal });
  const { assertion, cited } = item.basis;
  const except = cited.map(({ entry }) => entry?.key);
  const inProject = await findInProject(parts, loaded, { assertion, except, effort: 'search' }, judging);
  if (inProject.length === 0 && web) return searchWeb(parts, loaded, item, judging);
  return inProject.map(({ source, verdict }) => ({
    source: source.key,
    title: source.title,
    quote: verdict.evidence[0]?.quote ?? '',
    confidential: source.confidential,
    fix: isInDraft(item) ? citeFix(item, source) : undefined,
  }));
}

export async function rewrite(parts: Parts, report: Report, id: string, signal?: AbortSignal): Promise<EditFix> {
  const { loaded, item } = claimOf(report, id);
  if (!isInDraft(item)) throw new UserError('Only a claim in a draft can be rewritten.');
  const job = jobOf(item);
  const { judges } = parts;
  const writer = [judges.stronger(), judges.first()].find((one) => one?.rewrite);
  const judge = await readyFor(parts, item, writer, 'Rewriting needs a generative judge: chat or claude.');
  const judging = judgingFor(parts, loaded, { signal });
  const outcome = await rewriteToMatch(sendable(item), job.sources, {
    judge,
    rank: (text, source) => judges.retrieverFor(judge).rank(text, source, signal),
    // The same judges that will check it once it stands in the draft.
    assess: (assertion) => judgeJob({ ...job, assertion }, judging),
    signal,
  });
  if (!outcome.ok) throw new UserError(outcome.message);
  const { sentence } = outcome.rewrite ?? {};
  const fix =
    sentence &&
    editFix(`Rewrite as “${sentence}”`, 'rewrite', item.file, rewriteProse(item.file.draft, item.claim, sentence));
  if (!fix) throw new UserError('No rewording was found that the source supports.');
  return fix;
}

async function searchWeb(parts: Parts, loaded: Loaded, item: Item, judging: Judging): Promise<FoundSource[]> {
  const { signal } = judging;
  const judge = await readyFor(
    parts,
    item,
    parts.judges.named('claude'),
    'Searching the web needs the judge claude.',
    'search',
  );
  const { thresholds } = loaded.surroundings;
  const assess: Assess = (assertion, sources) => judgeJob({ assertion, sources, thresholds }, judging);
  const readPage = async (url: string): Promise<Source | undefined> => {
    const page = await parts.web.preview(url, { allowedHosts: parts.options.settings.allowedHosts, signal });
    return page.ok ? { ...page.content, key: url } : undefined;
  };
  const outcome = await findOnWeb(sendable(item), item.basis.sources, { judge, readPage, assess, signal });
  if (!outcome.ok) throw new UserError(outcome.message);
  return outcome.found.map(({ url, title, verdict }) => ({
    source: url,
    title,
    quote: verdict.evidence[0]?.quote ?? '',
    fix: citePageFix(loaded, item, { url, title }),
  }));
}

/** Adds the page to the sources file under a new key, and cites that. */
function citePageFix(
  { surroundings: { catalogue }, claims }: Loaded,
  item: Item,
  page: { url: string; title?: string },
): EditFix | undefined {
  if (!isInDraft(item)) return undefined;
  const taken = new Set([...catalogue.entries.map(({ key }) => key), ...claims.flatMap(({ basis }) => basis.cites)]);
  const isNumbered = item.basis.cites.every((key) => /^\d+$/.test(key));
  const stem = isNumbered ? '' : (/^(?:www\.)?([a-z][a-z\d]*)/.exec(new URL(page.url).hostname)?.[1] ?? 'web');
  let number = 1;
  while (taken.has(`${stem}${number}`)) number++;
  const key = `${stem}${number}`;
  const [cite, entry] = [citeFix(item, { key }), entryFix('', catalogue, key, page)];
  return (
    cite && entry && { title: `Cite ${page.title ?? page.url}`, kind: 'cite', edits: [...cite.edits, ...entry.edits] }
  );
}

/** The judge, once it is clear that this claim may be sent to it. */
async function readyFor(
  { options, judges }: Parts,
  { basis }: Item,
  judge: RemoteJudge | undefined,
  ifMissing: string,
  purpose?: 'search',
): Promise<RemoteJudge> {
  if (options.trusted === false)
    throw new UserError('In an untrusted workspace only the local judge runs. Trust it first.');
  if (basis.confidential)
    throw new UserError('This claim cites a confidential source, so it goes to no remote judge or search.');
  if (!judge) throw new UserError(ifMissing);
  const problem = await judge.problem();
  if (problem) throw new UserError(problem.message);
  await judges.tryAfresh();
  if (!(await judges.consented(judge, purpose))) throw new UserError('Nothing was sent.');
  return judge;
}

function jobOf({ basis }: Item): Job {
  if (!basis.job) throw new UserError(`This claim cannot be judged. ${basis.verdict?.reasons[0] ?? ''}`.trim());
  return basis.job;
}

/** Without the prose before it, unless that is known not to be confidential. */
function sendable({ basis: { assertion, job } }: Item): Job['assertion'] {
  return job && !job.confidentialContext ? assertion : { text: assertion.text };
}
