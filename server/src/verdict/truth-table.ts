import type { Status, Thresholds } from './verdict';

/** The first matching row wins. */
export function statusOf(scores: { supported: number; contradicted: number }, { accept, reject }: Thresholds): Status {
  if (scores.contradicted >= accept) return 'contradicted';
  if (scores.supported >= accept) return 'supported';
  return scores.supported < reject && scores.contradicted < reject ? 'unsupported' : 'escalate';
}
