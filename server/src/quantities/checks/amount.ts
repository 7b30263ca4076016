import { shiftSpan, sliceSpan } from '../../text/span';
import { agreement, type Agreement } from '../agreement';
import { correctAmount, correctLink, restateAmount } from '../edits';
import { isMoney, PERCENT, POINTS } from '../grammar/units';
import { holdsAmount } from '../holdings';
import { fitOf } from '../pairing';
import { describePeriod, leastSure, matchStart, matchTime, type TimeMatch } from '../periods';
import type { AmountFact } from '../reading/fact';
import type { StatedAmount } from '../statement';
import { byFit, isSure, type Candidate, type Case, type Check } from './check';

interface Weighed extends Candidate<StatedAmount> {
  /** Undefined if the units do not convert. */
  agreement: Agreement | undefined;
  /** Both are levels or both are changes, and both are stated as firmly. */
  isComparable: boolean;
}

/** A source can imply a count as small as this by naming each one. */
const LARGEST_LISTED = 10;
const LEAST_RIVAL_SCORE = 0.4;

/** Pairs one amount of the claim with the source's figure for the same thing and time, and compares the two. */
export function checkAmount(claim: AmountFact, context: Case): Check {
  const all = context.statements.amounts.map((stated) => weigh(claim, stated)).sort(byFit);
  const paired = all.filter(
    ({ isComparable, time, fit }) => isComparable && time !== 'different' && fit.kind !== 'other',
  );
  const agreeing = paired.filter(
    (candidate) => candidate.agreement === 'agrees' && (!isIndirect(candidate) || isSure(candidate)),
  );
  const opposing = paired.filter((candidate) => candidate.agreement === 'differs' && !isIndirect(candidate));
  const isHeld = holds(claim, all, context);

  const conflict = opposing.find((candidate) => isSure(candidate) && outweighs(claim, candidate, paired, isHeld));
  if (conflict) return { ...against(claim, conflict.stated, context), span: claim.figure.span, state: 'conflicts' };
  const [best] = agreeing;
  if (best && !opposing.some((other) => byFit(other, best) < 0 && other.fit.score > best.fit.score)) {
    return agreed(claim, best, opposing, context);
  }
  const mixUp = best && isSure(best) ? undefined : findMixUp(claim, all, context);
  if (mixUp) return mixUp;

  const near = paired.find((candidate) => candidate.agreement === 'near' && !isIndirect(candidate));
  if (near && (isSure(near) || (!isHeld && !opposing.some((other) => byFit(other, near) < 0)))) {
    const { reason, evidence, correction } = against(claim, near.stated, context);
    return {
      span: claim.figure.span,
      state: 'absent',
      borderline: true,
      reason: `${reason} That is close, but not the same.`,
      evidence,
      correction,
    };
  }
  const rival = opposing.find(({ fit, time }) => fit.score >= LEAST_RIVAL_SCORE && (time === 'same' || !isHeld));
  return {
    ...unpaired(claim, all, isHeld || (mayGoUnsaid(claim) && !rival), context),
    rival: rival && against(claim, rival.stated, context),
  };
}

function weigh(claim: AmountFact, stated: StatedAmount): Weighed {
  const isChange = claim.role === 'change';
  return {
    stated,
    fit: fitOf(claim.subject, stated),
    time: leastSure(matchTime(claim, stated), isChange ? matchStart(claim, stated) : matchEnds(claim, stated)),
    agreement: agreement(claim.figure, stated.measure, stated.derivation?.doubt),
    isComparable: isChange === (stated.role === 'change') && claim.subject.stance === stated.subject.stance,
  };
}

/** Where no date tells them apart, "from 3" is not "to 3". */
function matchEnds(claim: AmountFact, stated: StatedAmount): TimeMatch {
  if (claim.time || claim.role === stated.role || stated.role === 'change') return 'same';
  const isMoving = claim.role === 'baseline' ? stated.fact?.trend : claim.trend;
  return isMoving ? 'different' : 'unsure';
}

