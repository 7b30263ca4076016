import { sliceSpan } from '../text/span';
import { CHINESE_DIGITS } from './grammar/chinese-numerals';
import { SMALL_NUMBERS, SMALL_ORDINALS, TENS, tidy } from './grammar/numerals';
import { isMoney } from './grammar/units';
import type { Amount } from './quantity';
import type { StatedAmount } from './statement';

const MAGNITUDES: [size: number, word: string, short: string][] = [
  [1e12, 'trillion', 'tn'],
  [1e9, 'billion', 'bn'],
  [1e6, 'million', 'm'],
];

/** A computed number, to three figures, or to the unit if it is larger. */
export function showNumber(value: number): string {
  return inDigits(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)), true);
}

/** A computed value, written as the source writes the figure that it came from. */
export function showLike(value: number, model: StatedAmount): string {
  const rounded =
    Math.abs(value) >= 1000 && model.measure.scale === 1 ? Math.round(value) : Number(value.toPrecision(3));
  if (!model.fact || !hasNumeral(model.fact.figure)) return showNumber(value);
  return writeLike(rounded, model.text, model.fact.figure).replace(/\s+/g, ' ');
}

/** Whether an amount is a number and a unit, so that another number can take its place. */
export function hasNumeral({ form, bound, core, numeral, unit }: Amount): boolean {
  const isPhrase =
    form === 'words' && core.end === numeral.end && core.start === numeral.start && unit.dimension !== 'count';
  return ['digits', 'words', 'ordinal'].includes(form) && bound !== 'range' && !isPhrase;
}

/** `value` in the style of `model`, an amount of `text`: with its currency, unit, magnitude, and digits or words. */
export function writeLike(value: number, text: string, model: Amount): string {
  const before = text.slice(model.core.start, model.numeral.start).replace(/^[-−–]/, '');
  const unit = text.slice(model.numeral.end, model.core.end);
  const sign = value < 0 ? (/^[−–]/.exec(sliceSpan(text, model.core))?.[0] ?? '-') : '';
  const numeral = writeNumeral(Math.abs(value), sliceSpan(text, model.numeral), model);
  const isCountable = /^ (?!per|pct|percent$)[a-z ]{4,}$/.test(unit) && model.scale === 1;
  const agreed = !isCountable ? unit : value === 1 ? unit.replace(/s$/, '') : model.value === 1 ? `${unit}s` : unit;
  return sign + before + numeral + agreed;
}

/** Gives `text` the first capital of `model`, if that has one. */
export function inCaseOf(model: string, text: string): string {
  return /^\p{Lu}\P{Lu}/u.test(model) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** Takes off a capital that only opened a sentence. */
export function inLowerCase(words: string): string {
  return words.replace(/^(?!Rs)\p{Lu}(?=\p{Ll}| )/u, (first) => first.toLowerCase());
}

function writeNumeral(value: number, written: string, model: Amount): string {
  const isChinese = /\p{Script=Han}/u.test(written);
  const hasDigits = /\d/.test(written);
  if (isChinese && !hasDigits && Number.isInteger(value) && value < 100) return inChinese(value);
  if (isChinese)
    return value >= 1e8
      ? `${tidy(value / 1e8)}亿`
      : value >= 1e4 && model.scale > 1
        ? `${tidy(value / 1e4)}万`
        : String(value);
  if (model.form === 'ordinal') return /[a-z]$/i.test(written) ? asOrdinal(value, hasDigits) : String(value);
  const isGrouped = /\d,\d{3}/.test(written) || Math.abs(model.value / model.scale) < 1000;
  const plain = (number: number): string => {
    const words = hasDigits ? undefined : inWords(number);
    const hasCents = isMoney(model.unit) && /\.\d\d$/.test(written);
    const digits = inDigits(number, isGrouped, hasCents ? 2 : 0);
    return words ? inCaseOf(written, words) : /^\d+,\d\d?(?!\d)/.test(written) ? digits.replace('.', ',') : digits;
  };
  const suffix = /[ -]?[a-z]+$/i.exec(written)?.[0];
  if (model.scale < 1000 || suffix === undefined) return plain(value);
  if (value >= model.scale / 10 && value < model.scale * 1000 && (value >= model.scale || model.value < model.scale))
    return plain(tidy(value / model.scale)) + suffix;
  const [size, word, short] = MAGNITUDES.find(([magnitude]) => value >= magnitude) ?? [];
  return size ? plain(tidy(value / size)) + (suffix.length > 4 ? ` ${word}` : short) : inDigits(value, true);
}

function inDigits(value: number, isGrouped: boolean, decimals = 0): string {
  return value.toLocaleString('en', {
    useGrouping: isGrouped,
    minimumFractionDigits: decimals,
    maximumFractionDigits: 10,
  });
}

function inWords(value: number): string | undefined {
  if (!Number.isInteger(value) || value >= 100) return undefined;
  return (
    SMALL_NUMBERS[value] ??
    [TENS[Math.floor(value / 10) - 2], value % 10 ? SMALL_NUMBERS[value % 10] : []].flat().join('-')
  );
}

function inChinese(value: number): string {
  const [tens, ones] = [Math.floor(value / 10), value % 10];
  if (tens === 0) return ones === 2 ? '两' : CHINESE_DIGITS.charAt(ones);
  return `${tens > 1 ? CHINESE_DIGITS.charAt(tens) : ''}十${ones ? CHINESE_DIGITS.charAt(ones) : ''}`;
}

function asOrdinal(value: number, inDigit: boolean): string {
  const ending = Math.floor(value / 10) % 10 === 1 ? 'th' : (['th', 'st', 'nd', 'rd'][value % 10] ?? 'th');
  return (inDigit ? undefined : SMALL_ORDINALS[value]) ?? `${value}${ending}`;
}
