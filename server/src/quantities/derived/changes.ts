import { inOneUnit } from '../agreement';
import { PERCENT, POINTS, RATIO } from '../grammar/units';
import { areOneSubject } from '../pairing';
import { compareInTime } from '../periods';
import type { Period } from '../quantity';
import { areAmong } from '../reading/vocabulary';
import type { StatedAmount, StatedTrend } from '../statement';
import { showLike, showNumber } from '../wording';
import { derive, asRatio, errorOf, isPoint, signOf } from './derive';

/** One thing at two times. */
interface Movement {
  from: StatedAmount;
  to: StatedAmount;
  /** The earlier value, in the unit of the later. */
  start: number;
}

const MOST_MOVEMENTS = 200;

/** What follows from a figure at two times, or from one figure and its change. */
export function deriveChanges(stated: StatedAmount[]): { amounts: StatedAmount[]; trends: StatedTrend[] } {
  const points = stated.filter(isPoint);
  const changes = points.filter(({ role }) => role === 'change');
  const levels = points.filter(({ role }) => role !== 'change');
  const implied = changes
    .flatMap((change) => levels.flatMap((level) => otherEnd(level, change)))
    .slice(0, levels.length);
  const all = [
    ...levels,
    ...implied.filter(
      (end) =>
        !levels.some(
          (level) =>
            level.role === end.role &&
            level.evidence[0] === end.evidence[0] &&
            areOneSubject(level.subject, end.subject),
        ),
    ),
  ];
  const movements = placeInSeries(
    all.flatMap((to) => all.flatMap((from) => movementOf(from, to))).slice(0, MOST_MOVEMENTS),
  );
  return {
    amounts: [...all.slice(levels.length), ...movements.flatMap(measure), ...changes.flatMap(inOtherTerms)],
    trends: [
      ...movements
        .filter(({ from, to }) => from.fact && to.fact)
        .map(({ from, to, start }) => ({ ...between(from, to), sign: signOf(to.measure.value - start) })),
      ...stated
        .filter(({ measure }) => measure.form === 'multiple')
        .map((change) => ({ ...change, sign: signOf(change.measure.value - 1), word: change.shown })),
      ...changes
        .filter(({ measure }) => measure.value < 0)
        .map((change) => ({ ...change, sign: signOf(change.measure.value), word: change.shown })),
    ],
  };
}

/** With three times or more, a claim that leaves out one end of a change means the nearest, or the latest. */
function placeInSeries(movements: Movement[]): Movement[] {
  return movements.map(({ from, to, start }) => {
    const spansSeveral = movements.some(
      (other) =>
        other.to === to && from.time && other.from.time && (compareInTime(from.time, other.from.time) ?? 0) < 0,
    );
    const isSuperseded = movements.some((other) => other.from === to);
    return { from, to: { ...to, spansSeveral, isSuperseded }, start };
  });
}

function movementOf(from: StatedAmount, to: StatedAmount): Movement[] {
  const start = from === to ? undefined : inOneUnit(to.measure, from.measure)?.[1].value;
  if (
    start === undefined ||
    from.evidence[0]?.source !== to.evidence[0]?.source ||
    !areOneSubject(from.subject, to.subject)
  )
    return [];
  const [earlier, later] = [timeOf(from), timeOf(to)];
  const order = earlier && later ? compareInTime(earlier, later) : undefined;
  const isSaidToPrecede =
    from.evidence[0] === to.evidence[0] &&
    (from.role === 'baseline' || from.time?.fromThen === -1) &&
    to.role === 'level';
  const isEarlier =
    order === undefined ? isSaidToPrecede || (from.time?.fromThen === -1 && !to.time?.fromThen) : order < 0;
  return isEarlier ? [{ from, to, start }] : [];
}

function timeOf({ time, role, impliedYear }: StatedAmount): Period | undefined {
  return time ?? (role === 'level' && impliedYear !== undefined ? { year: impliedYear } : undefined);
}

function between(from: StatedAmount, to: StatedAmount): StatedAmount {
  return {
    ...to,
    since: timeOf(from),
    evidence: [...new Set([...to.evidence, ...from.evidence])],
    shown: `from ${from.shown} to ${to.shown}`,
  };
}

