import type { JudgeFailure, Usage } from '../judges/judge';
import type { Replacement, Span } from '../text/span';

export const STATUSES = ['supported', 'contradicted', 'unsupported', 'escalate', 'unchecked'] as const;
export type Status = (typeof STATUSES)[number];

export interface Thresholds {
  /** At or above this, a probability counts as yes. */
  accept: number;
  /** Below this, it counts as no. */
  reject: number;
}

export const DEFAULT_THRESHOLDS: Thresholds = { accept: 0.7, reject: 0.3 };

/** `source.text.slice(start, end) === quote`. */
export interface Evidence extends Span {
  source: string;
  quote: string;
  /** The printed label. */
  page?: string;
  time?: string;
}

/** Plain data that depends only on the assertion, the sources, the judge and the thresholds, so it can be cached. */
export interface Verdict {
  status: Status;
  supported: number | null;
  contradicted: number | null;
  judge: string;
  reasons: string[];
  /** What earns the status, best first. For `unsupported`, the nearest passages. */
  evidence: Evidence[];
  /** Why it is `unchecked`. */
  cause?: string;
  /** Set when the judge gave no answer. Such a verdict is not cached. */
  failure?: JudgeFailure['kind'];
  /** Together they put in the source's figures and directions. They index the claim's text. */
  corrections: Replacement[];
  /** Near misses of a direct quote: each replacement restores the source's words, and indexes the claim's text. */
  misquotes: (Replacement & { evidence: Evidence })[];
  /** The source's own word of doubt ("may", "could"), where the claim is more certain than its source. */
  sourceHedge?: string;
  usage?: Usage;
}
