import type { Amount, Measure } from '../quantity';
import { chineseDigit } from './chinese-numerals';
import { magnitudeOf, readNumeral, SMALL_NUMBERS, SMALL_ORDINALS, TENS } from './numerals';
import { readInTurn } from './scan';
import { COUNT, PERCENT, POINTS, RATIO, readUnit, YEARS } from './units';

type Reading = Partial<Measure> & Pick<Measure, 'value' | 'unit' | 'form'>;
type Phrase = [pattern: RegExp, read: (match: RegExpExecArray) => Reading | undefined];

const phrase = (pattern: string): RegExp => new RegExp(pattern, 'gi');
const ONE_TO_NINE = SMALL_NUMBERS.slice(1, 10).join('|');
const SMALL = String.raw`(?:\d{1,3}(?:\.\d)?|${SMALL_NUMBERS.slice(1).join('|')})`;
const PARTS = [...SMALL_ORDINALS.slice(3), 'quarter'].join('|');
const CHINESE = '[零一二两三四五六七八九十百千万点\\d.]{1,12}';
// What may follow a fraction, as against "a third party" and "the second half".
const AS_FRACTION = String.raw`(?= *(?:$|[.,;:)□(]|(?:of|to|in|from|since|over|between|and|or|last|this|as|than|on|compared|more|less|fewer|higher|lower|are|were|have|had|said|say|did|do)\b))`;
const NOT_SUPERLATIVE = String.raw`(?! (?:[a-z]+(?:ly|ous|ful|ive|able|ible)|recent|important|common|popular|often|frequent|significant|abundant|prominent|prevalent|severe|well|in|since|at|and|to)\b)`;

