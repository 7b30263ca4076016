import { distance } from 'fastest-levenshtein';
import type { Entry } from './entry';

const MOST_OFFERED = 3;

/** The keys that a writer may have meant, nearest first. */
export function nearestKeys(unknown: string, entries: readonly Pick<Entry, 'key'>[]): string[] {
  const wanted = unknown.toLowerCase();
  const tolerance = Math.max(wanted.length < 4 ? 1 : 2, Math.floor(wanted.length / 3));
  const scored: { key: string; score: number }[] = [];
  for (const { key } of entries) {
    const score = remoteness(wanted, key.toLowerCase(), tolerance);
    if (score <= tolerance) scored.push({ key, score });
  }
  return scored
    .sort((a, b) => a.score - b.score)
    .slice(0, MOST_OFFERED)
    .map(({ key }) => key);
}

function remoteness(wanted: string, key: string, tolerance: number): number {
  const isCutShort = Math.min(wanted.length, key.length) >= 3 && (key.startsWith(wanted) || wanted.startsWith(key));
  if (Math.abs(key.length - wanted.length) > tolerance) return isCutShort ? tolerance : Infinity;
  const edits = distance(wanted, key);
  if (!/^\d+$/.test(wanted)) return edits < wanted.length ? edits : Infinity;
  // Every digit is one edit from every other, so the nearer number comes first.
  return /^\d+$/.test(key) ? edits - 1 / (1 + Math.abs(Number(key) - Number(wanted))) : Infinity;
}
