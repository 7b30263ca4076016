import { findAmounts } from './grammar/amounts';
import { withBound } from './grammar/bounds';
import { findDates, MONTHS } from './grammar/dates';
import { findPhrases } from './grammar/phrases';
import { blankOut, evenOut } from './grammar/scan';
import type { Amount, Quantity } from './quantity';

// The year of "(Ode et al., 2019)" is part of a reference, and asserts nothing.
const REFERENCE_YEAR = new RegExp(
  String.raw`\d{4}(?:(?<=et al\.?,? \(?\d{4})|(?<=(?:[(;] ?|^ +)(?!${MONTHS.join('|')})\p{Lu}[\p{L}'-]{1,30}(?: (?:and|&) \p{Lu}[\p{L}'-]{1,30})?, \d{4})(?=[a-z]?(?:[);,]|$)))`,
  'gu',
);
const ADDRESS = /\b(?:https?:\/\/|www\.|doi:|10\.\d{4,9}\/)\S+/gi;

/** Every amount and date of an English or Chinese text, in order. No two overlap. */
export function findQuantities(text: string): Quantity[] {
  const blank = (words: string): string => '□'.repeat(words.length);
  const prose = evenOut(text).replace(ADDRESS, blank).replace(REFERENCE_YEAR, blank);
  const dates = findDates(prose);
  const undated = blankOut(
    prose,
    dates.map(({ span }) => span),
  );
  const phrases = findPhrases(undated);
  const amounts = findAmounts(
    blankOut(
      undated,
      phrases.map(({ span }) => span),
    ),
  );
  const all = [...phrases, ...amounts].sort((a, b) => a.span.start - b.span.start);
  const rest = blankOut(
    undated,
    all.map(({ span }) => span),
  );
  const bounded = all.map((amount, index) => withBound(rest, prose, withSharedUnit(prose, amount, all[index + 1])));
  return [...dates, ...bounded].sort((a, b) => a.span.start - b.span.start);
}

/** In "from 3.4 to 4.1 million" and "55- and 65-year-olds", the second number lends its magnitude and unit to the first. */
function withSharedUnit(text: string, amount: Amount, next: Amount | undefined): Amount {
  if (!next || amount.core.end !== amount.numeral.end || amount.scale !== 1) return amount;
  if (!/^(?: (?:to|vs\.?|versus)|- (?:and|or|to)) $/.test(text.slice(amount.core.end, next.core.start))) return amount;
  if (!/from $/i.test(text.slice(Math.max(0, amount.core.start - 5), amount.core.start)) && next.scale > 1)
    return amount;
  const isInScale = amount.value * next.scale < next.value * 20;
  const scale = isInScale ? next.scale : 1;
  const unit = amount.unit.dimension === 'count' ? next.unit : amount.unit;
  return { ...amount, value: amount.value * scale, step: amount.step * scale, scale, unit };
}
