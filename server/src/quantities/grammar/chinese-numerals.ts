import type { Numeral } from './numerals';
import { matchAt } from './scan';

export const CHINESE_DIGITS = '零一二三四五六七八九';
const PLACES: Record<string, number> = { 十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8 };
const WHOLE =
  /([零一二两三四五六七八九十][零一二两三四五六七八九十百千万萬亿億]{0,23})(?:点([零一二三四五六七八九]{1,6}))?/y;
// 千米 and 千瓦 are units, and 百分 begins "percentage point".
const MAGNITUDE = / ?([多余])?((?:[十百千]?[万萬]?[万萬亿億])|千(?![米克瓦卡])|百(?!分))?([多余](?![数年]来))?/y;

/** Reads 四百一十万 or 三点五亿, or the magnitude that follows digits already read, as in 410万 and 300多万. */
export function readChineseNumeral(text: string, start: number, digits: Numeral | undefined): Numeral | undefined {
  const head = digits ?? readCharacters(text, start);
  if (!head) return undefined;
  const [all = '', overBefore, places = '', overAfter] = matchAt(MAGNITUDE, text, head.end) ?? [];
  if (all.trim() === '') return digits ? undefined : head;
  const scale = Array.from(places).reduce((product, place) => product * (PLACES[place] ?? 1), 1);
  const numeral: Numeral = {
    end: head.end + all.length,
    value: Number((head.value * scale).toPrecision(14)),
    step: head.step * scale,
    scale: head.scale * scale,
    form: head.form,
    over: Boolean(overBefore ?? overAfter),
  };
  // 1亿2000万 goes on with a smaller magnitude.
  const rest = scale >= 1e4 ? matchAt(/(\d{1,4})([万千]?)/y, text, numeral.end) : null;
  if (!rest) return numeral;
  const step = PLACES[rest[2] ?? ''] ?? 1;
  return { ...numeral, end: numeral.end + rest[0].length, value: numeral.value + Number(rest[1]) * step, step };
}

/** The value of one character from 零 to 九, or -1. */
export function chineseDigit(character: string): number {
  return character === '两' ? 2 : character === '〇' ? 0 : CHINESE_DIGITS.indexOf(character);
}

function readCharacters(text: string, start: number): Numeral | undefined {
  const match = matchAt(WHOLE, text, start);
  if (!match) return undefined;
  let whole = match[1] ?? '';
  const decimals = match[2] ?? '';
  if (!decimals && /^千[米克瓦卡]/.test(text.slice(start + whole.length - 1, start + whole.length + 1))) {
    whole = whole.slice(0, -1);
  }
  // Two digits side by side are a name or a guess (五四, 三四个), not a number.
  if (/[一二两三四五六七八九]{2}/.test(whole)) return undefined;
  const fraction = Array.from(decimals, chineseDigit).join('');
  const scale = Math.max(1, /[万萬亿億]$/.test(whole) ? (PLACES[whole.slice(-1)] ?? 1) : 1);
  return {
    end: start + whole.length + (decimals ? decimals.length + 1 : 0),
    value: valueOf(whole) + Number(`0.${fraction}0`),
    step: decimals ? 10 ** -decimals.length : scale,
    scale,
    form: 'words',
  };
}

function valueOf(characters: string): number {
  for (const place of ['亿', '億', '万', '萬', '千', '百', '十']) {
    const at = characters.lastIndexOf(place);
    if (at < 0) continue;
    const size = PLACES[place] ?? 1;
    const rest = characters.slice(at + 1);
    // A last digit with no 零 before it takes the next place down: 两万五 is 25,000.
    const restValue = rest.length === 1 && chineseDigit(rest) > 0 ? (chineseDigit(rest) * size) / 10 : valueOf(rest);
    return (valueOf(characters.slice(0, at)) || 1) * size + restValue;
  }
  return Math.max(0, characters ? chineseDigit(characters.slice(-1)) : 0);
}
