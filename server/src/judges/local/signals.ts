import { contentWords } from '../../text/words';
import type { Readings } from './reading';

/** What the calibration weighs. The model's scores are log-odds, and each count is given as its logarithm. */
export interface Signals {
  /** For the claim as a whole, on the window that gave the most. */
  support: number;
  /** For a simple claim, these two equal `support`. */
  weakestPart: number;
  meanPart: number;
  /** From the second model. Where it was not asked, the first one's stands in. */
  secondSupport: number;
  shortConflict: number;
  longConflict: number;
  /** With claim and passage changing places. A real conflict holds both ways, and mere silence does not. */
  returnedConflict: number;
  /** How alike in meaning the claim and the best passage are, from 0 to 1. */
  likeness: number;
  claimWords: number;
  passageWords: number;
  /** The claim's words that the passages lack. */
  missingWords: number;
  /** 1 if arithmetic bears out every figure. */
  figuresAgree: number;
}

export interface Observations {
  whole: Readings;
  parts: Readings[];
  /** The text of the long window, whether or not the model had to read it. */
  passages: string;
  secondSupport?: number;
  returnedConflict: number;
  likeness: number;
  figuresAgree: boolean;
}

// The second model is less sure of itself than the first, so a score that stands in for it is kept to its range.
const SECOND_RANGE = 3;

export function signalsOf(observed: Observations): Signals {
  const { short, long, best } = observed.whole;
  const [claimWords, passageWords] = [contentWords(best.statement), contentWords(observed.passages)];
  const parts = observed.parts.length > 0 ? observed.parts.map((part) => part.best.support) : [best.support];
  const weakestPart = Math.min(...parts);
  // Parts that rest on passages far apart may never meet in one window.
  const support = Math.max(best.support, weakestPart);
  return {
    support,
    weakestPart,
    meanPart: parts.reduce((sum, part) => sum + part) / parts.length,
    secondSupport: observed.secondSupport ?? Math.min(Math.max(support, -SECOND_RANGE), SECOND_RANGE),
    shortConflict: short.conflict,
    longConflict: long.conflict,
    returnedConflict: observed.returnedConflict,
    likeness: observed.likeness,
    claimWords: Math.log1p(claimWords.length),
    passageWords: Math.log1p(passageWords.length),
    missingWords: Math.log1p(new Set(claimWords.filter((word) => !passageWords.includes(word))).size),
    figuresAgree: Number(observed.figuresAgree),
  };
}
