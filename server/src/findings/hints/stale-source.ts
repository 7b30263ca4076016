import { backingOf, backingSources, titleOf } from './backing';
import type { ClaimRule } from './hint';
import { wordsAboutNow } from './wording';

const STALE_AFTER_MONTHS = 18;

export const staleSource: ClaimRule = {
  code: 'stale-source',
  description: 'A claim about the present rests on an old source.',
  onByDefault: true,

  check(claim, { today }) {
    const now = wordsAboutNow(claim.text);
    if (!now) return undefined;
    const dated = backingSources(claim).map((source) => ({ source, age: monthsSince(source.date, today) }));
    const [newest] = dated.sort((a, b) => a.age - b.age);
    if (!newest || newest.age <= STALE_AFTER_MONTHS) return undefined;
    return {
      message: `The draft says “${now}”, but ${titleOf(newest.source)} dates from ${newest.source.date}. Give the date in the sentence, or cite a newer source.`,
      evidence: backingOf(claim)
        .filter(({ source }) => source === newest.source)
        .slice(0, 1)
        .map(({ evidence }) => evidence),
    };
  },
};

/** A date with no month counts from the end of its year, and no date counts as new. */
function monthsSince(date: string | undefined, today: Date): number {
  const [, year, month = '12'] = /\b((?:1[5-9]|20)\d\d)(?:-(0[1-9]|1[0-2]))?/.exec(date ?? '') ?? [];
  return year ? (today.getUTCFullYear() - Number(year)) * 12 + today.getUTCMonth() + 1 - Number(month) : 0;
}
