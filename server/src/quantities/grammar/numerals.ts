import { readChineseNumeral } from './chinese-numerals';
import { matchAt, wordList } from './scan';

/** A number with its magnitude, and nothing else. */
export interface Numeral {
  end: number;
  value: number;
  step: number;
  scale: number;
  form: 'digits' | 'words' | 'ordinal';
  /** Chinese puts "more than" inside the number: 三百多万. */
  over?: boolean;
}

export const SMALL_NUMBERS = wordList(`zero one two three four five six seven eight nine ten eleven twelve thirteen
  fourteen fifteen sixteen seventeen eighteen nineteen`);
export const TENS = wordList('twenty thirty forty fifty sixty seventy eighty ninety');
export const SMALL_ORDINALS = wordList(`zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
  twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`);

const MAGNITUDES: [size: number, names: string[]][] = [
  [12, ['dozen']],
  [100, ['hundred']],
  [1e3, ['thousand', 'k']],
  [1e5, ['lakh']],
  [1e6, ['million', 'm', 'mm', 'mn', 'mln']],
  [1e7, ['crore']],
  [1e9, ['billion', 'b', 'bn', 'bln']],
  [1e12, ['trillion', 't', 'tn', 'trn']],
];
const MAGNITUDE_WORDS = 'dozen|hundred|thousand|lakh|million|crore|billion|trillion';
const MAGNITUDE = new RegExp(`(?:[ -]{0,2}(${MAGNITUDE_WORDS})s?| ?(mn|mln|bn|bln|tn|trn)|(k|m))(?![a-z\\d²³/])`, 'iy');
const MONEY_MAGNITUDE = / ?(k|mm?|b|t)(?![a-z\d])/iy;
const CARDINAL_WORD = new RegExp(`(?:${[...TENS, ...SMALL_NUMBERS].join('|')})(?=\\b|fold)`, 'iy');
const ORDINAL_WORD = new RegExp(`(?:(${TENS.join('|')})[ -])?(${SMALL_ORDINALS.join('|')})\\b`, 'iy');
const ARTICLE = new RegExp(`an?(?= (?:${MAGNITUDE_WORDS})\\b)`, 'iy');
const PART_OF_MAGNITUDE =
  /(?:(half) (?:of )?|(?:a |one[ -])?(quarter) (?:of )?|three[ -]quarters of )a(?= [mb]illion)/iy;

const DIGITS = new RegExp(
  [
    String.raw`(?<grouped>[1-9]\d{0,2}(?:(?:,\d{2})*(?:,\d{3})+|(?: \d{3})+|(?:\.\d{3}){2,})(?!\d)(?:\.\d+)?)`,
    String.raw`(?<comma>\d+,\d{1,2}(?= ?(?:%|per ?cent|[mb]illion|€)))`,
    String.raw`\d+(?:[.·]\d+)?|\.\d+`,
  ].join('|'),
  'y',
);
const EXPONENT = / ?[×x] ?10(?:\^\(?([-−]?\d{1,2})\)?|([⁻−]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2}|[-−]\d{1,2}))|e([-+]?\d{1,2})\b/y;
const AND_A_HALF = /[ -]and[ -]a[ -]half\b| ?½| 1\/2\b/iy;

/** Where a numeral may begin. */
export const NUMERAL_START = String.raw`(?<![\d.])\.?\d|(?<=[a-z]{2}\.)\d|[零一二两三四五六七八九十]|\b(?:${[
  ...SMALL_NUMBERS,
  ...TENS,
  ...SMALL_ORDINALS,
  `an?(?= (?:${MAGNITUDE_WORDS}|quarter))|half|quarter`,
].join('|')})(?=\b|fold)`;

/** Reads "4.1 million", "2bn", "twenty-five", "one and a half million", "3rd" or "四百一十万" at `start`. */
export function readNumeral(text: string, start: number): Numeral | undefined {
  const digits = readDigits(text, start);
  const chinese = readChineseNumeral(text, start, digits);
  if (chinese) return chinese;
  if (!digits) return readOrdinalWord(text, start) ?? readWords(text, start);
  const suffix = matchAt(/(?:st|nd|rd|th)\b/iy, text, digits.end);
  if (suffix) return { ...digits, end: digits.end + suffix[0].length, form: 'ordinal' };
  return withMagnitudes(text, withHalf(text, digits));
}

/** After a currency sign, a lone letter can only be a magnitude: "$2b", "£4 m". */
export function withMoneyMagnitude(text: string, numeral: Numeral): Numeral {
  const match = numeral.scale === 1 ? matchAt(MONEY_MAGNITUDE, text, numeral.end) : null;
  return match ? multiplied(numeral, magnitudeOf(match[1] ?? ''), match[0].length) : numeral;
}

/** The number that "million" or "bn" stands for; 1 for any other word. */
export function magnitudeOf(word: string): number {
  const name = word.toLowerCase().replace(/s$/, '');
  return MAGNITUDES.find(([, names]) => names.includes(name))?.[0] ?? 1;
}

