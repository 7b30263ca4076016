import type { Source } from '../../sources/source';
import type { Replacement } from '../../text/span';
import type { FigureCheck } from '../comparison';
import type { Fit } from '../pairing';
import type { TimeMatch } from '../periods';
import type { Reading } from '../reading/fact';
import type { Trend } from '../reading/trends';
import type { Statement, Statements } from '../statement';

/** A claim, and all that its figures are checked against. */
export interface Case {
  text: string;
  claim: Reading;
  statements: Statements;
  sources: Source[];
}

export interface Check extends FigureCheck {
  /** The statement that agrees with the figure beyond doubt, if one does. */
  proof?: Statement;
  restatement?: Replacement;
  /** The direction that the source gives with the very figure that agrees. */
  statedTrend?: Trend;
}

/** A statement, weighed against one figure of the claim. */
export interface Candidate<Stated extends Statement> {
  stated: Stated;
  fit: Fit;
  time: TimeMatch;
}

const CLEAR_MARGIN = 0.15;
const KINDS: Fit['kind'][] = ['same', 'covers', 'related', 'other'];

/** Best first. Among equals, the passage that was ranked higher stays ahead. */
export function byFit(a: Candidate<Statement>, b: Candidate<Statement>): number {
  return (
    KINDS.indexOf(a.fit.kind) - KINDS.indexOf(b.fit.kind) ||
    Number(a.time !== 'same') - Number(b.time !== 'same') ||
    b.fit.score - a.fit.score
  );
}

/** Whether the first is clearly the better pairing. */
export function isBetter(a: Candidate<Statement>, b: Candidate<Statement>): boolean {
  return (
    (isSure(a) && !isSure(b)) ||
    (a.fit.kind === 'same' && b.fit.kind !== 'same' && a.time === 'same') ||
    (a.fit.score > b.fit.score + CLEAR_MARGIN && !isSure(b))
  );
}

export function isSure({ fit, time }: Candidate<Statement>): boolean {
  return time === 'same' && (fit.kind === 'same' || fit.kind === 'covers');
}