const PHRASES: Phrase[] = [
  [phrase(String.raw`\bhalf an hour\b|\ba half[ -]hour\b|半个?小时`), () => minutes(30)],
  [
    phrase(String.raw`\b(three[ -]quarters|a quarter) of an hour\b`),
    (match) => minutes(/three/i.test(match[0]) ? 45 : 15),
  ],
  [phrase(String.raw`\b(?:an|one) hour and a half\b|一个半小时`), () => minutes(90)],
  [phrase(String.raw`\b(?:a|one) year and a half\b|一年半`), () => years(1.5)],
  [phrase(String.raw`\bhalf a year\b|(?<![上下])半年`), () => years(0.5)],
  [phrase(String.raw`\bhalf a century\b|半个世纪`), () => ({ ...years(50), step: 10 })],
  [phrase(String.raw`\b(?:a quarter of a|a quarter)[ -]century\b`), () => ({ ...years(25), step: 5 })],
  [phrase(String.raw`\ba fortnight\b`), () => ({ ...minutes(14 * 24 * 60), step: 24 * 60 })],
  [phrase(String.raw`\bhalf a dozen\b`), () => ({ value: 6, unit: COUNT, form: 'words' })],
  [
    phrase(String.raw`\b(half|a quarter|three[ -]quarters) (?:of )?a (?:percentage )?point\b`),
    ([, part = '']) => ({
      value: /half/i.test(part) ? 0.5 : /three/i.test(part) ? 0.75 : 0.25,
      step: 0.01,
      unit: POINTS,
      form: 'words',
    }),
  ],
  [
    phrase(
      String.raw`(?<=\b(?:than|over|under|about|nearly|almost|around|for|within|took|takes|lasted|lasts|least|to) )an? (?:minute|hour|day|week|month|year|mile|kilomet(?:re|er)|met(?:re|er)|foot|inch|acre|hectare|ton(?:ne)?|kilo(?:gram)?|lit(?:re|er)|percentage point)\b(?! (?:ago|earlier|later|before))|\ba (?:decade|century)\b`,
    ),
    (match) => ({ value: 1, unit: readUnit(match[0], match[0].indexOf(' '))?.unit ?? YEARS, form: 'words' }),
  ],
  [
    phrase(
      String.raw`(?<![\w.,/-])(${SMALL})(?:[ -]in[ -](?:every )?| out of (?:every )?| of every )(${SMALL}|(?:${TENS.join('|')})(?:-(?:${ONE_TO_NINE}))?|(?:a |one )?(?:hundred|thousand)|\d{1,3},000|[1-9]000(?<=1 in \d{4}))(?![\w%]|[.,]\d| (?:years|months|weeks|days|hours|minutes|million|billion|per ?cent)\b)`,
    ),
    (match) => oneIn(numberOf(match[1]), numberOf(match[2]), / out of (?!every)/i.test(match[0])),
  ],
  [
    phrase(
      String.raw`(?<![\w.,/-])(\d{1,3}(?:\.\d+)?) ?/ ?(10{1,5}|[2-5]|(?<=\b1/)[1-9]\d?,?00+)(?![\w/]|[.,]\d)|([½⅓⅔¼¾⅕])(?<!\d ?.)`,
    ),
    ([, top, bottom, sign]) => {
      const [part, whole] = sign ? sign.normalize('NFKC').split('⁄') : [top, bottom];
      return oneIn(Number(part), numberOf(whole), false);
    },
  ],
  [
    phrase(
      String.raw`\b(?:(${ONE_TO_NINE})[ -](${PARTS})s|one-(${PARTS})|(?:a|an|one) (${PARTS})${AS_FRACTION})\b(?! of a [mb]illion)(?<!\d [mb]illion a quarter)`,
    ),
    ([, count, many, hyphened, single]) => {
      const part = (many ?? hyphened ?? single ?? '').toLowerCase();
      return oneIn(count ? numberOf(count) : 1, part === 'quarter' ? 4 : SMALL_ORDINALS.indexOf(part), false);
    },
  ],
  [
    phrase(
      String.raw`(?<=\b(?:cut|slashed|reduced) (?:\w+ ){0,3})in half\b|\bhalv(?:e[sd]?|ing)\b(?<!two halves)|减半|腰斩`,
    ),
    () => times(0.5),
  ],
  [
    phrase(
      String.raw`\bhalf(?= as (?:many|much|likely|high|large|big)\b| (?:that|what|the (?:rate|level|price|cost|size))\b)`,
    ),
    ({ input, index }) => times(/^[\w ]{0,40} again\b/.test(input.slice(index)) ? 1.5 : 0.5),
  ],
  [
    phrase(
      String.raw`(?<!\b(?:first|second|last|latter|other|and a|back|front|[a-z]+ern)[ -])(?<![\w-])(?:one[ -])?half(?![\w-]| (?:of )?a [mb]illion| (?:time|marathon|brother|sister|past|an?)\b)|(?<!另)一半|(?<![过大多])半数`,
    ),
    () => oneIn(1, 2, false),
  ],
  [phrase('过半数?'), () => ({ value: 50, unit: PERCENT, form: 'fraction', bound: 'over' })],
  [
    phrase(
      String.raw`\b(?:(doubl|tripl|trebl|quadrupl|quintupl)(?:ed|ing|es(?= (?:the|in|to|its|their)\b)|e(?= (?:the|that|what|its|their|in|by|to|over|from|since)\b|[.,]))|(twice)(?= (?:as|the|that|what|its|their)\b))`,
    ),
    ([, stem = 'doubl']) => times({ doubl: 2, tripl: 3, trebl: 3, quadrupl: 4 }[stem.toLowerCase()] ?? 5),
  ],
  [phrase('翻了?([一两二三])?番|翻了?一?倍|加倍|倍增'), ([, count]) => times(2 ** chineseDigit(count ?? '一'))],
  // What grows by twice itself ends up three times as large.
  [
    phrase(`(?:增长|增加|上涨|上升|提高|提升)了?(近|约|逾|超过?)?(${CHINESE})倍(多|以上)?`),
    ([, before, count, after]) => {
      const bound = before === '近' ? 'nearly' : before === '约' ? 'about' : (before ?? after) ? 'over' : 'exact';
      return { ...times(numberOf(count) + 1), bound };
    },
  ],
  [phrase(`([百千])分之(${CHINESE})`), ([, of, count]) => percentage(count ?? '', of === '百' ? 1 : 0.1)],
  [phrase(`(${CHINESE})分之(${CHINESE})`), ([, whole, part]) => oneIn(numberOf(part), numberOf(whole), false)],
  [
    phrase('(?<![\\d.])([一二两三四五六七八九1-9])成([一二三四五六七八九半])?(?![员本立为功果长绩熟不分])'),
    ([, tens = '', ones]) => {
      const value = numberOf(tens) * 10 + (ones === '半' ? 5 : ones ? chineseDigit(ones) : 0);
      return { value, unit: PERCENT, form: ones && ones !== '半' ? 'words' : 'fraction' };
    },
  ],
  [phrase(String.raw`\b(?:almost|nearly|virtually) (?:all|every)\b|几乎(?:所有|全部)`), () => vague(85, 100, PERCENT)],
  [
    phrase(String.raw`\b(?:an?|the) (?:vast|overwhelming|great|large) majority\b|绝大多数|绝大部分`),
    () => vague(66, 100, PERCENT),
  ],
  [
    phrase(
      String.raw`\b(?:an?|the) (?:(?:clear|slim|narrow|small|slight) )?majority\b(?! (?:leader|stake|owner|shareholder|opinion|government|in|of \d))|(?<!\bat (?!most [a-z]+s\b))(?<!\b(?:the|a|its|their|his|her|our|second|third|\w+'s|and|is|are|was|were) )(?<![\w-])most(?= [a-z])${NOT_SUPERLATIVE}(?! [a-z]+ed\b(?! [a-z]+s\b))|大多数|大部分|(?<![许众很])多数`,
    ),
    () => ({ value: 50, unit: PERCENT, form: 'vague', bound: 'over' }),
  ],
  [
    phrase(String.raw`\b(?:a|the) (?:(?:small|tiny) )?minority(?= of\b)|少数(?!民族)`),
    () => ({ value: 50, unit: PERCENT, form: 'vague', bound: 'under' }),
  ],
  [
    phrase(
      String.raw`(?<!\d )\b(?:(tens|hundreds) of )?(dozens|hundreds|thousands|millions|billions|trillions)(?= of\b| [a-z]+ed\b| (?:more|are|were|have)\b)`,
    ),
    ([, many, size]) => severalTimes(magnitudeOf(size ?? '') * (many ? (/tens/i.test(many) ? 10 : 100) : 1), !many),
  ],
  [
    phrase('(?<![人次总指参分基系岁户])[数几]([十百千]?[万亿]|[十百千])'),
    ([, size]) => severalTimes(numberOf(`一${size}`), false),
  ],
];

