import { type Fragment, rowsOf } from './fragments';

const FEWEST_NUMBERED_LINES = 5;

/** Manuscripts, bills and depositions number their lines in the margin, which would put a figure in every sentence. */
export function withoutLineNumbers(fragments: Fragment[]): Fragment[] {
  const isNumber = ({ text }: Fragment): boolean => /^\d{1,4}$/.test(text);
  const textLeft = fragments.reduce((left, one) => (isNumber(one) ? left : Math.min(left, one.left)), Infinity);
  const numbers = fragments.filter((one) => isNumber(one) && one.right < textLeft).sort((a, b) => a.y - b.y);
  if (numbers.length < FEWEST_NUMBERED_LINES) return fragments;
  const steps = numbers.slice(1).map(({ text }, i) => Number(text) - Number(numbers[i]!.text));
  if (![1, 5].some((step) => steps.every((one) => one === step))) return fragments;
  const inMargin = new Set(numbers);
  const text = fragments.filter((one) => !inMargin.has(one));
  // The years or ranks in a table's first column count on too, but beside them stand cells, not lines of prose.
  const prose = rowsOf(text).filter((row) => row.length === 1 && row[0]!.text.length > 25);
  return prose.length >= numbers.length / 2 ? text : fragments;
}
