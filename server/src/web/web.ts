import pLimit from 'p-limit';
import type { Clock, Files } from '../ports';
import type { Extractor } from '../sources/extract/extractor';
import type { Reading } from '../sources/resolution';
import type { CitedWork, FetchResult, Web, WebFetchOptions, WebProblem } from './api';
import { createClient, DEFAULT_LIMITS, type Limits } from './client';
import { startFetchRun } from './fetch-run';
import { withoutArchiveBanner } from './lookup/wayback';
import type { Network } from './network';
import { createPacer } from './pacer';
import { fetchPage, type PageFetcher } from './page';
import { fetchProblems, registryProblems } from './problems';
import { failureReading, readingOf, snapshotReading } from './reading';
import type { WebRecord } from './record';
import { createRecordStore, recordPath } from './record-store';
import type { Services } from './services';
import { canonicalTarget, identifiersOf } from './targets';

export interface WebOptions {
  files: Files;
  clock: Clock;
  extractor: Extractor;
  network: Network;
  services: Services;
  limits?: Partial<Limits>;
}

const WORKS_AT_ONCE = 6;

export function createWeb({ files, clock, extractor, network, services, limits }: WebOptions): Web {
  const records = createRecordStore(files);
  const pacer = createPacer(clock);
  const readings = new WeakMap<WebRecord, Reading>();

  function pageFetcher({ allowedHosts, signal }: Pick<WebFetchOptions, 'allowedHosts' | 'signal'>): PageFetcher {
    const get = createClient({ network, clock, pacer, limits: { ...DEFAULT_LIMITS, ...limits }, allowedHosts, signal });
    return { get, extractor, clock };
  }

  /** Empty for a work that was never tried, so that it sorts first. */
  async function lastTried(project: string, { targets: [target] }: CitedWork): Promise<string> {
    return (target && (await records.load(project, canonicalTarget(target))).record?.lastFetch?.at) ?? '';
  }

  return {
    async read(project, written) {
      const target = canonicalTarget(written);
      const stored = await records.load(project, target);
      const reading =
        (stored.record && readings.get(stored.record)) ?? readingOf(target, recordPath(project, target), stored);
      if (stored.record) readings.set(stored.record, reading);
      return reading;
    },

    async problemsOf(project, work) {
      const problems: WebProblem[] = [];
      let pageDoi: string | undefined;
      for (const target of work.targets) {
        const { record } = await records.load(project, canonicalTarget(target));
        if (record) problems.push(...fetchProblems(target, record));
        pageDoi ??= record?.snapshot?.doi;
        if (record?.snapshot && !record.snapshot.abstractOnly) break;
      }
      for (const id of identifiersOf(work, pageDoi)) {
        const registration = (await records.load(project, id)).record?.registration;
        if (registration) problems.push(...registryProblems(id, registration, work.entry));
      }
      return problems;
    },

    recordPaths(project, work) {
      const targets = [...work.targets.map(canonicalTarget), ...identifiersOf(work)];
      return [...new Set(targets.map((target) => recordPath(project, target)))];
    },

    async fetch(project, works, options) {
      const { allowedHosts, lookup, onFetched } = options;
      const fetchWork = startFetchRun({ ...pageFetcher(options), services, project, records, allowedHosts, lookup });
      // The longest untried go first, so that runs which meet the cap on one host get through its pages in turn.
      const queue = await Promise.all(works.map(async (work) => ({ work, tried: await lastTried(project, work) })));
      queue.sort((a, b) => a.tried.localeCompare(b.tried));
      const results = new Map<CitedWork, FetchResult>();
      const inTurn = pLimit(WORKS_AT_ONCE);
      const fetchAndTell = async (work: CitedWork): Promise<void> => {
        const result = await fetchWork(work);
        if (!result) return;
        results.set(work, result);
        onFetched?.(result);
      };
      await Promise.all(queue.map(({ work }) => inTurn(fetchAndTell, work)));
      return works.flatMap((work) => results.get(work) ?? []);
    },

    async preview(url, options) {
      const attempt = await fetchPage(withoutArchiveBanner(url), pageFetcher(options));
      if (attempt.ok) return snapshotReading(attempt.snapshot);
      return failureReading({ kind: 'url', url }, { ...attempt, at: clock.now().toISOString() });
    },
  };
}
