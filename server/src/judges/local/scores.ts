import type { Passage } from '../../evidence/passage';
import { contentWords, shareHeld } from '../../text/words';
import { probability, type Calibration } from './calibration';
import type { Reading } from './reading';
import type { Signals } from './signals';

/** A score that is held back is left here, where it settles nothing. */
export const UNSURE = 0.5;
// For a green, the model has to see at least this much support, in every part.
const LEAST_SUPPORT = -1.5;
// A passage is on the claim's subject if it has this share of its words, or is this alike in meaning.
const SAME_SUBJECT = { words: 1 / 3, likeness: 0.55 };
const OTHER_SUBJECT = 0.25;

/** A fitted score can rise on shared words alone, so each is capped by what the model itself saw: `seen` of support, and `clash`. */
export function scoresOf(
  signals: Signals,
  seen: number,
  clash: Reading,
  calibration: Calibration,
): { supported: number; contradicted: number } {
  // NLI models take any two texts to be about one thing, so they call a passage on another subject a contradiction.
  const ceiling = isOnSubject(clash, signals) ? 1 : OTHER_SUBJECT;
  const mostSupport = seen > LEAST_SUPPORT ? 1 : Math.min(ceiling, 1 / (1 + Math.exp((LEAST_SUPPORT - seen) / 3)));
  return {
    supported: Math.min(probability(calibration.supported, signals), mostSupport),
    contradicted: Math.min(probability(calibration.contradicted, signals), ceiling, clash.conflict > 0 ? 1 : UNSURE),
  };
}

function isOnSubject({ statement, passages }: Reading, { likeness }: Signals): boolean {
  const words = contentWords(statement);
  const near = ({ text }: Passage): boolean => shareHeld(words, contentWords(text)) >= SAME_SUBJECT.words;
  return likeness >= SAME_SUBJECT.likeness || passages.some(near);
}
