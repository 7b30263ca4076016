import { areConvertible, PERCENT, RATIO } from './grammar/units';
import type { Measure } from './quantity';

/** `near` is too close to call wrong and too far to call right. */
export type Agreement = 'agrees' | 'near' | 'differs';

interface Interval {
  low: number;
  high: number;
}

/** What a wording surely covers, and what a generous reader might let it cover. */
export interface Reach {
  sure: Interval;
  generous: Interval;
}

const LEAST_SHARE_OF_PEAK = 0.8;

/** Whether the source's figure bears out the claim's. Undefined if their units do not convert. */
export function agreement(claimed: Measure, stated: Measure, error = 0): Agreement | undefined {
  const pair = inOneUnit(claimed, stated);
  if (!pair) return undefined;
  const [claim, source] = pair;
  const isComputed = error > 0 || !Number.isInteger(Math.log10(claim.unit.factor / stated.unit.factor));
  const slack = claim.unit.factor === stated.unit.factor ? 0 : Math.max(claim.unit.slack ?? 0, stated.unit.slack ?? 0);
  const { sure, generous } = reachOf(claim, isComputed);
  const isCoarser =
    source.form === 'fraction'
      ? claim.form !== 'fraction'
      : isComputed || claim.step < source.step || roundStep(claim) < roundStep(source);
  const said = saidBy(source, isCoarser);
  if (claim.isPeak && said.sure.high < claim.value * LEAST_SHARE_OF_PEAK) return source.isPeak ? 'differs' : 'near';
  if (isRange(claim) && isRange(source)) return agreementOfEnds(claim, source);
  const isSameWording =
    claim.value === source.value && claim.high === source.high && implies(source.bound, claim.bound);
  if (
    isSameWording ||
    (said.sure.low >= sure.low && said.sure.high <= sure.high && !isTooPrecise(claim, source, isComputed))
  )
    return 'agrees';
  const margin = error + slack * Math.abs(source.value);
  return said.generous.low - margin <= generous.high && said.generous.high + margin >= generous.low
    ? 'near'
    : 'differs';
}

function isRange({ bound, form }: Measure): boolean {
  return bound === 'range' && form !== 'vague';
}

/** A wider range holds the source's, but is not the one that it gives. */
function agreementOfEnds(claim: Measure, source: Measure): Agreement {
  const end = (range: Measure, value = range.value): Measure => ({ ...range, value, high: undefined, bound: 'exact' });
  const ends = [agreement(end(claim), end(source)), agreement(end(claim, claim.high), end(source, source.high))];
  return ends.includes('differs') ? 'differs' : ends.includes('near') ? 'near' : 'agrees';
}

/** The claim's figure, and the source's put into the claim's unit, in whichever readings of the two convert. */
export function inOneUnit(claimed: Measure, stated: Measure): [claim: Measure, source: Measure] | undefined {
  for (const claim of readingsOf(claimed)) {
    const source = readingsOf(stated).find(({ unit }) => areConvertible(unit, claim.unit));
    if (!source) continue;
    const ratio = source.unit.factor / claim.unit.factor;
    const shift = ((source.unit.offset ?? 0) - (claim.unit.offset ?? 0)) / claim.unit.factor;
    const convert = (value: number): number => Number((value * ratio + shift).toPrecision(12));
    const high = source.high === undefined ? undefined : convert(source.high);
    return [claim, { ...source, value: convert(source.value), high, step: source.step * ratio, unit: claim.unit }];
  }
  return undefined;
}

/** The values that would make a claim true. A figure that was computed or converted has to be rounded to be said. */
export function reachOf(claim: Measure, isComputed = false): Reach {
  const { value, high = value } = claim;
  const size = Math.abs(value);
  const tiny = Math.max(size, 1e-6) * 1e-9;
  const around = (sure: number, generous: number): Reach => ({
    sure: { low: value - sure - tiny, high: high + sure + tiny },
    generous: { low: value - Math.max(sure, generous), high: high + Math.max(sure, generous) },
  });
  const [exact, exactAtMost] = roundingOf(claim, isComputed);
  const [about, aboutAtMost] = approximationOf(claim, exact);
  // "More than 300" is false of 300, but 4.1 million may well be more than 4.1 million.
  const edge =
    claim.scale > 1 ||
    claim.form === 'fraction' ||
    (roundStep(claim) > claim.step && claim.unit.dimension !== PERCENT.dimension)
      ? 0
      : 2 * tiny;
  const between = (low: number, top: number, generousLow: number, generousTop: number): Reach => ({
    sure: { low, high: top },
    generous: { low: generousLow, high: generousTop },
  });
  switch (claim.bound) {
    case 'exact':
      return around(exact, exactAtMost);
    case 'about':
      return around(about, aboutAtMost);
    case 'range':
      return claim.form === 'vague'
        ? between(value, high, value * 0.7, high * 1.5)
        : around(claim.step / 2, claim.step / 2);
    case 'nearly':
      return between(
        value - Math.max(about, Math.min(size * 0.1, aboutAtMost)),
        value - tiny,
        value - aboutAtMost,
        value + size * 0.005,
      );
    case 'just-over':
      return between(value + tiny, value + about, value - tiny, value + aboutAtMost);
    case 'over':
      return between(value + tiny, Infinity, value + edge, Infinity);
    case 'at-least':
      return between(value - tiny, Infinity, value - tiny, Infinity);
    case 'under':
      return between(-Infinity, value - tiny, -Infinity, value - edge);
    case 'at-most':
      return between(-Infinity, value + tiny, -Infinity, value + tiny);
  }
}

