import type { Reading, SourceFailure, WebTarget } from '../sources/resolution';
import { dayOf, type LastFetch, type Snapshot } from './record';
import type { StoredRecord } from './record-store';
import { nameOf } from './targets';

const OUTCOMES: Record<Exclude<LastFetch['outcome'], 'saved'>, { cause: SourceFailure['cause']; verdict: string }> = {
  dead: { cause: 'dead-link', verdict: 'is a dead link' },
  blocked: { cause: 'blocked', verdict: 'is blocked, not dead' },
  unreadable: { cause: 'unreadable', verdict: 'could not be read' },
  failed: { cause: 'fetch-failed', verdict: 'could not be fetched' },
};

/** What a check gets from a record. A snapshot outlives the fetches that fail after it. */
export function readingOf(target: WebTarget, path: string, { state, record }: StoredRecord): Reading {
  if (record?.snapshot) return snapshotReading(record.snapshot);
  if (record?.lastFetch && record.lastFetch.outcome !== 'saved') return failureReading(target, record.lastFetch);
  if (state === 'newer') return { ok: false, cause: 'unreadable', message: newerRecordMessage(path), target };
  if (state === 'damaged') {
    const message = `The snapshot of ${nameOf(target)} is damaged, or was edited by hand (${path}). Restore it, or fetch it again.`;
    return { ok: false, cause: 'fetch-failed', message, target };
  }
  const message = `${nameOf(target)} was never fetched. Fetch it (citeproof fetch) to save a snapshot.`;
  return { ok: false, cause: 'never-fetched', message, target };
}

export function snapshotReading({ doi: _doi, preprint: _preprint, ...content }: Snapshot): Reading {
  return { ok: true, content };
}

export function failureReading(target: WebTarget, lastFetch: LastFetch): SourceFailure {
  const { cause } = OUTCOMES[lastFetch.outcome === 'saved' ? 'failed' : lastFetch.outcome];
  return { ok: false, cause, message: describeFailure(target, lastFetch), target };
}

export function describeFailure(target: WebTarget, { at, outcome, reason, archived }: LastFetch): string {
  const { verdict } = OUTCOMES[outcome === 'saved' ? 'failed' : outcome];
  const copy = archived ? ` The Wayback Machine has a copy from ${archived.date}: ${archived.url}` : '';
  return `${nameOf(target)} ${verdict} (tried ${dayOf(at)})${reason ? `: ${reason}` : '.'}${copy}`;
}

export function newerRecordMessage(path: string): string {
  return `${path} was written by a newer version of Citeproof. Update Citeproof to use it.`;
}
