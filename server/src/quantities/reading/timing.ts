import { contains, type Span } from '../../text/span';
import { matchBefore } from '../grammar/scan';
import type { DateMention, Period } from '../quantity';
import type { Role, Timing } from './fact';

const SINCE =
  /(?:\b(?:since|from|than|compared (?:with|to)|as in|versus|vs\.?|against|relative to|(?<=□ )(?:on|over))(?: (?:in|the|its|their|that of|the same \w+ (?:in|of)))*|[比较自从与])\s?$/i;
const SPAN_OF_YEARS = /^ ?(?:and|to|through|until|[至到]) ?$/;

/** A date, and whether it is the time of a figure or the time that a change is measured from. */
export interface PlacedDate {
  span: Span;
  period: Period;
  isStart: boolean;
}

export function placeDates(text: string, dates: DateMention[]): PlacedDate[] {
  const placed: PlacedDate[] = [];
  for (const { span, period, side } of dates) {
    const previous = placed.at(-1);
    const between = previous ? text.slice(previous.span.end, span.start) : '';
    if (previous && SPAN_OF_YEARS.test(between) && (period.year ?? period.month) !== undefined) {
      const range = { start: previous.span.start, end: span.end };
      placed[placed.length - 1] = { span: range, period: joined(previous.period, period), isStart: false };
    } else if (previous && period.fromNow !== undefined && /^ (?:of )?$/.test(between)) {
      previous.period = { ...previous.period, ...period };
    } else {
      const open =
        side === 'before'
          ? { year: -Infinity, endYear: (period.year ?? 0) - 1 }
          : { year: (period.endYear ?? period.year ?? 0) + 1, endYear: Infinity };
      const isOnDay = period.day !== undefined && matchBefore(/\bon $/, text, span.start);
      const isStart = period.fromThen === -1 || (!isOnDay && Boolean(matchBefore(SINCE, text, span.start)));
      placed.push({ span, period: side ? open : period, isStart });
    }
  }
  return placed;
}

function joined(first: Period, last: Period): Period {
  const start = filledIn(first, last);
  const isOneYear = start.year === last.year;
  return {
    ...(isOneYear
      ? { ...start, day: undefined, endMonth: last.endMonth ?? last.month }
      : { year: start.year, endYear: last.year }),
    ends: [start, last],
  };
}

export interface TimedFigure {
  span: Span;
  role: Role;
}

/**
 * When a figure holds. `others` are the other figures of its clause, `dates` the dates there,
 * and `inherited` is the timing of what went before in the sentence.
 */
export function readTiming(figure: TimedFigure, others: TimedFigure[], dates: PlacedDate[], inherited: Timing): Timing {
  const levels = others.filter(({ role }) => role !== 'change');
  const baseline = levels.find(({ role }) => role === 'baseline');
  const baselineDate = baseline && dateOf(baseline, [figure, ...others], dates);
  const rest = dates.filter((date) => date !== baselineDate);
  const own = figure.role === 'change' ? undefined : dateOf(figure, others, rest);
  const shared = rest.filter((date) => !date.isStart && (figure.role !== 'baseline' || date !== own));
  const main = (figure.role !== 'baseline' && own && !own.isStart ? own : shared[0])?.period;
  const time = main ? filledIn(main, inherited.time) : inherited.time;
  const start = (baselineDate ?? rest.find((date) => date.isStart))?.period;
  const isSpan = time?.endYear !== undefined && Number.isFinite(time.endYear + (time.year ?? 0));
  const [first, last] = time?.ends ?? (isSpan ? [{ year: time.year }, { year: time.endYear }] : []);
  const since = start ? filledIn(start, time) : (first ?? (main ? undefined : inherited.since));

  if (figure.role === 'baseline') {
    const earlier = own ? filledIn(own.period, time) : since;
    return earlier ? { time: earlier } : { precedes: time };
  }
  const isMoving = figure.role === 'change' || baseline !== undefined;
  if (figure.role === 'level' && !main && start && !isMoving && own?.isStart && own.period.fromThen)
    return { time: since };
  return { time: (isMoving ? last : undefined) ?? time, since };
}

/** The date that follows a figure, or in Chinese leads into it, with no other figure between. */
function dateOf(figure: TimedFigure, others: TimedFigure[], dates: PlacedDate[]): PlacedDate | undefined {
  const leading = dates.find(({ span }) => figure.span.start - span.end === 1 && figure.role === 'baseline');
  const next = others.filter(({ span }) => span.start > figure.span.start).map(({ span }) => span.start);
  const after = dates.find(({ span }) => contains({ start: figure.span.end, end: Math.min(...next) }, span));
  // In "from 3 to 4 in 2025" the year is that of the 4.
  return leading ?? after;
}

/** Gives "a year earlier" or "in March" its year. */
function filledIn(period: Period, known: Period | undefined): Period {
  if (period.year !== undefined || period.fromNow !== undefined || !known) return period;
  if (period.fromThen === undefined) return { ...period, year: known.year, fromNow: known.fromNow };
  if (known.year !== undefined) return { ...known, year: known.year + period.fromThen };
  return known.fromNow === undefined ? period : { ...known, fromNow: known.fromNow + period.fromThen };
}