function measure({ from, to, start }: Movement): StatedAmount[] {
  const base = { ...between(from, to), role: 'change' as const, sign: signOf(to.measure.value - start) };
  const end = to.measure.value;
  const [startError, endError] = [errorOf(from), errorOf(to)];
  const direction = end >= start ? 'a rise' : 'a fall';
  const sourceWords = from.fact && to.fact ? base.shown : undefined;
  const change = (value: number, unit = to.measure.unit, error = 0, sum = ''): StatedAmount =>
    derive(base, { value, unit }, { kind: 'change', error, sourceWords }, `${base.shown}, ${sum}`);
  const gap = Math.abs(end - start);
  const isShare = to.measure.unit.dimension === PERCENT.dimension;
  const absolute = isShare
    ? change(gap, POINTS, startError + endError, `${direction} of ${showNumber(gap)} percentage points`)
    : change(gap, to.measure.unit, startError + endError, `${direction} of ${showLike(gap, to)}`);
  if (start <= 0 || end < 0) return [absolute];
  const ratio = end / start;
  const error = ratio * (startError / start + endError / Math.max(end, endError, Number.MIN_VALUE));
  const percent = Math.abs(ratio - 1) * 100;
  const inPoints = isShare ? ` (${showNumber(gap)} percentage points)` : '';
  return [
    absolute,
    change(percent, PERCENT, error * 100, `${direction} of ${showNumber(percent)}%${inPoints}`),
    change(ratio, RATIO, error, `which is ${showNumber(ratio)} times as much`),
  ];
}

/** "Rose by 0.7 million to 4.1 million" gives the 3.4 million. */
function otherEnd(level: StatedAmount, change: StatedAmount): StatedAmount[] {
  const sign = change.measure.value < 0 ? undefined : change.sign;
  const isTogether =
    level.evidence[0] === change.evidence[0] && Math.abs((level.fact?.clause ?? 0) - (change.fact?.clause ?? 0)) <= 1;
  if (!sign || !isTogether || change.subject.words.length === 0 || !areAmong(change.subject.words, level.subject.words))
    return [];
  const { value, unit } = level.measure;
  const isBaseline = level.role === 'baseline';
  const isPoints = change.measure.unit.dimension === POINTS.dimension && unit.dimension === PERCENT.dimension;
  const isRelative = change.measure.unit.dimension === PERCENT.dimension;
  // Of a percentage, "rose 2% to 8%" is as often meant in points.
  if (isRelative && unit.dimension === PERCENT.dimension) return [];
  const gap = isPoints
    ? change.measure.value * change.measure.unit.factor
    : inOneUnit(level.measure, change.measure)?.[1].value;
  const factor = (1 + (sign * change.measure.value) / 100) ** (isBaseline ? 1 : -1);
  const other = isRelative ? value * factor : gap === undefined ? Number.NaN : value + sign * (isBaseline ? gap : -gap);
  if (!Number.isFinite(other)) return [];
  const error = errorOf(level) + errorOf(change) * (isRelative ? other / 100 : 1);
  const timing = isBaseline
    ? { role: 'level' as const, time: change.time }
    : { role: 'baseline' as const, time: change.since, precedes: level.time };
  const shown = `${showLike(other, level)} (${level.shown} ${isBaseline ? 'after' : 'before'} a ${sign > 0 ? 'rise' : 'fall'} of ${change.shown})`;
  return [
    derive({ ...level, precedes: undefined, ...timing }, { value: other, unit }, { kind: 'level', error }, shown),
  ];
}

/** "Doubled" is a rise of 100%, and the other way round. */
function inOtherTerms(change: StatedAmount): StatedAmount[] {
  const { value, unit } = change.measure;
  const sign = value < 0 ? undefined : change.sign;
  if (unit.dimension === RATIO.dimension) {
    const percent = Math.abs(asRatio(value, sign) - 1) * 100;
    return [
      derive(
        change,
        { value: percent, unit: PERCENT },
        { kind: 'change', error: asRatio(value, sign) * 10 },
        `${change.shown}, a change of ${showNumber(percent)}%`,
      ),
    ];
  }
  if (unit.dimension !== PERCENT.dimension || !sign) return [];
  const ratio = 1 + (sign * value) / 100;
  const shown = `a ${sign > 0 ? 'rise' : 'fall'} of ${change.shown}, to ${showNumber(ratio)} times as much`;
  return [
    derive(
      change,
      { value: ratio, unit: RATIO },
      { kind: 'change', error: errorOf(change) / 100, sourceWords: `by ${change.shown}` },
      shown,
    ),
  ];
}
