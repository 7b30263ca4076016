import { findQuantities } from '../../quantities/find';
import type { Amount } from '../../quantities/quantity';
import { anyOf } from '../../text/any-of';

/** The sentence gives what it says as somebody's word. */
export const ATTRIBUTED = anyOf(
  '\\b(said|says?|saying|told|tells?|wrote|writes|stated|states that|claim(s|ed|ing)?|alleg\\w+|argue[sd]?|insist(s|ed)|maintains|assert(s|ed)|announce[sd]|reported(ly)?|reports that|believe[sd]?|boast(s|ed)|touts?|touted)\\b',
  '\\b(according to|describe[sd]|calls|called (it|itself)|bill(s|ed) (it|as)|by (its|their|his|her) own|self-\\w+ed)\\b',
  '表示|声称|据.{0,12}(称|报道|统计|介绍)|指出|认为',
);

/** The sentence says that it is not sure. "May" the month is told apart by its capital. */
export function isHedged(text: string): boolean {
  return /\bmay\b/.test(text) || HEDGE.test(text);
}

const HEDGE = anyOf(
  '\\b(might|could|would|perhaps|possibl[ey]|probabl[ey]|(un)?likely|apparently|appears?|appeared to|seem(s|ed)?|suggest\\w*|thought to|potential(ly)?)\\b',
  '可能|或许|似乎',
);

/** The figures that a reader would call figures: not "one", "second" or "most". */
export function figuresIn(text: string): Amount[] {
  return findQuantities(text).filter(
    (quantity): quantity is Amount =>
      quantity.kind === 'amount' &&
      quantity.form !== 'ordinal' &&
      quantity.form !== 'vague' &&
      (quantity.form !== 'words' || quantity.value > 10 || quantity.unit.dimension !== 'count'),
  );
}

/** Whether the claim's figure is the source's, give or take the claim's rounding. */
export function repeatsFigure(claimed: Amount, given: Amount): boolean {
  const sameUnit = claimed.unit.dimension === given.unit.dimension && claimed.unit.factor === given.unit.factor;
  return sameUnit && Math.abs(claimed.value - given.value) <= Math.min(claimed.step / 2, Math.abs(claimed.value) / 20);
}

const ABOUT_NOW = anyOf(
  '\\b(currently|at present|presently|at the moment|nowadays|these days|to date|as of (now|today)|right now)\\b',
  '\\b(is|are|has|have|can|does|do|remains?) (now|still|today)\\b',
  '\\b(now|still|today) (has|have|is|are|(?!as\\b|this\\b)[a-z]+[^\\Wsu]s)\\b',
  "^(today|now),? (?!that\\b)|\\btoday[.!]?$|\\btoday['’]s\\b",
  '\\b(the|its|their) (current|latest|newest) [^.,;]{1,40}\\b(is|are|has|have|stands?)\\b|\\b(is|are) (the|its|their) (current|latest|newest)\\b',
  '目前|如今|现在|当前|迄今',
);

/** The words by which a claim speaks of the time of writing. A claim that gives its own date does not. */
export function wordsAboutNow(text: string): string | undefined {
  if (/\b(as of|as at|in) ([A-Z][a-z]+ )?(\d{1,2},? )?([A-Z][a-z]+ )?(19|20)\d\d\b/i.test(text)) return undefined;
  const phrase = ABOUT_NOW.exec(text.replace(/["“][^"“”]*["”]/g, ''))?.[0];
  return phrase && (/\b(now|still|today|current|latest|newest)\b/i.exec(phrase)?.[0] ?? phrase).toLowerCase();
}
