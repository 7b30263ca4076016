import { findAmongSources } from '../assist/find-among-sources';
import type { Assertion } from '../draft/claim';
import type { Entry } from '../sources/entry';
import type { Source } from '../sources/source';
import type { Verdict } from '../verdict/verdict';
import { ask, type Judging } from './judging';
import type { Loaded } from './loaded';
import type { Parts } from './parts';
import type { Surroundings } from './surroundings';

/** A menu cannot wait for a library of PDFs. Those still being read join in the next time. */
const MENU = { maxFiles: 50, waitMs: 1500 };
const SEARCH = { maxFiles: 500, waitMs: 600_000 };

/** The project's sources, but for `except`, that the local judge finds to support the assertion. It uses no network. */
export async function findInProject(
  parts: Parts,
  loaded: Loaded,
  wanted: { assertion: Assertion; except: readonly (string | undefined)[]; effort: 'menu' | 'search' },
  judging: Judging,
): Promise<{ source: Source; verdict: Verdict }[]> {
  const { maxFiles, waitMs } = wanted.effort === 'menu' ? MENU : SEARCH;
  const { surroundings } = loaded;
  const cited = new Set(loaded.claims.flatMap(({ basis }) => basis.cited.map(({ entry }) => entry)));
  const entries = surroundings.catalogue.entries.filter(({ key }) => !wanted.except.includes(key));
  const atHand = entries.filter((entry) => entry.text || cited.has(entry));
  const onDisk = entries.filter((entry) => !entry.text && !cited.has(entry));
  const sources = await readEntries(surroundings, atHand);
  if (onDisk.length <= maxFiles || wanted.effort === 'search') {
    sources.push(...(await readWithin(parts, surroundings, onDisk.slice(0, maxFiles), waitMs, judging.signal)));
  }

  const { local } = parts.judges;
  return findAmongSources(wanted.assertion, sources, {
    rank: (text, source) => parts.judges.retrieverFor(local).rank(text, source, judging.signal),
    assess: (assertion, judged) =>
      ask({ assertion, sources: judged, thresholds: surroundings.thresholds }, local, judging),
  });
}

/** The texts of those that have one, less any work that is known to be retracted. */
export async function readEntries(surroundings: Surroundings, entries: readonly Entry[]): Promise<Source[]> {
  const cited = await Promise.all(
    entries.map(({ key }) => surroundings.cite({ key, targets: [{ kind: 'key', key }] }, true)),
  );
  return cited.flatMap(({ resolution, webProblems }) =>
    resolution?.ok && !webProblems.some(({ code }) => code === 'retracted') ? resolution.source : [],
  );
}

async function readWithin(
  { host }: Parts,
  surroundings: Surroundings,
  entries: Entry[],
  waitMs: number,
  signal: AbortSignal | undefined,
): Promise<Source[]> {
  const read: Source[][] = entries.map(() => []);
  const done = new AbortController();
  const reading = Promise.all(
    entries.map(async (entry, index) => (read[index] = await readEntries(surroundings, [entry]))),
  );
  const waiting = host.clock.sleep(waitMs, signal ? AbortSignal.any([signal, done.signal]) : done.signal);
  await Promise.race([reading, waiting]).finally(() => done.abort());
  return read.flat();
}
