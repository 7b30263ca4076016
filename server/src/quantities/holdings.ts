import type { Passage } from '../evidence/passage';
import type { Source } from '../sources/source';
import { shiftSpan, type Span } from '../text/span';
import { agreement, reachOf } from './agreement';
import { findQuantities } from './find';
import { NUMERAL_START, readNumeral } from './grammar/numerals';
import { evenOut } from './grammar/scan';
import { COUNT } from './grammar/units';
import type { Amount } from './quantity';

/** Where each number of a source stands, with its leading digits, which survive any magnitude or metric prefix. */
interface NumberIndex {
  offsets: Uint32Array;
  significands: Float32Array;
}

const WINDOW = 60;
/** With more places than this to look at, the figure is taken to be held. */
const MOST_LOOKS = 200;
const PLAIN_NUMBER = String.raw`(\d+(?:\.\d+)?)(?![\d,.·]?\d| \d{3}|[ -]and| ?½| 1/2)`;
const indexes = new WeakMap<Source, NumberIndex>();

/** Whether a source holds a figure that bears out `amount` anywhere but in the `excluded` places, whatever it is of. */
export function holdsAmount(source: Source, amount: Amount, excluded: Passage[]): boolean {
  const { offsets, significands } = indexOf(source);
  const { low, high } = reachOf(amount).sure;
  const size = Math.abs(amount.value);
  // Any larger number bears out "more than 300", but only one near it can be what the writer saw.
  const [from = 0, to = 0] = [
    Math.max(low, amount.value - size / 2),
    Math.min(high, (amount.high ?? amount.value) + size / 2),
  ]
    .map(Math.abs)
    .sort((a, b) => a - b);
  const [first, last] = [significandOf(from) * 0.999999, significandOf(to) * 1.000001];
  const isInReach = (digits: number): boolean =>
    to >= from * 10 || (first <= last ? digits >= first && digits <= last : digits >= first || digits <= last);
  let looks = 0;
  return offsets.some((offset, index) => {
    if (!isInReach(significands[index] ?? 0)) return false;
    if (excluded.some((place) => place.source === source.key && offset >= place.start && offset < place.end))
      return false;
    return ++looks > MOST_LOOKS || bearsOut(source.text, offset, amount);
  });
}

/** Whether a year stands in a source's text, title, date or address. */
export function holdsYear(source: Source, year: number): boolean {
  const digits = String(year);
  const inShort = new RegExp(String.raw`(?:\d{4} ?[-–/] ?|['’]|\d/\d\d?/|FY)${digits.slice(2)}(?!\d)`);
  return (
    [source.text, source.title, source.date, source.url].some((text) => text?.includes(digits)) ||
    inShort.test(source.text)
  );
}

function bearsOut(text: string, offset: number, amount: Amount): boolean {
  const start = Math.max(0, offset - WINDOW);
  const window = text.slice(start, offset + WINDOW);
  const isHere = (span: Span): boolean => shiftSpan(span, start).start <= offset && offset < shiftSpan(span, start).end;
  const found = findQuantities(window).find(({ span }) => isHere(span));
  const asWritten = Math.abs(readNumeral(evenOut(window), offset - start)?.value ?? Number.NaN);
  const isSameDigits = [amount.value, amount.high].some(
    (value) => value !== undefined && [1, amount.scale].some((scale) => Math.abs(value) / scale === asWritten),
  );
  if (found?.kind !== 'amount') return isSameDigits && (!found || amount.unit === COUNT);
  const unsigned = { ...found, value: Math.abs(found.value) * Math.sign(amount.value || 1) };
  if (agreement(amount, unsigned) === 'agrees') return true;
  if (found.form === 'fraction') return false;
  if (found.bound === 'range' || amount.bound === 'range') return isSameDigits;
  // A table's cell, or one of a list, has its unit elsewhere.
  const isBare =
    found.unit === COUNT && !/^ (?:[a-z]{3,}s|people|children|wo?men|staff)\b/.test(window.slice(found.span.end));
  return (
    (isBare || (amount.unit === COUNT && amount.scale === 1)) &&
    (isSameDigits || agreement(amount, { ...unsigned, unit: amount.unit }) === 'agrees') &&
    (isBare || found.unit.dimension !== COUNT.dimension) &&
    found.scale <= amount.scale
  );
}

function indexOf(source: Source): NumberIndex {
  let index = indexes.get(source);
  if (!index) indexes.set(source, (index = buildIndex(evenOut(source.text))));
  return index;
}

function buildIndex(text: string): NumberIndex {
  const offsets: number[] = [];
  const significands: number[] = [];
  const starts = new RegExp(`${PLAIN_NUMBER}|${NUMERAL_START}`, 'gi');
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const numeral = match[1] ? undefined : readNumeral(text, match.index);
    if (!match[1] && !numeral) continue;
    offsets.push(match.index);
    significands.push(significandOf(numeral?.value ?? Number(match[1])));
    if (numeral) starts.lastIndex = numeral.end;
  }
  return { offsets: Uint32Array.from(offsets), significands: Float32Array.from(significands) };
}

function significandOf(value: number): number {
  return value === 0 ? 0 : value / 10 ** Math.floor(Math.log10(value) + 1e-12);
}