/** Amounts that are set phrases rather than a numeral and a unit: "a third", "one in five", "most", "doubled", 六成. */
export function findPhrases(text: string): Amount[] {
  return readInTurn(text, PHRASES, (reading, span): Amount => ({
    kind: 'amount',
    span,
    core: span,
    numeral: span,
    step: 1,
    scale: 1,
    bound: 'exact',
    ...reading,
  })).filter(({ value }) => Number.isFinite(value));
}

function numberOf(words = ''): number {
  const whole = /^(?:hundred|thousand)/i.test(words) ? `one ${words}` : words.replace(/^[百千万]/, '一$&');
  return readNumeral(whole, 0)?.value ?? Number.NaN;
}

/** "14 out of 37" is a count of a count, and is left to be read as two numbers. */
function oneIn(part: number, whole: number, mayBeCount: boolean): Reading | undefined {
  if (part > whole || (mayBeCount && ![3, 4, 5, 10, 100].includes(whole))) return undefined;
  const value = (100 * part) / whole;
  const isPrecise = whole === 100 ? part > 1 : !Number.isInteger(part);
  return isPrecise ? { value, unit: PERCENT, form: 'words' } : { value, unit: PERCENT, form: 'fraction' };
}

function percentage(words: string, factor: number): Reading {
  const step = /[点.]/.test(words) ? 0.1 : 1;
  return { value: numberOf(words), step, unit: { ...PERCENT, factor }, form: 'words' };
}

function minutes(value: number): Reading {
  return { value, step: 5, unit: { dimension: 'time', factor: 60 }, form: 'words' };
}

function years(value: number): Reading {
  return { value, step: 0.2, unit: YEARS, form: 'words' };
}

function times(value: number): Reading {
  return { value, unit: RATIO, form: 'multiple' };
}

function vague(value: number, high: number, unit = COUNT): Reading {
  return { value, high, unit, form: 'vague', bound: 'range' };
}

/** "Thousands" runs up to a million, but "tens of thousands" only to a hundred thousand. */
function severalTimes(size: number, isOpen: boolean): Reading {
  return vague(size * 1.5, size * (size === 12 ? 16 : isOpen && size >= 1000 ? 1000 : 10));
}
