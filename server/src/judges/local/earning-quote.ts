import type { Passage, RankedPassage } from '../../evidence/passage';
import { contentWords } from '../../text/words';
import { read, type Ask, type Reading } from './reading';
import { fillWindow } from './windows';

const SENTENCES_TRIED_ALONE = 3;
// A smaller quote earns the verdict if the model is nearly as sure of it, or plainly sure.
const NEARLY = 1;
const PLAINLY = 2;

/** The fewest of a reading's passages on which the model gives the same answer. */
export async function earningQuote(
  reading: Reading,
  answer: 'support' | 'conflict',
  ranked: readonly RankedPassage[],
  ask: Ask,
): Promise<Passage[]> {
  const used = reading.passages.flatMap((passage) => ranked.find((one) => one === passage) ?? []);
  const alone = used.slice(0, SENTENCES_TRIED_ALONE).map((passage) => [passage]);
  const enough = Math.min(reading[answer] - NEARLY, PLAINLY);
  for (const chosen of [...alone, thoseThatAdd(reading.statement, used)]) {
    const passages = fillWindow(chosen, Infinity);
    if (passages.length === 0 || passages.length >= reading.passages.length) continue;
    const trial = await read(reading.statement, passages, ask);
    if (trial && trial[answer] >= enough) return passages;
  }
  return reading.passages;
}

/** The passages that hold a word of the statement that no earlier one does. */
function thoseThatAdd(statement: string, passages: readonly RankedPassage[]): RankedPassage[] {
  const wanted = new Set(contentWords(statement));
  return passages.filter(({ text }) => contentWords(text).filter((word) => wanted.delete(word)).length > 0);
}
