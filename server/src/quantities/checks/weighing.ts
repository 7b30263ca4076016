import { sliceSpan } from '../../text/span';
import { agreement, inOneUnit, type Agreement } from '../agreement';
import { asRatio } from '../derived/derive';
import { correctAmount } from '../edits';
import { COUNT, isMoney, RATIO } from '../grammar/units';
import { areOneSubject, fitOf, singlesOut } from '../pairing';
import { compareInTime, describePeriod, leastSure, matchStart, matchTime, type TimeMatch } from '../periods';
import type { Measure } from '../quantity';
import type { AmountFact } from '../reading/fact';
import { directionOf, type StatedAmount } from '../statement';
import { inLowerCase } from '../wording';
import { byFit, isSure, type Candidate, type Case, type Check } from './check';

/** An amount of the source, weighed against one of the claim. */
export interface Weighed extends Candidate<StatedAmount> {
  /** Undefined if the units do not convert. */
  agreement: Agreement | undefined;
  /** Both are levels or both are changes, and both are stated as firmly. */
  isComparable: boolean;
  /** How far it is from the claim's figure, as the logarithm of their ratio. */
  distance: number;
  /** It would bear the claim out, but the source has another figure for what the claim speaks of. */
  isOfAnother?: boolean;
}

/** A writer sets a limit near the figure, so one that is further off than this may meet it by chance. */
const NEAR_LIMIT = 0.1;
const MOST_RIVALS = 12;

/** Each amount of the source against one of the claim, best first. */
export function weighAll(claim: AmountFact, amounts: StatedAmount[]): Weighed[] {
  const all = amounts.map((stated) => weigh(claim, stated, amounts)).sort(byFit);
  const rivals = all
    .filter(
      (other) =>
        other.agreement === 'differs' && other.isComparable && other.fit.kind !== 'other' && !isIndirect(other),
    )
    .slice(0, MOST_RIVALS);
  const isOfAnother = (holder: Weighed): boolean =>
    (holder.agreement === 'agrees' || holder.agreement === 'near') &&
    holder.time !== 'different' &&
    rivals.some(
      (rival) =>
        ((rival.time === 'same' || rival.time === holder.time) && singlesOut(rival, holder)) ||
        // The level that something rose to is not what it rose by.
        (claim.role === 'change' &&
          holder.stated.role !== 'change' &&
          isSure(rival) &&
          holder.fit.score === rival.fit.score &&
          !holder.stated.fact?.trend),
    );
  return all
    .map((other): Weighed =>
      isOfAnother(other) ? { ...other, isOfAnother: true, fit: { ...other.fit, kind: 'other' } } : other,
    )
    .sort(byFit);
}

function weigh(claim: AmountFact, given: StatedAmount, all: StatedAmount[]): Weighed {
  const stated = inUnitOf(claim, given);
  const isChange = claim.role === 'change';
  const [claimed, measure] = isChange ? asChanges(claim, stated) : [claim.figure, stated.measure];
  const [ours, theirs] = inOneUnit(claimed, measure) ?? [];
  return {
    stated: { ...stated, measure },
    fit: fitOf(claim.subject, stated),
    time: leastSure(matchTime(claim, stated), isChange ? matchStart(claim, stated) : matchEnds(claim, stated, all)),
    agreement: agreement(claimed, measure, stated.derivation?.error),
    isComparable: isChange === (stated.role === 'change') && claim.subject.stance === stated.subject.stance,
    distance: Math.abs(Math.log(Math.abs((ours?.value ?? 1) / (theirs?.value ?? 0)))),
  };
}

/** A change of 1°C is one of 1.8°F, growth of −2% is a fall of 2%, and a tenfold fall leaves a tenth. */
function asChanges(claim: AmountFact, stated: StatedAmount): [Measure, Measure] {
  const { figure } = claim;
  const { measure } = stated;
  if (figure.unit.dimension === RATIO.dimension && measure.unit.dimension === RATIO.dimension) {
    const ratio = asRatio(measure.value, stated.sign);
    return [figure, { ...measure, value: claim.trend?.sign === -1 && figure.value > 1 ? 1 / ratio : ratio }];
  }
  const isSigned = Math.min(figure.value, measure.value) < 0;
  // A direction in words is checked by itself.
  const isSameWay = (figure.value > 0 && claim.trend) || (directionOf(claim) ?? 1) === (stated.sign ?? 1);
  const value = isSigned ? Math.abs(measure.value) * Math.sign(figure.value) * (isSameWay ? 1 : -1) : measure.value;
  return [
    { ...figure, unit: { ...figure.unit, offset: 0 } },
    { ...measure, value, unit: { ...measure.unit, offset: 0 } },
  ];
}