/** Such a figure is one of many that could be computed, so it can bear a claim out but not refute it. */
function isIndirect({ stated, fit }: Weighed): boolean {
  const kind = stated.derivation?.kind;
  if (kind === 'sum' || kind === 'complement') return fit.kind !== 'same';
  return kind === 'comparison' || kind === 'level';
}

/** Whether a sure pairing that differs stands against all that the source says in the claim's favour. */
function outweighs(claim: AmountFact, against: Weighed, paired: Weighed[], isHeld: boolean): boolean {
  const source = against.stated.evidence[0]?.source;
  const favouring = paired.filter(
    (other) => other.agreement === 'agrees' || (other.agreement === 'near' && !isIndirect(other)),
  );
  const [here, elsewhere] = [true, false].map((isHere) =>
    favouring.filter(({ stated }) => (stated.evidence[0]?.source === source) === isHere),
  );
  if (claim.subject.stance.includes('denied') || against.stated.sentenceStance === 'retracted') return false;
  if (here?.some((other) => isSure(other) || (!other.fit.isContrasted && !isIndirect(other) && other.time === 'same')))
    return false;
  if (elsewhere?.some(isSure) && !(claim.time && against.fit.kind === 'same')) return false;
  const isPlain =
    !claim.isCrowded && !against.stated.fact?.isCrowded && claim.isWhole === (against.stated.fact?.isWhole ?? false);
  if (against.fit.kind === 'same') return isPlain || !isHeld;
  // The source says more than the claim, so it must be the only figure that the claim can mean.
  const alike = paired.filter((other) => isSure(other) && other.stated.fact && other.agreement);
  return (
    isPlain &&
    !isHeld &&
    alike.every(
      ({ stated }) =>
        stated.measure.value === against.stated.measure.value ||
        (stated.evidence[0] === against.stated.evidence[0] && !against.stated.fact),
    )
  );
}

function agreed(claim: AmountFact, best: Weighed, opposing: Weighed[], { text }: Case): Check {
  const { stated } = best;
  const isContested = opposing.some(
    (other) =>
      isSure(other) && other.fit.kind === 'same' && !(claim.role === 'change' && !other.stated.fact && stated.fact),
  );
  const dropsBound =
    stated.measure.bound !== 'exact' && stated.measure.bound !== 'about' && claim.figure.bound === 'exact';
  const isPlain = !claim.isCrowded && !stated.fact?.isCrowded && claim.isWhole === (stated.fact?.isWhole ?? false);
  const isProof =
    best.time === 'same' && isPlain && !isContested && !dropsBound && stated.derivation?.kind !== 'complement';
  const written = sliceSpan(text, claim.figure.span);
  return {
    span: claim.figure.span,
    state: 'agrees',
    reason:
      written.toLowerCase() === stated.shown.toLowerCase()
        ? undefined
        : `${sourceSays(stated)}, which bears out “${written}”.`,
    evidence: stated.evidence,
    proof: isProof ? stated : undefined,
    restatement: restateAmount(text, claim, stated),
  };
}

/** The right number, but with "by" for "to", per cent for points, or the wrong currency. */
function findMixUp(claim: AmountFact, all: Weighed[], context: Case): Check | undefined {
  const { figure } = claim;
  for (const candidate of all.filter(
    (other) => isSure(other) && other.stated.subject.stance === claim.subject.stance,
  )) {
    const { stated } = candidate;
    const { unit } = stated.measure;
    const isSameNumber =
      agreement(figure, { ...stated.measure, unit: figure.unit, alternative: undefined }) === 'agrees' &&
      figure.bound !== 'over' &&
      figure.bound !== 'under';
    const check = { ...against(claim, stated, context), span: figure.span, state: 'conflicts' as const };
    const areShares = [unit, figure.unit].every(
      ({ dimension }) => dimension === PERCENT.dimension || dimension === POINTS.dimension,
    );
    if (
      candidate.isComparable &&
      !candidate.agreement &&
      stated.fact &&
      isSameNumber &&
      (areShares || (isMoney(unit) && isMoney(figure.unit)))
    )
      return check;
    const isOtherRole = claim.role !== stated.role && claim.role !== 'baseline' && stated.role !== 'baseline';
    const areLinked = [claim, stated.fact].every(
      (fact) => fact?.trend && fact.trend.span.end <= fact.figure.span.start,
    );
    if (isOtherRole && areLinked && candidate.agreement === 'agrees' && isSameNumber) {
      const [theirs, ours] = claim.role === 'change' ? ['to', 'by'] : ['by', 'to'];
      const reason = `The source says ${theirs} ${stated.shown}, the draft ${ours} ${sliceSpan(context.text, figure.span)}.`;
      return { ...check, reason, correction: correctLink(context.text, claim) };
    }
  }
  return undefined;
}

