import type { DateMention, Period } from '../quantity';
import { chineseDigit } from './chinese-numerals';
import { readNumeral } from './numerals';
import { matchAt, matchBefore, readInTurn, spanOfMatch, wordList } from './scan';
import { readCurrencyBefore, readUnit } from './units';

type Form = [pattern: RegExp, read: (match: RegExpExecArray) => Period | undefined];

export const MONTHS = wordList('January February March April May June July August September October November December');
const MONTH = `(${[...MONTHS, ...MONTHS.map((name) => name.toUpperCase())].join('|')}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\\b\\.?)(?![A-Za-z])`;
const YEAR = String.raw`((?:1\d|2[01])\d\d)(?!\d|[.,]\d)`;
const DAY = String.raw`([0-3]?\d)(?:st|nd|rd|th)?(?![\d%a-z]|[.,]\d{1,3}\b)`;
const MORE_DAYS = String.raw`(?: ?(?:[-–]|to|and) ?[0-3]?\d(?:st|nd|rd|th)?(?![\d%]))?`;
const START = String.raw`(?<![\dA-Za-z$£€]|\d[.,])`;
const CHINESE_SMALL = String.raw`(\d{1,2}|[一二三四五六七八九十]{1,3})`;
const NTH = 'first|second|third|fourth|last|final|1st|2nd|3rd|4th';

const form = (pattern: string, flags = ''): RegExp => new RegExp(pattern, `g${flags}`);

const FORMS: Form[] = [
  [form(String.raw`${START}${YEAR}[-/]([01]?\d)[-/]([0-3]?\d)(?!\d)`), ([, y, m, d]) => day(y, Number(m), d)],
  [
    form(String.raw`${START}([0-3]?\d)[/.]([0-3]?\d)[/.]${YEAR}`),
    ([, a, b, y]) => numericDate(Number(a), Number(b), y),
  ],
  [
    form(`${START}${DAY}${MORE_DAYS}(?: of |[ -]{1,2})${MONTH}(?:(?: ?,)?[ -]{1,2}${YEAR})?`),
    ([, d, m, y]) => day(y, monthOf(m), d),
  ],
  [
    form(`\\b${MONTH} {1,2}(?:the )?${DAY}${MORE_DAYS}(?:(?: ?,)? {0,2}${YEAR})?`),
    ([, m, d, y]) => day(y, monthOf(m), d),
  ],
  [form(`\\b${MONTH}(?: ?,| of)? {1,2}${YEAR}`), ([, m, y]) => day(y, monthOf(m))],
  [
    form(
      `(?<=\\b(?:[Ii]n|[Ss]ince|[Uu]ntil|[Bb]y|[Ff]rom|to|of|and|[Ll]ast|[Tt]his|[Nn]ext|early|late|mid|[Dd]uring|for|before|after|with|through|between)[ -]|: )${MONTH}(?! [A-Z][a-z])`,
    ),
    ([, m]) => day(undefined, monthOf(m)),
  ],
  [
    form(String.raw`\b(?:${YEAR} ?)?([QH])([1-4])\b(?:(?: of)? ${YEAR})?`),
    ([, before, kind, n, after]) => part(before ?? after, kind === 'Q' ? 3 : 6, Number(n)),
  ],
  [
    form(
      String.raw`\b(${NTH})[ -](quarter|qtr|half(?= of (?:\d{4}|(?:the|this|last) year)))(?:(?: of| in)? ${YEAR})?`,
      'i',
    ),
    ([, nth = '', kind = '', y]) => {
      const months = /half/i.test(kind) ? 6 : 3;
      if (/last/i.test(nth) && !y) return undefined;
      return part(y, months, readNumeral(nth, 0)?.value ?? 12 / months);
    },
  ],
  [
    form(String.raw`\bfirst (three|six|nine|[369]) months of ${YEAR}`, 'i'),
    ([, months, y]) => part(y, smallNumber(months), 1),
  ],
  [
    form(
      `(?:(\\d{4}|[一二][〇零一二三四五六七八九]{3}) ?年度?)?(?:第?([一二三四1-4])季度|([上下])半年|(?<![\\d.])${CHINESE_SMALL} ?月份?(?:${CHINESE_SMALL} ?[日号])?)|(?<![\\d.])([12]\\d{3}|[一二][〇零一二三四五六七八九]{3}) ?年(?!代)度?`,
    ),
    ([, y, quarter, half, m, d, only]) => {
      const year = (y ?? only)?.replace(/\D/g, (character) => String(chineseDigit(character)));
      if (quarter) return part(year, 3, smallNumber(quarter));
      if (half) return part(year, 6, half === '上' ? 1 : 2);
      return m ? day(year, smallNumber(m), d && String(smallNumber(d))) : { year: Number(year) };
    },
  ],
  [
    form(String.raw`${START}((?:1\d|20)\d0)(?:'?s\b|年代)`),
    ([, y]) => ({ year: Number(y), endYear: Number(y) + (y?.endsWith('00') ? 99 : 9) }),
  ],
  [
    form(String.raw`\b(\d\d?(?:st|nd|rd|th)|[a-z]+(?:teenth|tieth)|twenty-first)[ -]century|(\d\d?)世纪`, 'i'),
    ([, english, chinese]) => {
      const year = (smallNumber(english ?? chinese) - 1) * 100;
      return { year, endYear: year + 99 };
    },
  ],
  [
    form(String.raw`${START}(?:FY ?)?((?:1[5-9]|20)\d\d) ?(?:[-–—/]|--) ?((?:1[5-9]|20)?\d\d)(?![\d%]|[.,]\d)`),
    ([, from = '', to = '']) => {
      const endYear = Number(from.slice(0, 4 - to.length) + to);
      return endYear > Number(from) ? { year: Number(from), endYear } : undefined;
    },
  ],
  [form(`(?:${START}|\\bFY)${YEAR}(?![A-Za-z])`), (match) => (isYear(match) ? { year: Number(match[1]) } : undefined)],
  [
    form(
      String.raw`\b(?:(?:a|one|the) year (?:earlier|before|ago|previously)|the (?:previous|prior|preceding) year|year[ -](?:on|over)[ -]year)\b|同比|上一?年度?(?:同期)?|去年同期|前一年`,
      'i',
    ),
    () => ({ fromThen: -1 }),
  ],
  [form(String.raw`\b(?:a year later|the (?:following|next) year)\b|次年`, 'i'), () => ({ fromThen: 1 })],
  [
    form(String.raw`(?<!the )\b(last|this|next) year\b|([去今明])年`, 'i'),
    ([, english, chinese = '']) => ({
      fromNow: (english ? ['last', 'this', 'next'].indexOf(english.toLowerCase()) : '去今明'.indexOf(chinese)) - 1,
    }),
  ],
];

