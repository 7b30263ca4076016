import type { Cited } from '../sources/catalogue';
import type { FetchOptions, FetchReport } from './api';
import { settle } from './basis';
import { judgingFor } from './check';
import { judgeJob, recallJob } from './judging';
import { load } from './load';
import type { Item, Loaded } from './loaded';
import type { Parts } from './parts';
import type { ReportedClaim } from './report';
import { Reporter } from './reporter';
import { UserError } from './user-error';

export async function fetchSources(parts: Parts, path: string, options: FetchOptions = {}): Promise<FetchReport> {
  if (parts.options.trusted === false)
    throw new UserError('Nothing is fetched in an untrusted workspace. Trust it first.');
  const { sourcesFile, keys, onFetched, signal } = options;
  const before = await load(parts, path, { sourcesFile });
  const { surroundings } = before;
  // Until it is mended, nobody can tell which sources are confidential.
  const broken = surroundings.catalogue.problems.find(({ code }) => code === 'broken-sources');
  if (broken) throw new UserError(`${broken.file}: ${broken.message}`);
  if (before.silence === 'excluded') return { sources: [], changed: [] };

  const works = citationsOf(before)
    .filter(({ key }) => keys?.includes(key) ?? true)
    .map((citation) => surroundings.workOf(citation));
  const distinct = [...new Map(works.map((work) => [JSON.stringify([work.key, work.targets]), work])).values()];
  const { allowedHosts, lookup } = parts.options.settings;
  const sources = await parts.web
    .fetch(surroundings.project.folder, distinct, { allowedHosts, lookup, onFetched, signal })
    .finally(() => parts.sessions.outdate());
  return { sources, changed: await changedVerdicts(parts, before, await load(parts, path, { sourcesFile }), signal) };
}

function citationsOf({ claims, pointers }: Loaded): Cited[] {
  return [...claims, ...pointers].flatMap(({ claim, basis }): Cited[] => {
    if (!claim) return basis.cites.map((key) => ({ key, targets: [{ kind: 'key', key }] }));
    return claim.ignored ? [] : claim.citations;
  });
}

/** Only the claims whose sources had a text, and now have another, are judged. */
async function changedVerdicts(
  parts: Parts,
  before: Loaded,
  after: Loaded,
  signal?: AbortSignal,
): Promise<FetchReport['changed']> {
  const verdictIn = (loaded: Loaded): ((item: Item) => Promise<ReportedClaim>) => {
    const reporter = new Reporter(loaded, []);
    const judging = judgingFor(parts, loaded, { signal });
    return async (item) => {
      const { job } = item.basis;
      if (job) settle(item.basis, (await recallJob(job, judging)) ?? (await judgeJob(job, judging)));
      return reporter.reportClaim(item);
    };
  };
  const [verdictBefore, verdictAfter] = [verdictIn(before), verdictIn(after)];
  const earlier = new Map(before.claims.map((item) => [item.id, item]));
  const changed: FetchReport['changed'] = [];
  for (const item of after.claims) {
    const old = earlier.get(item.id);
    if (!old?.basis.sources.some(({ hash }) => !item.basis.sources.some((source) => source.hash === hash))) continue;
    const change = { before: await verdictBefore(old), after: await verdictAfter(item) };
    if (change.before.status !== change.after.status) changed.push(change);
  }
  return changed;
}
