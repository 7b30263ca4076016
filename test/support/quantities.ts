import { createRetriever } from '../../server/src/evidence/retriever';
import { compareQuantities } from '../../server/src/quantities/compare';
import type { Comparison } from '../../server/src/quantities/comparison';
import type { Source } from '../../server/src/sources/source';
import { sha256 } from '../../server/src/text/hash';

const retriever = createRetriever({});

export function sourceOf(text: string, rest: Partial<Source> = {}): Source {
  return { key: '1', text, hash: sha256(text), ...rest };
}

/** Compares a claim with the passages that keywords find, as the product does with no model. */
export async function compare(claim: string, source: string | Source): Promise<Comparison> {
  const read = typeof source === 'string' ? sourceOf(source) : source;
  return compareQuantities(claim, await retriever.rank(claim, read), [read]);
}

/** `settled` and `conflict` decide a claim, `blocked` keeps it from green, and `open` leaves it to a judge. */
export function rulingOf({ outcome, settled, figures }: Comparison) {
  if (outcome === 'conflict') return 'conflict';
  if (settled) return 'settled';
  return figures.some(({ state }) => state === 'absent') ? 'blocked' : 'open';
}