/** Whether the source holds or implies the figure, other than for another time. */
function holds(claim: AmountFact, all: Weighed[], { sources }: Case): boolean {
  const isOpen = !['exact', 'about', 'nearly', 'just-over'].includes(claim.figure.bound);
  const bearing = all.filter(({ agreement: result, stated, fit }) => {
    if (result !== 'agrees' || stated.fact) return result === 'agrees' && (!isOpen || fit.kind !== 'other');
    return (
      fit.kind !== 'other' &&
      (stated.role === 'change' || claim.role !== 'change') &&
      (!isOpen || fit.kind !== 'related')
    );
  });
  if (bearing.some((candidate) => !isForOtherTime(candidate))) return true;
  const excluded = bearing.flatMap(({ stated: { fact, evidence } }) =>
    fact && evidence[0] ? [{ ...evidence[0], ...shiftSpan(fact.figure.span, evidence[0].start) }] : [],
  );
  return sources.some((source) => holdsAmount(source, claim.figure, excluded));
}

function isForOtherTime({ time, fit }: Weighed): boolean {
  return time === 'different' && fit.kind !== 'other';
}

/** A source can bear these out with no figure at all. */
function mayGoUnsaid({ figure }: AmountFact): boolean {
  const isSmall = figure.unit.dimension === 'count' && figure.value <= LARGEST_LISTED && figure.step === 1;
  return figure.form === 'vague' || figure.form === 'ordinal' || isSmall;
}

function unpaired(claim: AmountFact, all: Weighed[], isHeld: boolean, { text }: Case): Check {
  const { span } = claim.figure;
  const bearing = all.find(
    (candidate) =>
      candidate.agreement === 'agrees' && candidate.fit.kind !== 'other' && isForOtherTime(candidate) !== isHeld,
  );
  const evidence = bearing?.stated.evidence ?? [];
  if (isHeld)
    return {
      span,
      state: 'unpaired',
      evidence,
      reason: bearing?.stated.derivation && `${sourceSays(bearing.stated)}.`,
    };
  const written = sliceSpan(text, span);
  if (!bearing) return { span, state: 'absent', evidence, reason: `The source does not give the figure “${written}”.` };
  const theirs = bearing.stated.time ? describePeriod(bearing.stated.time) : 'an earlier time';
  const ours = claim.time ? `, not for ${describePeriod(claim.time)}` : '';
  return { span, state: 'absent', evidence, reason: `The source gives ${bearing.stated.shown} for ${theirs}${ours}.` };
}

function against(claim: AmountFact, stated: StatedAmount, { text }: Case): Required<Check>['rival'] {
  const when = claim.time && stated.time && stated.fact ? ` for ${describePeriod(stated.time)}` : '';
  const reason = `${sourceSays(stated)}${when}${stated.fact ? ', the draft' : '; the draft says'} ${sliceSpan(text, claim.figure.span)}.`;
  return { reason, evidence: stated.evidence, correction: correctAmount(text, claim, stated) };
}

function sourceSays({ shown, derivation }: StatedAmount): string {
  return `The source ${derivation ? (shown.startsWith('from') ? 'goes' : 'gives') : 'says'} ${shown}`;
}
