import type { Span } from '../text/span';

export type Quantity = Amount | DateMention;

/** How the wording qualifies a number. */
export type Bound = 'exact' | 'about' | 'nearly' | 'just-over' | 'over' | 'at-least' | 'under' | 'at-most' | 'range';

/** Units of one dimension convert by `value * factor + offset`. Each currency is a dimension of its own. */
export interface Unit {
  dimension: string;
  factor: number;
  offset?: number;
  /** Which country's dollar, where the text says. */
  country?: string;
  /** The share by which the unit itself is in doubt: a ton may be short, long or metric. */
  slack?: number;
}

/** A number, with all that is needed to compare it with another. */
export interface Measure {
  /** In `unit`, with any magnitude multiplied in. Shares are percentages. For a range, its lower end. */
  value: number;
  /** The upper end of a range. */
  high?: number;
  /** The place value of the last digit written: 100,000 for "4.1 million". */
  step: number;
  /** The magnitude that was written: 1,000,000 for "4.1 million". */
  scale: number;
  bound: Bound;
  unit: Unit;
  /** `vague` is "most" or "dozens"; `multiple` is "twice" or "halved". */
  form: 'digits' | 'words' | 'ordinal' | 'fraction' | 'vague' | 'multiple';
  /** "Up to 300" also says that some come near 300. */
  isPeak?: boolean;
  /** The other reading of "4.1m" (metres) or "20 pounds" (weight). */
  alternative?: Pick<Measure, 'value' | 'high' | 'step' | 'scale' | 'unit'>;
}

export interface Amount extends Measure {
  kind: 'amount';
  /** "more than $4.1 million" */
  span: Span;
  /** "$4.1 million" */
  core: Span;
  /** "4.1 million" */
  numeral: Span;
  /** The "£m" of a table's header, where that gives the unit. */
  header?: string;
}

/** A stretch of the calendar. A quarter is its months, a decade its years. */
export interface Period {
  year?: number;
  endYear?: number;
  month?: number;
  endMonth?: number;
  day?: number;
  /** Years from the time of writing: -1 for "last year". */
  fromNow?: number;
  /** Years from the time spoken of: -1 for "a year earlier". */
  fromThen?: number;
  /** The two dates of "between June and December", which a change runs from and to. */
  ends?: [Period, Period];
}

export interface DateMention {
  kind: 'date';
  span: Span;
  period: Period;
  /** "before 1998" or "after 1998". The span takes in that word. */
  side?: 'before' | 'after';
}
