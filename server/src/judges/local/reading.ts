import type { Passage, RankedPassage } from '../../evidence/passage';
import type { Logits } from './messages';
import { fillWindow, LONG_WINDOW_WORDS, readWindow, SHORT_WINDOW_WORDS } from './windows';

/** Log-odds of support past which more text would not change the answer. */
export const BEYOND_DOUBT = 4;

/** `undefined` means that the pair is too long for the model. */
export type Ask = (premise: string, hypothesis: string) => Promise<Logits | undefined>;

/** What a model made of one statement on some passages. Both scores are log-odds. */
export interface Reading {
  statement: string;
  passages: Passage[];
  support: number;
  conflict: number;
}

/** The same reading may stand in more than one place. */
export interface Readings {
  short: Reading;
  long: Reading;
  /** The one with the most support. */
  best: Reading;
}

export class TooLongError extends Error {}

/** Reads a short window, and a long one unless that settles it. Other phrasings are tried only where the first fails. */
export async function readStatement(
  [statement, ...otherPhrasings]: readonly [string, ...string[]],
  ranked: readonly RankedPassage[],
  ask: Ask,
): Promise<Readings> {
  const short = await read(statement, fillWindow(ranked, SHORT_WINDOW_WORDS), ask);
  if (!short) throw new TooLongError();
  const wider = fillWindow(ranked, LONG_WINDOW_WORDS);
  const readOn = short.support < BEYOND_DOUBT && wider.length > short.passages.length;
  const long = (readOn ? await read(statement, wider, ask) : undefined) ?? short;
  const readings = { short, long, best: long.support > short.support ? long : short };
  const [next, ...rest] = otherPhrasings;
  if (next === undefined || readings.best.support >= BEYOND_DOUBT) return readings;
  const rephrased = await readStatement([next, ...rest], ranked, ask);
  return rephrased.best.support > readings.best.support ? rephrased : readings;
}

export async function read(statement: string, passages: Passage[], ask: Ask): Promise<Reading | undefined> {
  const logits = await ask(readWindow(passages), statement);
  return logits && { statement, passages, ...logOdds(logits) };
}

export function logOdds({ entailment, neutral, contradiction }: Logits): { support: number; conflict: number } {
  const either = (a: number, b: number): number => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
  return {
    support: entailment - either(neutral, contradiction),
    conflict: contradiction - either(neutral, entailment),
  };
}
