import { sliceSpan } from '../../text/span';
import { agreement, type Agreement } from '../agreement';
import { correctAmount } from '../edits';
import { fitOf } from '../pairing';
import { describePeriod, leastSure, matchStart, matchTime, type TimeMatch } from '../periods';
import type { AmountFact } from '../reading/fact';
import type { StatedAmount } from '../statement';
import type { Candidate, Case, Check } from './check';

/** An amount of the source, weighed against one of the claim. */
export interface Weighed extends Candidate<StatedAmount> {
  /** Undefined if the units do not convert. */
  agreement: Agreement | undefined;
  /** Both are levels or both are changes, and both are stated as firmly. */
  isComparable: boolean;
}

export function weigh(claim: AmountFact, stated: StatedAmount): Weighed {
  const isChange = claim.role === 'change';
  return {
    stated,
    fit: fitOf(claim.subject, stated),
    time: leastSure(matchTime(claim, stated), isChange ? matchStart(claim, stated) : matchEnds(claim, stated)),
    agreement: agreement(claim.figure, stated.measure, stated.derivation?.error),
    isComparable: isChange === (stated.role === 'change') && claim.subject.stance === stated.subject.stance,
  };
}

/** Where no date tells them apart, "from 3" is not "to 3". */
function matchEnds(claim: AmountFact, stated: StatedAmount): TimeMatch {
  if (!claim.time && stated.derivation?.kind === 'sum' && stated.time?.endYear) return 'unsure';
  if (claim.time || claim.role === stated.role || stated.role === 'change') return 'same';
  const isMoving = claim.role === 'baseline' ? stated.fact?.trend : claim.trend;
  return isMoving ? 'different' : 'unsure';
}

/** Such a figure is one of many that could be computed, so it can bear a claim out but not refute it. */
export function isIndirect({ stated, fit }: Weighed): boolean {
  const kind = stated.derivation?.kind;
  if (kind === 'sum' || kind === 'complement') return fit.kind !== 'same';
  return kind === 'comparison' || kind === 'level';
}

/** "More than 300" and "most" are true of many numbers. */
export function isOpen({ figure }: AmountFact): boolean {
  return !['exact', 'about', 'nearly', 'just-over'].includes(figure.bound);
}

export function against(claim: AmountFact, stated: StatedAmount, { text }: Case): Required<Check>['rival'] {
  const when = claim.time && stated.time && stated.fact ? ` for ${describePeriod(stated.time)}` : '';
  const reason = `${sourceSays(stated)}${when}${stated.fact ? ', the draft' : '; the draft says'} ${sliceSpan(text, claim.figure.span)}.`;
  return { reason, evidence: stated.evidence, correction: correctAmount(text, claim, stated) };
}

export function sourceSays({ shown, derivation }: StatedAmount): string {
  return `The source ${derivation ? (shown.startsWith('from') ? 'goes' : 'gives') : 'says'} ${shown}`;
}

/** The rest of a share can bear out a claim about the others, but not one in the very words of the share. */
export function isMerelyLeftOver({ stated, fit }: Pick<Weighed, 'stated' | 'fit'>): boolean {
  return stated.derivation?.kind === 'complement' && !fit.lacksWords && fit.kind !== 'same' && fit.kind !== 'covers';
}