const SIDE = /\b(?:(before|prior to|earlier than)|after|later than) (?:the )?$/i;
const TIME_WORD =
  /(?:\b(?:in|since|until|till|during|before|after|year|circa|early|late|mid|fiscal|AD|of|between)|c\.|[(–-]) ?$/i;
const DETERMINER = /(?:\b(?:the|an?|its|their|his|her|for)|'s|[A-Z][a-z]+) $/;
const COUNTING_WORD =
  /(?:\b(?:than|about|nearly|almost|some|least|over|total of|reached|hits?|totall?ed)|=|(?<!\d{4}\W{1,9})\b(?:rose|fell|grew|increased|dropped|climbed) (?:to|by)) ?$/i;
const PLURAL_NOUN =
  / (?:new |more )?(?:people|children|men|women|staff|(?!was|has|is|as|its|this|his|\w+ss\b)[a-z]{2,}s)\b/y;

/** Days, months, quarters, years, spans of years, and years given by reference ("last year"). */
export function findDates(text: string): DateMention[] {
  return readInTurn(text, FORMS, (period, span) => withSide(text, { kind: 'date', span, period }));
}

function withSide(text: string, date: DateMention): DateMention {
  const side = matchBefore(SIDE, text, date.span.start);
  // "After the 2008 crisis" dates the crisis.
  if (!side || (/the $/i.test(side[0]) && date.period.endYear === undefined)) return date;
  return {
    ...date,
    span: { ...date.span, start: date.span.start - side[0].length },
    side: side[1] ? 'before' : 'after',
  };
}

/** Four digits are a year unless their neighbours show that they count something. */
function isYear(match: RegExpExecArray): boolean {
  const { start, end } = spanOfMatch(match);
  const text = match.input;
  const followsTimeWord = Boolean(matchBefore(TIME_WORD, text, start)) && !matchBefore(COUNTING_WORD, text, start);
  const isMeasured = readUnit(text, end) ?? (readNumeral(text, start)?.end ?? end) > end;
  if (
    readCurrencyBefore(text, start) ||
    matchBefore(/\b1(?:\/| in )$/, text, start) ||
    /[人名个家次件辆户]/.test(text.charAt(end))
  )
    return false;
  if (isMeasured) return Boolean(matchBefore(/\b(?:in|the|since) $/i, text, start)) && !matchAt(/ ?%/y, text, end);
  if (matchAt(PLURAL_NOUN, text, end)) {
    const isNamed = (followsTimeWord && !matchBefore(/of $/, text, start)) || matchBefore(DETERMINER, text, start);
    return Boolean(isNamed) && Number(match[1]) >= 1800;
  }
  if (matchBefore(/: $/, text, start))
    return Boolean(matchBefore(/(?:year|date|period|[a-z]ed|年份?)\W{1,3}$/i, text, start));
  return (
    followsTimeWord ||
    (Number(match[1]) >= 1700 && Number(match[1]) <= 2100 && !matchBefore(COUNTING_WORD, text, start))
  );
}

function day(year: string | undefined, month: number, dayOfMonth?: string): Period | undefined {
  if (month < 1 || month > 12 || Number(dayOfMonth) > 31 || Number(dayOfMonth) < 1) return undefined;
  return { year: year ? Number(year) : undefined, month, day: dayOfMonth ? Number(dayOfMonth) : undefined };
}

/** 03/04/2025 is March in one country and April in another, so only its year is read. */
function numericDate(first: number, second: number, year: string | undefined): Period | undefined {
  if (first <= 12 && second <= 12 && first !== second) return { year: Number(year) };
  return day(year, Math.min(first, second), String(Math.max(first, second)));
}

function part(year: string | undefined, months: number, nth: number): Period | undefined {
  const start = day(year, (nth - 1) * months + 1);
  return start && { ...start, endMonth: nth * months };
}

function monthOf(name = ''): number {
  return MONTHS.findIndex((month) => month.slice(0, 3).toLowerCase() === name.slice(0, 3).toLowerCase()) + 1;
}

function smallNumber(numeral = ''): number {
  return readNumeral(numeral, 0)?.value ?? 0;
}