/** A table's cell often has no unit. It takes the claim's, unless it may be in thousands or millions of that. */
function inUnitOf({ figure }: AmountFact, stated: StatedAmount): StatedAmount {
  if (!stated.fact?.isCell || stated.measure.unit !== COUNT || !isMoney(figure.unit)) return stated;
  const measure = { ...stated.measure, unit: { ...figure.unit, factor: 1 } };
  const mayBeScaled = [1e3, 1e6, 1e9].some(
    (factor) => agreement(figure, { ...measure, unit: { ...figure.unit, factor } }) !== 'differs',
  );
  return mayBeScaled ? stated : { ...stated, measure };
}

/** Where no date tells them apart, "from 3" is not "to 3". */
function matchEnds(claim: AmountFact, stated: StatedAmount, all: StatedAmount[]): TimeMatch {
  const isUndatedMove = !claim.time && !claim.precedes && !claim.since && (claim.role === 'baseline' || claim.trend);
  if (isUndatedMove && stated.role === 'level' && stated.fact && !stated.fact.trend && !stated.since) {
    const orders = all
      .filter((other) => other.fact && other.role === 'level' && areOneSubject(other.subject, stated.subject))
      .flatMap(({ time }) => (time && stated.time && compareInTime(stated.time, time)) ?? []);
    const [isFirst, isLast] = [orders.every((order) => order < 0), orders.every((order) => order > 0)];
    if (isFirst !== isLast) return isFirst === (claim.role === 'baseline') ? 'same' : 'different';
  }
  if (!claim.time && stated.derivation?.kind === 'sum' && stated.time?.endYear) return 'unsure';
  if (claim.time || claim.role === stated.role || stated.role === 'change') return 'same';
  const isMoving = claim.role === 'baseline' ? stated.fact?.trend : claim.trend;
  return isMoving ? 'different' : 'unsure';
}

/** Such a figure is one of many that could be computed, so it can bear a claim out but not refute it. */
export function isIndirect({ stated, fit }: Weighed): boolean {
  const kind = stated.derivation?.kind;
  if (kind === undefined || kind === 'change' || kind === 'share') return false;
  return kind === 'comparison' || fit.kind !== 'same';
}

/** "More than 300" and "most" are true of many numbers. */
export function isOpen({ figure }: AmountFact): boolean {
  return !['exact', 'about', 'nearly', 'just-over'].includes(figure.bound);
}

/** The claim sets a limit, and this figure is so far inside it that it need not be the one that was meant. */
export function isFarInside(claim: AmountFact, { distance }: Weighed): boolean {
  return isOpen(claim) && distance > NEAR_LIMIT;
}

export function against(claim: AmountFact, stated: StatedAmount, { text }: Case): Required<Check>['rival'] {
  const when = claim.time && stated.time && stated.fact ? ` for ${describePeriod(stated.time)}` : '';
  const written = inLowerCase(sliceSpan(text, claim.figure.span));
  // Unquoted, a word such as "most" would read as part of our own sentence.
  const drafted = /\d/.test(written) ? written : `“${written}”`;
  const reason = `${sourceSays(stated)}${when}${stated.fact ? ', the draft' : '; the draft says'} ${drafted}.`;
  return { reason, evidence: stated.evidence, correction: correctAmount(text, claim, stated) };
}

export function sourceSays({ shown, derivation }: StatedAmount): string {
  return `The source ${derivation ? (shown.startsWith('from') ? 'goes' : 'gives') : 'says'} ${inLowerCase(shown)}`;
}

/** The rest of a share bears out a claim that is surely about the others, or that has its very number in other words. */
export function isMerelyLeftOver({ figure }: AmountFact, { stated, fit }: Weighed): boolean {
  const isPrecise = figure.form !== 'fraction' && figure.bound === 'exact';
  const isAboutOthers = fit.kind === 'same' || fit.kind === 'covers' || (fit.lacksWords && isPrecise);
  return stated.derivation?.kind === 'complement' && !isAboutOthers;
}
