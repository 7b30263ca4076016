import type { Span } from '../../text/span';
import type { Amount, DateMention, Period } from '../quantity';
import type { Trend } from './trends';
import type { Word } from './vocabulary';

/** What a figure is of, in the words around it. */
export interface Subject {
  /** Those of its own clause, in order. */
  words: Word[];
  /** Those that may hold for it too: an earlier clause's subject, a label, a heading, a title. */
  context: Word[];
  /** Those that follow its clause without narrowing it. */
  tail: Word[];
  /** Those that say who gives the figure. */
  speaker: Word[];
  /** The noun after the figure: "docking stations", or the "riders" of "61% of riders". */
  counted: string[];
  /** Where the figure stands among `words`. */
  position: number;
  /** Forecast, aim, doubt, denial and so on; empty for a plain statement. */
  stance: string;
  isPassive: boolean;
}

export interface Timing {
  time?: Period;
  /** What a change is measured from. */
  since?: Period;
  /** For an earlier figure with no date of its own, the time of the figure that it is compared with. */
  precedes?: Period;
  /** The source has a figure for a time between `since` and `time`, so this is not the latest change. */
  spansSeveral?: boolean;
  /** The source has a later figure, so this is not the change up to now. */
  isSuperseded?: boolean;
  /** The year that a heading or the text before gives, where the sentence gives none. */
  impliedYear?: number;
}

/** `level` is "rose to 4", `baseline` "from 3", and `change` "by 1". */
export type Role = 'level' | 'baseline' | 'change';

interface FactOf<Figure> extends Timing {
  figure: Figure;
  subject: Subject;
  /** Facts of one clause share this. */
  clause: number;
}

export interface AmountFact extends FactOf<Amount> {
  role: Role;
  /** The "by" or "to" before it. */
  link?: Span;
  trend?: Trend;
  /** It says which thing is meant rather than how much there is: "30-day", "aged over 65", "third". */
  isQualifier: boolean;
  /** It is the 400 of "120 of the 400". */
  isWhole: boolean;
  /** Its clause holds another like it, and only their order tells them apart. */
  isCrowded: boolean;
  /** It stands in a table's row, where its unit may go unsaid. */
  isCell?: boolean;
}

export type TrendFact = FactOf<Trend>;
export type DateFact = FactOf<DateMention>;

/** All that one sentence says in figures. */
export interface Reading {
  amounts: AmountFact[];
  trends: TrendFact[];
  dates: DateFact[];
  /** Every word of the sentence, whatever its clause. */
  words: Word[];
  /** A condition or a doubt anywhere in it; empty if there is none. */
  doubt: string;
}
