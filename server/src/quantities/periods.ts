import { MONTHS } from './grammar/dates';
import type { DateMention, Period } from './quantity';
import type { Timing } from './reading/fact';

export type TimeMatch = 'same' | 'unsure' | 'different';

/** Whether a statement is for the time that the claim speaks of. */
export function matchTime(claim: Timing, stated: Timing): TimeMatch {
  if (!claim.time) return 'same';
  // A figure is not for the time that it is compared with.
  const other = stated.precedes ?? (stated.time ? undefined : stated.since);
  if (other?.fromThen === undefined && other && matchPeriods(claim.time, other) === 'same') return 'different';
  if (stated.time?.year !== undefined || claim.time.year === undefined)
    return stated.time ? matchPeriods(claim.time, stated.time) : 'unsure';
  const isRelative = 'precedes' in stated && stated.precedes !== undefined;
  if (isRelative || stated.time?.fromNow !== undefined || stated.time?.fromThen !== undefined) return 'unsure';
  if (stated.impliedYear !== claim.time.year) return 'unsure';
  return matchPeriods(claim.time, { ...stated.time, year: stated.impliedYear });
}

/** Whether two changes are measured from the same time. With none named, that is the period before. */
export function matchStart(claim: Timing, stated: Timing): TimeMatch {
  const isYearBefore = ({ since, time, impliedYear }: Timing): boolean =>
    !since ||
    since.fromThen === -1 ||
    (since.fromNow !== undefined && since.fromNow + 1 === time?.fromNow) ||
    (since.year !== undefined && since.year + 1 === (time?.year ?? impliedYear));
  if (claim.since && !claim.time && stated.isSuperseded) return 'unsure';
  if (claim.since && stated.since && claim.since.year !== undefined && stated.since.year !== undefined) {
    return matchPeriods(claim.since, stated.since);
  }
  if (!claim.since && claim.time && stated.spansSeveral) return 'unsure';
  if (!claim.since && (!claim.time || claim.time.month !== undefined)) return 'same';
  if (claim.since && stated.since && matchPeriods(claim.since, stated.since) === 'same') return 'same';
  return isYearBefore(claim) && isYearBefore(stated) ? 'same' : 'unsure';
}

export function leastSure(a: TimeMatch, b: TimeMatch): TimeMatch {
  return a === 'different' || b === 'different' ? 'different' : a === 'unsure' || b === 'unsure' ? 'unsure' : 'same';
}

/** A figure for March is not the figure for its year, so one period inside another is unsure. */
export function matchPeriods(a: Period, b: Period): TimeMatch {
  const fields: TimeMatch[] = [
    a.year === undefined && a.fromNow === undefined && a.fromThen === undefined ? 'same' : matchYears(a, b),
    matchRanges([a.month, a.endMonth], [b.month, b.endMonth]),
    a.day === undefined ? 'same' : matchRanges([a.day], [b.day]),
  ];
  return fields.reduce(leastSure);
}

/** Whether something that happened at `stated` happened at the time that the claim gives. */
export function matchEvent({ period, side }: DateMention, stated: Period): TimeMatch {
  const precision = Math.min(...[period, stated].map(({ month, day }) => (day ? 3 : month ? 2 : 1)));
  const hasYears = period.year !== undefined && stated.year !== undefined;
  if (!hasYears && (precision === 1 || side)) return 'unsure';
  const ends = ({ year = 0, endYear = year, month = 0, endMonth = month, day = 0 }: Period): number[] =>
    [
      [year, month],
      [endYear, endMonth],
    ].map(([y = 0, m = 0]) => (hasYears ? y * 1e4 : 0) + (precision > 1 ? m * 100 : 0) + (precision > 2 ? day : 0));
  const [[from = 0, to = 0], [start = 0, end = 0]] = [ends(period), ends(stated)];
  const isCoarser = (period.day && !stated.day) || (period.month && !stated.month) || (period.year && !stated.year);
  if (side) {
    if (side === 'before' ? end < from : start > to) return 'same';
    return (side === 'before' ? start < from : end > to) || (isCoarser && start === from) ? 'unsure' : 'different';
  }
  if (end < from || start > to) return 'different';
  return start >= from && end <= to && !isCoarser ? 'same' : 'unsure';
}

/** Negative if `a` is earlier, and undefined if that cannot be told. */
export function compareInTime(a: Period, b: Period): number | undefined {
  if (a.endYear !== b.endYear && (a.endYear === undefined || b.endYear === undefined)) return undefined;
  if (a.year !== undefined && b.year === undefined && b.fromNow === 0) return -1;
  if ((a.month === undefined) !== (b.month === undefined) || (a.endMonth === undefined) !== (b.endMonth === undefined))
    return undefined;
  const years =
    a.year !== undefined && b.year !== undefined
      ? a.year - b.year
      : (a.fromNow ?? Number.NaN) - (b.fromNow ?? Number.NaN);
  return years || (years === 0 ? (a.month ?? 0) - (b.month ?? 0) || (a.day ?? 0) - (b.day ?? 0) : 0) || undefined;
}

export function describePeriod({ year, endYear, month, endMonth, day, fromNow }: Period): string {
  const months = [month, endMonth].flatMap((number) => MONTHS[(number ?? 0) - 1] ?? []).join(' to ');
  const years = [year, endYear].filter((number) => Number.isFinite(number)).join('–');
  const relative = fromNow === undefined ? '' : `${['last', 'this', 'next'][fromNow + 1] ?? 'an earlier'} year`;
  return [day, months, years || relative].filter(Boolean).join(' ') || 'another year';
}

function matchYears(a: Period, b: Period): TimeMatch {
  if (a.year !== undefined && b.year !== undefined) return matchRanges([a.year, a.endYear], [b.year, b.endYear]);
  if (a.fromNow !== undefined && b.fromNow !== undefined) return a.fromNow === b.fromNow ? 'same' : 'unsure';
  return a.fromThen !== undefined && a.fromThen === b.fromThen ? 'same' : 'unsure';
}

function matchRanges([a, aEnd = a]: (number | undefined)[], [b, bEnd = b]: (number | undefined)[]): TimeMatch {
  if (a === b && aEnd === bEnd) return 'same';
  if (a === undefined || b === undefined || aEnd === undefined || bEnd === undefined) return 'unsure';
  return aEnd < b || bEnd < a ? 'different' : 'unsure';
}