/** Drops the noise of binary arithmetic, so that 4.1 × 1,000,000 is 4,100,000. */
export function tidy(value: number): number {
  return Number(value.toPrecision(14));
}

function readDigits(text: string, start: number): Numeral | undefined {
  const match = matchAt(DIGITS, text, start);
  if (!match) return undefined;
  let plain = match[0].replace('·', '.');
  if (match.groups?.comma) plain = plain.replace(',', '.');
  else if (match.groups?.grouped) plain = plain.replace(/\..*\./.test(plain) ? /\./g : /[, ]/g, '');
  const step = 10 ** -(plain.split('.')[1]?.length ?? 0);
  const numeral: Numeral = { end: start + match[0].length, value: Number(plain), step, scale: 1, form: 'digits' };
  const exponent = matchAt(EXPONENT, text, numeral.end);
  if (!exponent) return numeral;
  const power = (exponent[1] ?? exponent[2] ?? exponent[3] ?? '').normalize('NFKC').replace('−', '-');
  return multiplied(numeral, 10 ** Number(power), exponent[0].length);
}

function readOrdinalWord(text: string, start: number): Numeral | undefined {
  const match = matchAt(ORDINAL_WORD, text, start);
  if (!match) return undefined;
  const value = valueOfWord(match[1] ?? 'zero') + SMALL_ORDINALS.indexOf(match[2]?.toLowerCase() ?? '');
  return { end: start + match[0].length, value, step: 1, scale: 1, form: 'ordinal' };
}

function readWords(text: string, start: number): Numeral | undefined {
  const head = readWordGroup(text, start);
  if (!head) return undefined;
  let whole = withMagnitudes(text, withHalf(text, head));
  // "Two hundred and five thousand": each further group is smaller than the magnitude before it.
  while (whole.scale >= 100) {
    const gap = matchAt(/ and |[ -]/y, text, whole.end);
    const group = gap && matchAt(CARDINAL_WORD, text, whole.end + gap[0].length) ? gap[0].length : 0;
    const bare = group ? readWordGroup(text, whole.end + group) : undefined;
    if (!bare) break;
    const next = withMagnitudes(text, bare);
    if (next.value < whole.step) whole = { ...next, value: whole.value + next.value, scale: whole.scale };
    else if (whole.step === 100 && next.scale > 100) {
      const higher = Math.floor(whole.value / 1000) * 1000;
      whole = { ...next, value: higher + (whole.value - higher) * next.scale + next.value };
    } else break;
  }
  return whole.step < whole.scale && whole.step === 1 ? { ...whole, scale: 1 } : whole;
}

/** A number under a hundred, or the "a" or "half a" before a magnitude. */
function readWordGroup(text: string, start: number): Numeral | undefined {
  const group = (length: number, value: number, step = 1): Numeral => ({
    end: start + length,
    value,
    step,
    scale: 1,
    form: 'words',
  });
  const part = matchAt(PART_OF_MAGNITUDE, text, start);
  if (part) return group(part[0].length, part[1] ? 0.5 : part[2] ? 0.25 : 0.75, part[1] ? 0.1 : 0.05);
  const article = matchAt(ARTICLE, text, start);
  if (article) return group(article[0].length, 1);
  const first = matchAt(CARDINAL_WORD, text, start)?.[0];
  if (!first) return undefined;
  const value = valueOfWord(first);
  const after = start + first.length;
  const second = value >= 20 && /[ -]/.test(text.charAt(after)) ? matchAt(CARDINAL_WORD, text, after + 1)?.[0] : '';
  if (second && valueOfWord(second) < 10) return group(first.length + 1 + second.length, value + valueOfWord(second));
  const decimal = matchAt(/ point /iy, text, after) && matchAt(CARDINAL_WORD, text, after + ' point '.length)?.[0];
  if (decimal) return group(`${first} point ${decimal}`.length, value + valueOfWord(decimal) / 10, 0.1);
  return group(first.length, value);
}

function valueOfWord(word: string): number {
  const tens = TENS.indexOf(word.toLowerCase());
  return tens >= 0 ? (tens + 2) * 10 : SMALL_NUMBERS.indexOf(word.toLowerCase());
}

function withHalf(text: string, numeral: Numeral): Numeral {
  const half = matchAt(AND_A_HALF, text, numeral.end);
  return half ? { ...numeral, end: numeral.end + half[0].length, value: numeral.value + 0.5, step: 0.1 } : numeral;
}

function withMagnitudes(text: string, numeral: Numeral): Numeral {
  const match = matchAt(MAGNITUDE, text, numeral.end);
  const magnitude = magnitudeOf(match?.[1] ?? match?.[2] ?? match?.[3] ?? '');
  if (!match || magnitude <= numeral.scale) return numeral;
  const larger = multiplied(numeral, magnitude, match[0].length);
  return magnitude === 12 ? { ...larger, step: 1, scale: 1 } : withMagnitudes(text, larger);
}

function multiplied(numeral: Numeral, by: number, length: number): Numeral {
  const { end, value, step } = numeral;
  return { ...numeral, end: end + length, value: tidy(value * by), step: tidy(step * by), scale: by };
}
