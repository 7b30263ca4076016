import type { Source } from '../../sources/source';
import { backingOf, titleOf } from './backing';
import { figuresIn } from './figures';
import type { ClaimRule } from './hint';
import { wordsAboutNow } from './wording';

const YEAR = /(?<![\d,.])(19|20)\d\d(?!\d)/;
/** A pasted passage or a report gives its date this near its start. */
const HEAD = 300;

export const undatedSource: ClaimRule = {
  code: 'undated-source',
  description: 'A claim about the present rests on a source with no date.',
  onByDefault: false,

  check(claim) {
    const now = wordsAboutNow(claim.text);
    // "Now" and "still" have other senses, so against a source that may well be new they count only beside a figure.
    if (!now || (/^(now|still)$/.test(now) && figuresIn(claim.text).length === 0)) return undefined;
    const backing = backingOf(claim);
    if (!backing[0] || backing.some(({ source, evidence }) => showsDate(source, evidence.quote))) return undefined;
    return {
      message: `The draft says “${now}”, but ${titleOf(backing[0].source)} has no date. Check that it still holds, and give the source a date.`,
      evidence: [backing[0].evidence],
    };
  },
};

// Code and configuration have no date, and are as current as the project that holds them.
function showsDate(source: Source, quote: string): boolean {
  if (source.date !== undefined || (source.layout === 'lines' && source.firstLine !== undefined)) return true;
  return [source.title ?? '', source.text.slice(0, HEAD), quote].some((text) => YEAR.test(text));
}
