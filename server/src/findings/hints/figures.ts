import { findQuantities } from '../../quantities/find';
import type { Amount } from '../../quantities/quantity';
import { sliceSpan } from '../../text/span';

/** A bare number straight after a name, or joined to one, is part of it: Apollo 11, chapter 3, F-16. */
const NAMES_WHAT_FOLLOWS =
  /((?<!^)\b\p{Lu}[\p{L}.]*|\b(number|no\.|step|page|line|item|level|type|phase|stage|grade|chapter|section|part|room|day|week))[ -]$|[#'‘+\p{Script=Latin}]-?$|\d[-–/:]$/u;
const NAME_FOLLOWS = /^ \p{Lu}|^ ?(o['’]clock|[ap]\.?m\b)/u;

/** The amounts that a reader would call figures, and could check. */
export function figuresIn(text: string): Amount[] {
  return findQuantities(text).filter((found): found is Amount => found.kind === 'amount' && isFigure(found, text));
}

export function isFigure({ form, value, unit, span, scale, bound }: Amount, text: string): boolean {
  const written = sliceSpan(text, span);
  const after = text.slice(span.end, span.end + 12);
  switch (form) {
    case 'ordinal':
    case 'vague':
      return false;
    case 'multiple':
      return /doubled|tripled|trebled|halved|\d|倍|翻/.test(written);
    case 'fraction':
      return /^ (of|in)\b/.test(after) || / in | out of |成|分之/.test(written);
    case 'words':
      // Small numbers in words are the stuff of ordinary prose: "two reasons", "a day".
      return value > 12 || unit.dimension === 'percent';
    case 'digits':
      if (unit.dimension !== 'count' || scale !== 1 || bound !== 'exact' || /\d,\d{3}/.test(written)) return true;
      return (
        !NAMES_WHAT_FOLLOWS.test(text.slice(Math.max(0, span.start - 40), span.start)) && !NAME_FOLLOWS.test(after)
      );
  }
}

/** Whether the claim's figure is the source's, give or take the claim's rounding. */
export function repeatsFigure(claimed: Amount, given: Amount): boolean {
  const sameUnit = claimed.unit.dimension === given.unit.dimension && claimed.unit.factor === given.unit.factor;
  return sameUnit && Math.abs(claimed.value - given.value) <= Math.min(claimed.step / 2, Math.abs(claimed.value) / 20);
}
