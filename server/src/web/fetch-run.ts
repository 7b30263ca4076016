import type { WebTarget } from '../sources/resolution';
import type { CitedWork, FetchResult } from './api';
import { isAllowedHost } from './hosts';
import { lookUpArxiv } from './lookup/arxiv';
import { lookUpDoi } from './lookup/doi';
import type { Answer, Lookups, Work } from './lookup/service-request';
import { findArchivedCopy, withoutArchiveBanner } from './lookup/wayback';
import { failure, fetchPage, type Attempt, type FailedAttempt, type PageFetcher } from './page';
import { registryProblems } from './problems';
import { describeFailure, newerRecordMessage } from './reading';
import { dayOf, type LastFetch, type Snapshot, type WebRecord } from './record';
import { recordPath, type RecordStore } from './record-store';
import { fetchScholarlyText } from './scholarly-text';
import { PUBLIC_SERVICES } from './services';
import { canonicalTarget, identifiersOf, nameOf, type Identifier } from './targets';

export interface FetchRunOptions extends PageFetcher, Lookups {
  project: string;
  records: RecordStore;
  allowedHosts: readonly string[];
  lookup: boolean;
}

interface Outcome extends Omit<FetchResult, 'key'> {
  snapshot?: Snapshot;
}

/** A record could not be stored. The message is fit for the user. */
class NotSaved extends Error {}