/** How far a plain figure may be from the truth: surely, and at most. */
function roundingOf(claim: Measure, isComputed: boolean): [number, number] {
  const size = Math.abs(claim.value);
  if (claim.form === 'fraction') return [Math.min(2, size * 0.08), Math.min(4.5, size * 0.2)];
  if (claim.unit.dimension === RATIO.dimension && (claim.form === 'multiple' || claim.step === 1))
    return [size * 0.06, size * 0.15];
  // "4 million" is 4.4 million rounded, but "1 million" misleads for 1.4 million.
  const half = claim.step / 2;
  const written = claim.scale > 1 || isComputed ? Math.min(half, size * 0.125) : half;
  // Zeros at the end may be digits or may be rounding. The longer the number, the likelier they are rounding.
  const zeros = roundStep(claim) / 2;
  const share = isComputed || size >= 1000 ? 0.05 : size >= 100 ? 0.01 : 0;
  return [Math.max(written, Math.min(zeros, size * share)), Math.max(half, Math.min(zeros, size * 0.1))];
}

function approximationOf(claim: Measure, exact: number): [number, number] {
  const size = Math.abs(claim.value);
  const rounded = Math.min(roundStep(claim) / 2, size * 0.12);
  if (claim.form === 'fraction') return [Math.min(4, size * 0.15), Math.min(7.5, size * 0.25)];
  if (claim.unit.dimension === PERCENT.dimension) {
    return [
      Math.max(exact, Math.min(Math.max(rounded, size * 0.05), 3.5)),
      Math.max(claim.step, Math.min(size * 0.2, 6)),
    ];
  }
  return [Math.max(exact, rounded, size * (claim.unit.dimension === RATIO.dimension ? 0.1 : 0.04)), size * 0.18];
}

/** What a source's figure puts the value at. A writer who says "over 4,700" means short of 4,800. */
function saidBy(source: Measure, isCoarser: boolean): Reach {
  const { value, high = value } = source;
  const size = Math.abs(value);
  const tiny = Math.max(size, 1e-6) * 2e-9;
  const next = source.form === 'fraction' ? 8 : roundStep(source);
  const rounding = Math.max(source.step / 2, size >= 1000 ? Math.min(roundStep(source) / 2, size * 0.02) : 0) - tiny;
  const isWholeCount = source.unit.dimension === 'count' && source.step === 1 && size < 1000;
  const blur = !isCoarser || isWholeCount ? 0 : source.form === 'fraction' ? roundingOf(source, false)[0] : rounding;
  const [, loose] = approximationOf(source, 0);
  const reach = (low: number, top: number, below: number, above: number): Reach => ({
    sure: { low, high: top },
    generous: { low: low - below, high: top + above },
  });
  if (source.form === 'vague') return reachOf(source);
  switch (source.bound) {
    case 'exact':
    case 'range':
      return reach(value, high, blur, blur);
    case 'about':
      return reach(value, value, Math.max(blur, loose / 2), Math.max(blur, loose / 2));
    case 'nearly':
      return reach(value - tiny, value - tiny, loose, 0);
    case 'just-over':
      return reach(value + tiny, value + tiny, 0, loose);
    case 'over':
      return reach(value + tiny, value + next - tiny, 0, Math.max(next, size * 0.1));
    case 'at-least':
      return reach(value, value + next - tiny, 0, Math.max(next, size * 0.25));
    case 'under':
      return reach(value - next + tiny, value - tiny, Infinity, 0);
    case 'at-most':
      return reach(-Infinity, value, 0, 0);
  }
}

/** "More than 4,700" does not give 4,750. */
function isTooPrecise(claim: Measure, source: Measure, isComputed: boolean): boolean {
  const isLoose = source.bound === 'over' || source.bound === 'at-least' || source.bound === 'under';
  return claim.bound === 'exact' && !isComputed && isLoose;
}

/** A figure with the first wording may be reported with the second. */
function implies(stated: Measure['bound'], claimed: Measure['bound']): boolean {
  if (stated === claimed) return true;
  if (claimed === 'exact' || claimed === 'about') return stated !== 'at-most' && stated !== 'under';
  return (claimed === 'nearly' && stated === 'about') || (claimed === 'at-least' && stated === 'over');
}

/** The place value of the last digit that is not a zero. */
function roundStep({ value, step }: Measure): number {
  let round = step;
  while (step >= 1 && value !== 0 && Math.abs(value) % (round * 10) === 0) round *= 10;
  return round;
}

function readingsOf(measure: Measure): Measure[] {
  if (!measure.alternative) return [measure];
  return [measure, { ...measure, ...measure.alternative }];
}
