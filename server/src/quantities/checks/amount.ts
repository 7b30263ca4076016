import { sliceSpan } from '../../text/span';
import { agreement } from '../agreement';
import { correctLink, restateAmount } from '../edits';
import { isMoney, PERCENT, POINTS } from '../grammar/units';
import { isHearsay } from '../pairing';
import type { AmountFact } from '../reading/fact';
import { isBetter, isSure, type Case, type Check } from './check';
import { isHeldOrImplied, mayGoUnsaid, unpaired } from './unpaired';
import { against, isFarInside, isIndirect, isOpen, sourceSays, weighAll, type Weighed } from './weighing';

const LEAST_SCORE_AGAINST_HELD = 0.6;
const LEAST_RIVAL_SCORE = 0.4;
const PAST =
  /(?<!\b(?:be|is|are) )\b(?:was|were|rose|risen|fell|fallen|grew|grown|(?:reach|increas|decreas|dropp|totall?)ed)\b/i;

/** Pairs one amount of the claim with the source's figure for the same thing and time, and compares the two. */
export function checkAmount(claim: AmountFact, context: Case): Check {
  const all = weighAll(claim, context.statements.amounts);
  const paired = pairable(claim, all);
  const agreeing = paired.filter(
    (other) =>
      other.agreement === 'agrees' &&
      (!isIndirect(other) || isSurelyDerived(other)) &&
      !(isFarInside(claim, other) && other.fit.countsOther),
  );
  const opposing = paired.filter(
    (other) => other.agreement === 'differs' && !isIndirect(other) && !other.fit.countsOther,
  );
  const isHeld = isHeldOrImplied(claim, all, context);

  const conflict = opposing.find((candidate) => isSure(candidate) && outweighs(claim, candidate, paired, isHeld));
  if (conflict)
    return (
      findMixUp(claim, all, context) ?? {
        ...against(claim, conflict.stated, context),
        span: claim.figure.span,
        state: 'conflicts',
      }
    );
  // The same number is itself a sign of the same thing. A limit, which many numbers meet, is not.
  const beats = (other: Weighed, candidate: Weighed): boolean =>
    isBetter(other, candidate) ||
    (isOpen(claim) && !isBetter(candidate, other) && other.distance < candidate.distance) ||
    (isFarInside(claim, candidate) && !isFarInside(claim, other) && !isSure(candidate));
  const unbeaten = agreeing.filter((candidate) => !opposing.some((other) => beats(other, candidate)));
  const best = nearestOfBest(unbeaten);
  const mixUp = best && isSure(best) ? undefined : findMixUp(claim, all, context);
  if (mixUp) return mixUp;
  if (best) return agreed(claim, best, opposing, context);

  const foreseen = findForeseen(claim, all, context);
  if (foreseen) return foreseen;

  const near = paired.find((other) => other.agreement === 'near' && !isIndirect(other) && !other.fit.countsOther);
  if (near && (isSure(near) || (!isHeld && !opposing.some((other) => isBetter(other, near))))) {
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
  const holders = all.filter(
    (other) =>
      other.agreement === 'agrees' &&
      other.time !== 'different' &&
      !other.fit.countsOther &&
      !other.isOfAnother &&
      other.stated.derivation?.kind !== 'complement' &&
      (other.stated.fact || other.fit.kind !== 'other'),
  );
  const rivals = opposing.filter(
    (other) =>
      other.stated.derivation?.kind !== 'sum' &&
      !(isHeld && other.stated.fact?.isCrowded) &&
      other.fit.score >= (isHeld ? LEAST_SCORE_AGAINST_HELD : LEAST_RIVAL_SCORE) &&
      (!isHeld || (other.time === 'same' && !isContestable(claim, other))) &&
      holders.every((holder) => beats(other, holder) && (holder.fit.lacksWords || isFarInside(claim, holder))),
  );
  const rival = nearestOfBest(rivals);
  return {
    ...unpaired(claim, all, isHeld || (mayGoUnsaid(claim) && !rival), context),
    rival: rival && against(claim, rival.stated, context),
  };
}

/** Those that may be for the same thing and time. What the source says outright leaves no room for a side calculation. */
function pairable(claim: AmountFact, all: Weighed[]): Weighed[] {
  const paired = all.filter(
    ({ isComparable, time, fit }) => isComparable && time !== 'different' && fit.kind !== 'other',
  );
  const isSaid = paired.some(
    (other) => other.agreement && !isIndirect(other) && isSure(other) && other.fit.kind === 'same',
  );
  const meetsLimitByChance = ({ stated }: Weighed): boolean =>
    isOpen(claim) && claim.role !== 'change' && ['gap', 'comparison'].includes(stated.derivation?.kind ?? '');
  return paired.filter((other) => !isIndirect(other) || !(isSaid || meetsLimitByChance(other)));
}

/** Of those that fit as well as the first, the one nearest in value. */
function nearestOfBest(candidates: Weighed[]): Weighed | undefined {
  const [first] = candidates;
  const equals = candidates.filter(
    (other) =>
      first && !isBetter(first, other) && other.time === first.time && (other.stated.fact || !first.stated.fact),
  );
  return equals.toSorted((a, b) => a.distance - b.distance)[0];
}

/** Whether a sure pairing that differs stands against all that the source says in the claim's favour. */
function outweighs(claim: AmountFact, against: Weighed, paired: Weighed[], isHeld: boolean): boolean {
  if (claim.subject.stance.includes('denied') || against.stated.doubt === 'retracted') return false;
  if (isHeld && isContestable(claim, against)) return false;
  const favouring = paired.filter(
    (other) =>
      other.agreement === 'agrees' || (other.agreement === 'near' && !isIndirect(other) && !isBetter(against, other)),
  );
  if (
    favouring.some(
      (other) =>
        (isIndirect(other) ? isSurelyDerived(other) : isSure(other)) ||
        (!other.fit.lacksWords &&
          !other.fit.countsOther &&
          !isIndirect(other) &&
          (other.time === 'same' || against.stated.derivation?.kind === 'sum')),
    )
  )
    return false;
  const isPlain = !claim.isCrowded && !against.stated.fact?.isCrowded;
  if (against.fit.kind === 'same')
    return (isPlain && claim.isWhole === (against.stated.fact?.isWhole ?? false)) || !isHeld;
  // The source says more than the claim, so it must be the only figure that the claim can mean.
  const alike = paired.filter((other) => isSure(other) && other.stated.fact && other.agreement);
  return (
    isPlain &&
    !isHeld &&
    alike.every(({ stated }) => !against.stated.fact || stated.measure.value === against.stated.measure.value)
  );
}

/** One party's figure, or that of one year when the claim names none, leaves room for another. */
function isContestable(claim: AmountFact, { stated }: Weighed): boolean {
  return isHearsay(stated.subject) || (!claim.time && claim.role === 'level' && stated.time?.year !== undefined);
}

function isSurelyDerived(candidate: Weighed): boolean {
  return isSure(candidate) && (candidate.fit.kind === 'same' || candidate.stated.derivation?.kind === 'sum');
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
  const lacksUnit = stated.fact !== undefined && stated.fact.figure.unit.dimension !== stated.measure.unit.dimension;
  const isProof =
    best.time === 'same' &&
    isPlain &&
    !lacksUnit &&
    !isContested &&
    !dropsBound &&
    stated.derivation?.kind !== 'complement';
  const written = sliceSpan(text, claim.figure.span);
  const { value, bound, unit } = claim.figure;
  const isSameFigure =
    stated.fact &&
    stated.measure.value === value &&
    stated.measure.bound === bound &&
    stated.measure.unit.factor === unit.factor;
  return {
    span: claim.figure.span,
    state: 'agrees',
    reason: isSameFigure ? undefined : `${sourceSays(stated)}, which bears out “${written}”.`,
    evidence: stated.evidence,
    proof: isProof ? stated : undefined,
    statedTrend: isOpen(claim) ? undefined : stated.fact?.trend,
    restatement: restateAmount(text, claim, stated),
  };
}

/** "Fares rose 10%" where the source says only that they will. */
function findForeseen(claim: AmountFact, all: Weighed[], { text }: Case): Check | undefined {
  if (claim.subject.stance !== '' || !PAST.test(text)) return undefined;
  const [holder, ...others] = all.filter((other) => other.agreement === 'agrees' && other.stated.fact);
  if (!holder || others.length > 0 || holder.fit.kind !== 'same' || !/forecast|aim/.test(holder.stated.subject.stance))
    return undefined;
  const { shown, evidence } = holder.stated;
  const reason = `The source gives ${shown} as a forecast or an aim, not as what happened.`;
  return { span: claim.figure.span, state: 'absent', reason, evidence };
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
      !isOpen(claim);
    if (!isSameNumber) continue;
    const check = { ...against(claim, stated, context), span: figure.span, state: 'conflicts' as const };
    const areShares = [unit, figure.unit].every(
      ({ dimension }) => dimension === PERCENT.dimension || dimension === POINTS.dimension,
    );
    if (
      candidate.isComparable &&
      !candidate.agreement &&
      (stated.fact || stated.derivation?.kind === 'change') &&
      (areShares || (isMoney(unit) && isMoney(figure.unit)))
    )
      return check;
    const isOtherRole = claim.role !== stated.role && claim.role !== 'baseline' && stated.role !== 'baseline';
    const areLinked = [claim, stated.fact].every(
      (fact) => fact?.trend && fact.trend.span.end <= fact.figure.span.start,
    );
    if (isOtherRole && areLinked && candidate.agreement === 'agrees') {
      const [theirs, ours] = claim.role === 'change' ? ['to', 'by'] : ['by', 'to'];
      const reason = `The source says ${theirs} ${stated.shown}, the draft ${ours} ${sliceSpan(context.text, figure.span)}.`;
      return { ...check, reason, correction: correctLink(context.text, claim) };
    }
  }
  return undefined;
}
