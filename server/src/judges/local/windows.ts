import type { Passage, RankedPassage } from '../../evidence/passage';
import { countWords } from '../../text/words';

export const SHORT_WINDOW_WORDS = 50;
export const LONG_WINDOW_WORDS = 150;

/** The best passages that fit in so many words, with the neighbours that they lean on. The best is always taken. */
export function fillWindow(ranked: readonly RankedPassage[], maxWords: number): Passage[] {
  const taken = new Map<string, Passage>();
  const idOf = ({ source, start }: Passage): string => `${start} ${source}`;
  let words = 0;
  for (const passage of ranked) {
    const added = [passage, ...(passage.leansOn ? [passage.leansOn] : [])].filter((one) => !taken.has(idOf(one)));
    const size = added.reduce((sum, { text }) => sum + countWords(text), 0);
    if (taken.size > 0 && words + size > maxWords) break;
    for (const one of added) taken.set(idOf(one), one);
    words += size;
  }
  return Array.from(taken.values());
}

/** The passages as one text, in the order of their sources. */
export function readWindow(passages: readonly Passage[]): string {
  return passages
    .toSorted((a, b) => a.source.localeCompare(b.source) || a.start - b.start)
    .map(({ text }) => text.replace(/\s+/g, ' '))
    .map((text) => (/[.!?。！？:;,]["'”’)]?$/.test(text) ? text : `${text}.`))
    .join(' ');
}
