import type { Status } from './verdict';

/** All that decides whether a claim may be published. */
export interface Standing {
  status: Status;
  pending: boolean;
  ignored: boolean;
  signOff?: { decision: 'accept' | 'reject'; lapsed?: string };
}

/** How a claim gets through, or what holds it back. */
export type Outcome = 'pending' | 'matched' | 'signed' | 'ignored' | 'rejected' | 'open';

/** A person has the last word, so a rejection holds even where the writer adds an ignore comment. */
export function outcomeOf(claim: Standing, greensNeedSignOff: boolean): Outcome {
  if (claim.pending) return 'pending';
  if (claim.signOff && !claim.signOff.lapsed) return claim.signOff.decision === 'accept' ? 'signed' : 'rejected';
  if (claim.ignored) return 'ignored';
  return claim.status === 'supported' && !greensNeedSignOff ? 'matched' : 'open';
}

export function blocksPublishing(outcome: Outcome): boolean {
  return outcome === 'pending' || outcome === 'rejected' || outcome === 'open';
}

export function isPublishable(counts: { pending: number; blockingClaims: number; blockingFindings: number }): boolean {
  return counts.pending === 0 && counts.blockingClaims === 0 && counts.blockingFindings === 0;
}
