import type { Measure } from '../quantity';
import type { Derivation, StatedAmount, StatedTrend } from '../statement';

const UNROUNDED = 1e-9;

/** A figure that follows from `base`, with its subject, time and evidence. */
export function derive(
  base: StatedAmount,
  { value, unit }: Pick<Measure, 'value' | 'unit'>,
  derivation: Derivation,
  shown: string,
): StatedAmount {
  const measure: Measure = {
    value: Number(value.toPrecision(12)),
    unit,
    step: UNROUNDED,
    scale: 1,
    bound: 'exact',
    form: 'digits',
  };
  return {
    ...base,
    measure,
    fact: undefined,
    derivation: { ...derivation, error: Math.max(derivation.error, Number.MIN_VALUE) },
    shown,
  };
}

/** Sums can be done only with a single value, not with a limit or a range. */
export function isPoint({ measure, fact }: StatedAmount): boolean {
  return (
    ['exact', 'about', 'nearly', 'just-over'].includes(measure.bound) &&
    measure.form !== 'ordinal' &&
    !fact?.isQualifier
  );
}

/** How far rounding may have moved a figure. A plain count is taken as it stands. */
export function errorOf({ measure, derivation }: StatedAmount): number {
  if (derivation) return derivation.error;
  if (measure.bound !== 'exact' || measure.form === 'fraction') return Math.abs(measure.value) * 0.05;
  return measure.step === 1 && measure.unit.dimension !== 'percent' ? 0 : measure.step / 2;
}

export function signOf(difference: number): StatedTrend['sign'] {
  return difference > 0 ? 1 : difference < 0 ? -1 : 0;
}

/** What "fell tenfold" is left at a tenth. */
export function asRatio(times: number, sign: number | undefined): number {
  return sign === -1 && times > 1 ? 1 / times : times;
}
