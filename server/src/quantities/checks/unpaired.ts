import type { Passage } from '../../evidence/passage';
import { shiftSpan, sliceSpan } from '../../text/span';
import { agreement } from '../agreement';
import { RATIO, YEARS } from '../grammar/units';
import { holdsAmount } from '../holdings';
import { describePeriod } from '../periods';
import type { AmountFact, Subject } from '../reading/fact';
import type { StatedAmount } from '../statement';
import type { Case, Check } from './check';
import { isFarInside, isMerelyLeftOver, isOpen, sourceSays, type Weighed } from './weighing';

/** A source can imply a count as small as this by naming each one. */
const LARGEST_LISTED = 10;

/** The check of an amount that has no sure counterpart. */
export function unpaired(claim: AmountFact, all: Weighed[], isHeld: boolean, { text }: Case): Check {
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
  const misplaced = all.find(({ isOfAnother, stated }) => isOfAnother && stated.fact)?.stated;
  if (misplaced && !bearing)
    return {
      span,
      state: 'absent',
      evidence: misplaced.evidence,
      reason: `The source gives ${misplaced.shown} for something else.`,
    };
  if (!bearing) return { span, state: 'absent', evidence, reason: `The source does not give the figure “${written}”.` };
  const theirs = bearing.stated.time ? describePeriod(bearing.stated.time) : 'an earlier time';
  const ours = claim.time ? `, not for ${describePeriod(claim.time)}` : '';
  return { span, state: 'absent', evidence, reason: `The source gives ${bearing.stated.shown} for ${theirs}${ours}.` };
}

/** Whether the source holds or implies the figure, other than for another time. */
export function isHeldOrImplied(claim: AmountFact, all: Weighed[], context: Case): boolean {
  const isOfOther = (other: Weighed): boolean =>
    other.isOfAnother === true || isForOtherTime(other) || (isFarInside(claim, other) && other.fit.countsOther);
  const isBorne = all.some((candidate) => {
    const { stated, fit } = candidate;
    if (candidate.agreement !== 'agrees' || isOfOther(candidate)) return false;
    if (stated.fact) return true;
    if (isMerelyLeftOver(claim, candidate)) return false;
    if ((stated.role === 'change') !== (claim.role === 'change') && (claim.role === 'change' || isOpen(claim)))
      return false;
    // Of the many figures that could be computed, some meet any limit, and a few hit any value by chance.
    if (isFarInside(claim, candidate))
      return fit.kind !== 'other' && (fit.kind !== 'related' || claim.figure.unit.dimension === RATIO.dimension);
    return (
      fit.kind !== 'other' ||
      (stated.derivation?.kind === 'change' && claim.role === 'change') ||
      stated.derivation?.kind === 'share'
    );
  });
  if (isBorne || isOffByOther(claim, all) || isSpanOfDates(claim, context)) return true;
  const excluded = all.filter(isOfOther).flatMap(({ stated }) => placeOf(stated) ?? []);
  return context.sources.some((source) => holdsAmount(source, claim.figure, excluded));
}

function placeOf({ fact, text, evidence: [passage] }: StatedAmount): Passage | undefined {
  if (!fact || !passage) return undefined;
  return text === passage.text ? { ...passage, ...shiftSpan(fact.figure.span, passage.start) } : passage;
}

/** A source can bear these out with no figure at all. */
export function mayGoUnsaid({ figure, subject }: AmountFact): boolean {
  const isSmall = figure.unit.dimension === 'count' && figure.value <= LARGEST_LISTED && figure.step === 1;
  return figure.form === 'vague' || figure.form === 'ordinal' || isSmall || subject.stance.includes('denied');
}

function isForOtherTime({ time, fit }: Weighed): boolean {
  return time === 'different' && fit.kind !== 'other';
}

/** "The driver and four others" are five. */
function isOffByOther(claim: AmountFact, all: Weighed[]): boolean {
  const besides = ({ words }: Subject): number => Number(words.some(({ stem }) => stem === 'other'));
  return all.some(({ stated }) => {
    const more = besides(stated.subject) - besides(claim.subject);
    return (
      more !== 0 &&
      stated.fact &&
      claim.figure.unit.dimension === 'count' &&
      claim.figure.value === stated.measure.value + more
    );
  });
}

/** An age or a length of time may be the gap between two dates, or between one and the time of writing. */
function isSpanOfDates({ figure }: AmountFact, { statements, sources }: Case): boolean {
  if (figure.unit.dimension !== YEARS.dimension || figure.value * figure.unit.factor < YEARS.factor) return false;
  const named = statements.dates.flatMap(({ fact }) =>
    [fact.figure.period.year ?? [], fact.figure.period.endYear ?? []].flat(),
  );
  const written = sources.flatMap(({ date }) => /\d{4}/.exec(date ?? '')?.map(Number) ?? []);
  if (
    written.length === 0 &&
    statements.dates.some(({ evidence }) => /\bsince (?:the )?\d{4}/i.test(evidence[0]?.text ?? ''))
  )
    return true;
  const isGap = (value: number): boolean =>
    value > 0 &&
    agreement(figure, { value, unit: YEARS, step: 1, scale: 1, bound: 'exact', form: 'digits' }) === 'agrees';
  return named.some((start) =>
    [...named, ...written].some((end) => [-1, 0, 1].some((part) => end > start && isGap(end - start + part))),
  );
}