/** Gives the function that fetches and looks up one work. Within a run, nothing is asked for twice. */
export function startFetchRun(run: FetchRunOptions): (work: CitedWork) => Promise<FetchResult | undefined> {
  const { project, records, clock } = run;
  const lookUps = new Map<string, Promise<Answer<Work>>>();
  const fetches = new Map<string, Promise<Outcome>>();

  async function update(target: WebTarget, change: Partial<WebRecord>): Promise<void> {
    const path = recordPath(project, target);
    const { state, record } = await records.load(project, target);
    if (state === 'newer') throw new NotSaved(newerRecordMessage(path));
    await records.save(project, target, { ...record, ...change }).catch((error: unknown) => {
      const code = error instanceof Error && 'code' in error ? ` (${String(error.code)})` : '';
      throw new NotSaved(
        `${path} could not be written${code}. Check the folder's permissions, and that the disk has room.`,
      );
    });
  }

  function lookUp(id: Identifier): Promise<Answer<Work>> {
    return once(lookUps, id, async () => {
      const answer = await askRegistry(id, run);
      if (answer.state === 'failed') return answer;
      const work: Work = answer.state === 'found' ? answer.value : { titles: [], years: [], notices: [] };
      await update(id, { registration: { ...work, at: clock.now().toISOString(), exists: answer.state === 'found' } });
      return answer;
    });
  }

  async function attempt(written: WebTarget, target: WebTarget, mayLookUp: boolean): Promise<Attempt> {
    if (target.kind === 'url') return fetchPage(withoutArchiveBanner(target.url), run);
    if (!mayLookUp) {
      if (target.kind === 'arxiv' && written.kind === 'url') return fetchPage(written.url, run);
      const why = run.lookup ? 'a confidential source is not looked up' : 'look-ups are switched off';
      return { ...failure('failed', `${why}. Attach a copy of the paper.`), noReply: 'postponed' };
    }
    const answer = await lookUp(target);
    if (answer.state === 'found') return fetchScholarlyText(target, answer.value, run);
    return failure(
      'failed',
      answer.state === 'failed' ? answer.reason : 'it does not exist. Check it against the work itself.',
    );
  }

  function mayAskArchive(url: string, { outcome, noReply }: FailedAttempt): boolean {
    if (outcome !== 'dead' && noReply !== 'unreachable') return false;
    // The addresses of an intranet are no business of a public archive's.
    return run.services.wayback !== PUBLIC_SERVICES.wayback || !isAllowedHost(new URL(url), run.allowedHosts);
  }

  function fetchTarget(written: WebTarget, mayLookUp: boolean): Promise<Outcome> {
    const target = canonicalTarget(written);
    return once(fetches, target, async () => {
      const before = (await records.load(project, target)).record;
      const old = before?.snapshot;
      const result = await attempt(written, target, mayLookUp);
      const at = clock.now().toISOString();
      const name = nameOf(target);
      if (result.ok && (!result.snapshot.abstractOnly || !old || old.abstractOnly)) {
        const { snapshot } = result;
        await update(target, { snapshot, lastFetch: { at, outcome: 'saved' } });
        const changed = old?.hash !== snapshot.hash || old.abstractOnly !== snapshot.abstractOnly;
        return { target: name, ok: true, changed, snapshot, message: describeSaved(snapshot, old) };
      }

      const failed = result.ok ? failure('blocked', 'only its abstract can be had now.') : result;
      const lastFetch: LastFetch = { at, outcome: failed.outcome, reason: failed.reason };
      if (target.kind === 'url' && mayLookUp && mayAskArchive(target.url, failed)) {
        lastFetch.archived = await findArchivedCopy(target.url, old?.retrieved ?? at, run);
      }
      if (failed.outcome === 'dead') lastFetch.archived ??= before?.lastFetch?.archived;
      if (failed.noReply !== 'postponed') await update(target, { lastFetch });
      const kept = old ? `The snapshot of ${dayOf(old.retrieved)} is kept, but ` : '';
      return { target: name, ok: false, changed: false, message: kept + describeFailure(target, lastFetch) };
    });
  }

  async function fetchText(work: CitedWork, mayLookUp: boolean): Promise<Outcome | undefined> {
    let best: Outcome | undefined;
    for (const target of work.targets) {
      const outcome = await fetchTarget(target, mayLookUp);
      if (outcome.ok && !outcome.snapshot?.abstractOnly) return outcome;
      if (!best || (outcome.ok && !best.ok)) best = outcome;
    }
    return best;
  }

  async function checkRegistry(id: Identifier, work: CitedWork): Promise<Outcome> {
    const answer = await lookUp(id);
    const result = { target: nameOf(id), ok: answer.state === 'found', changed: false };
    if (answer.state === 'failed')
      return { ...result, message: `${nameOf(id)} could not be looked up: ${answer.reason}` };
    const registration = (await records.load(project, id)).record?.registration;
    const problems = registration ? registryProblems(id, registration, work.entry) : [];
    return { ...result, message: problems.map(({ message }) => message).join(' ') };
  }

  async function fetchWork(work: CitedWork): Promise<Omit<FetchResult, 'key'> | undefined> {
    const mayLookUp = run.lookup && !work.entry?.confidential;
    const text = await fetchText(work, mayLookUp);
    const identifiers = mayLookUp ? identifiersOf(work, text?.snapshot?.doi) : [];
    const checks = await Promise.all(identifiers.map((id) => checkRegistry(id, work)));
    // The failure to fetch an identifier has already given the look-up's cause.
    const outcomes = text
      ? [text, ...checks.filter(({ ok, target }) => ok || text.ok || target !== text.target)]
      : checks;
    const [first] = outcomes;
    if (!first) return undefined;
    const message = outcomes.flatMap((outcome) => outcome.message || []).join(' ');
    const ok = outcomes.every((outcome) => outcome.ok);
    return {
      target: first.target,
      ok,
      changed: first.changed,
      message: message || 'It exists, and no retraction is on record.',
    };
  }

  return async (work) => {
    try {
      const result = await fetchWork(work);
      return result && { key: work.key, ...result };
    } catch (error) {
      if (!(error instanceof NotSaved)) throw error;
      const target = nameOf(canonicalTarget(work.targets[0] ?? identifiersOf(work)[0]!));
      return { key: work.key, target, ok: false, changed: false, message: error.message };
    }
  };
}

function once<T>(started: Map<string, Promise<T>>, target: WebTarget, start: () => Promise<T>): Promise<T> {
  const work = started.get(nameOf(target)) ?? start();
  started.set(nameOf(target), work);
  return work;
}

async function askRegistry(id: Identifier, lookups: Lookups): Promise<Answer<Work>> {
  if (id.kind === 'doi') return lookUpDoi(id.doi, lookups);
  const preprint = await lookUpArxiv(id.id, lookups);
  if (preprint.state !== 'found' || !preprint.value.publishedDoi) return preprint;
  // A journal's retraction leaves no mark on the preprint.
  const published = await lookUpDoi(preprint.value.publishedDoi, lookups);
  if (published.state === 'failed') return published;
  if (published.state === 'found') preprint.value.notices.push(...published.value.notices);
  return preprint;
}

function describeSaved(snapshot: Snapshot, old: Snapshot | undefined): string {
  const what = `${snapshot.abstractOnly ? 'only the abstract of ' : ''}${snapshot.title ? `“${snapshot.title}”` : 'the text'}`;
  if (!old) return `Saved ${what}.`;
  return `Saved ${what}, which ${old.hash === snapshot.hash ? 'is unchanged' : 'has changed'} since ${dayOf(old.retrieved)}.`;
}
