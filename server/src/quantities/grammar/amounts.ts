import type { Amount, Unit } from '../quantity';
import { magnitudeOf, NUMERAL_START, readNumeral, tidy, withMoneyMagnitude, type Numeral } from './numerals';
import { matchAt, matchBefore } from './scan';
import { COUNT, METRE, PERCENT, POINTS, RANK, readCurrencyBefore, readUnit, YEARS, type UnitMatch } from './units';

const START = new RegExp(NUMERAL_START, 'gi');
const MINUS = /(?:(?<=^|[\s(=:,[\p{Script=Han}])[-−–]|−|\bminus |负|零下)$/u;
const PART_OF_NAME = /(?:[A-Za-z]-?|[#§_/^@]|\d[:.])$/;
const LABEL =
  /\b(?:pp?|no|nos|vol|fig|figs|figure|table|page|pages|section|chapter|article|appendix|phase|stage|type|grade|level|version|v|step|route|ref|item|room|line|class|group|season|episode|part|day|week)\.? $/i;
const NAME_BEFORE = /(?:[\p{L}:&] \p{Lu}[\p{L}]*|\p{Lu}{2}|\p{Lu}&\p{Lu}) $/u;
const LISTED_NAME = /(?:,| and) the(?: \p{Lu}[\p{L}']*){1,3} $|\p{Ll}(?:,| and) \p{Lu}\p{Ll}+ $/u;
const COUNTED_NOUN =
  /(?: [a-z-]+)? (?:of|people|children|wo?men|staff|were|(?!was|has|is|as|its|this|his)[a-z]+s)\b| \p{Lu}\p{Ll}+s\b| (?:to|or|and|out) [\do]|-/uy;
const PER_NUMBER =
  /(?: [a-z-]+){0,3} (?:per|for every|in every) (?:(\d[\d,]*0)\b|(?:one |1 )?(hundred|thousand|million))/iy;
const GOES_ON = /[A-Za-z_\d]|[:.]\d|\/\d/y;
const CLASSIFIER = /[个人名位次家件辆台座条所项户只例起场届份张本种间套架艘头棵栋岁]/y;
const ONE_AS_PRONOUN =
  /(?<=\b(?:no|the|this|that|any|each|every|which|a|an|another|only) )one\b|one(?! [a-z])|one (?:of|another|who|that|which|can|could|may|might|must|would|should|is|was|has|in|to|day|side|way|hand|such|by|or)\b/iy;
const AGE = /\b(?:aged?|ages|age (?:of|was|is)) (?:(?:over|under|between|from) )?$/i;
const HEADER_UNIT =
  /(?:[(（](?:in )?([^()（）]{1,24})[)）]|[ _]((?:(?:usd|gbp|eur|thousands|millions|billions|pct|percent|%|[$£€](?:m|bn|k)?)[ _]?){1,2})) ?: ?$/i;
const COMPOUND_RATIOS = [7, 12, 16, 24, 60];
const RANGE_LINK = /^ ?(?:[-–—~～至到]|--|to|or|and) ?$/i;
const CHANGING =
  /\b(?:from|rose|fell|grew|up|down|by|increased?|decreased?|dropped|climbed|jumped|declined) (?:about |around |roughly )?$|[从由]$/i;
const RANGING = /\b(?:rang(?:e[sd]?|ing)|var(?:y|ies|ied|ying)|aged?|anywhere)(?: in \w+)? from $/i;

/** Amounts that are built on a numeral, each with its sign, currency and unit, and with ranges joined. */
export function findAmounts(text: string): Amount[] {
  const amounts: Amount[] = [];
  const starts = new RegExp(START);
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const numeral = readNumeral(text, match.index);
    if (!numeral) {
      starts.lastIndex += matchAt(/[一二两三四五六七八九十]*/y, text, starts.lastIndex)?.[0].length ?? 0;
      continue;
    }
    const previous = amounts.at(-1);
    const amount = readAmount(text, match.index, numeral, previous);
    const joined = amount && previous && (asCompound(text, previous, amount) ?? asRange(text, previous, amount));
    if (joined) amounts[amounts.length - 1] = joined;
    else if (amount) amounts.push(amount);
    starts.lastIndex = amount?.core.end ?? numeral.end;
  }
  return amounts;
}

function readAmount(text: string, start: number, bare: Numeral, previous: Amount | undefined): Amount | undefined {
  const followsAmount = previous !== undefined && /^ ?[-–]$/.test(text.slice(previous.core.end, start).slice(0, 3));
  const innerSign = followsAmount ? 0 : (matchBefore(MINUS, text, start)?.[0].length ?? 0);
  const currency = readCurrencyBefore(text, start - innerSign);
  const numeral = currency ? withMoneyMagnitude(text, bare) : bare;
  const opening = start - innerSign - (currency?.length ?? 0);
  const endsRange = previous !== undefined && opening - previous.core.end <= 2;
  const outerSign = currency && !endsRange ? (matchBefore(MINUS, text, opening)?.[0].length ?? 0) : 0;
  const isRank = numeral.form === 'ordinal' || text.charAt(start - 1) === '第';
  const written = currency || isRank ? undefined : readUnit(text, numeral.end);
  // In "the Greens won 23 seats, the Liberals 17" the verb is left out, and the 17 is no part of the name.
  const isListed = followsAmount || (previous !== undefined && matchBefore(LISTED_NAME, text, start) !== null);
  if (!currency && !isListed && !isAmount(text, start - innerSign, numeral, written)) return undefined;

  const core = { start: opening - outerSign, end: numeral.end + (written?.length ?? 0) };
  const header = currency || written ? undefined : readHeader(text, core.start);
  const unit = currency?.unit ?? written?.unit ?? header?.unit ?? bareUnit(text, start, isRank);
  const scale = numeral.scale === 1 ? (header?.scale ?? 1) : 1;
  const value = tidy((innerSign || outerSign ? -numeral.value : numeral.value) * scale);
  const amount: Amount = {
    kind: 'amount',
    span: core,
    core,
    numeral: { start: start - innerSign, end: numeral.end },
    value,
    step: numeral.step * scale,
    scale: numeral.scale * scale,
    bound: numeral.over ? 'over' : 'exact',
    unit,
    header: header?.text,
    form: isRank ? 'ordinal' : numeral.form,
  };
  return withAlternative(text, amount, (currency ?? written)?.alternative);
}

/** Not so the digits of a name, a label, a time of day or a reference, nor "one" as a pronoun. */
function isAmount(text: string, start: number, numeral: Numeral, unit: UnitMatch | undefined): boolean {
  if (numeral.form === 'words' && /\p{Script=Han}/u.test(text.charAt(start))) {
    const isCounted = Boolean(unit ?? matchAt(CLASSIFIER, text, numeral.end));
    // 一天 is as often "one day" in a story as a length of time.
    const isTimed =
      (matchAt(/个?小时|分钟/y, text, numeral.end) ?? matchBefore(/(?:不到|不足|超过|将近)$/, text, start)) !== null;
    if (text.slice(start, numeral.end) === '一')
      return unit !== undefined && (unit.unit.dimension !== 'time' || isTimed);
    return (
      isCounted ||
      numeral.value > 100 ||
      text.charAt(start - 1) === '第' ||
      matchAt(/[至到]/y, text, numeral.end) !== null
    );
  }
  const isPlain =
    !unit &&
    numeral.scale === 1 &&
    numeral.form !== 'ordinal' &&
    /^(?:\d{1,3}|\p{Lu}\w+)$/u.test(text.slice(start, numeral.end));
  if (isPlain && matchBefore(NAME_BEFORE, text, start) && !matchAt(COUNTED_NOUN, text, numeral.end)) return false;
  if (numeral.form !== 'digits')
    return unit !== undefined || numeral.value !== 1 || !matchAt(ONE_AS_PRONOUN, text, start);
  if (matchBefore(PART_OF_NAME, text, start) && !matchBefore(/\b(?:to|under|over|top)-$/i, text, start)) return false;
  if (unit) return true;
  if (matchAt(GOES_ON, text, numeral.end) || matchAt(/ ?[ap]\.?m\b/iy, text, numeral.end)) return false;
  const isReference = matchBefore(/\[[\d, –-]*$/, text, start) && matchAt(/[\d, –-]{0,30}\]/y, text, numeral.end);
  const isLabel =
    numeral.scale === 1 &&
    matchBefore(LABEL, text, start) &&
    !matchBefore(/\b(?:last|this|that|a|per|each) \w+ $/i, text, start);
  return !isReference && !isLabel;
}

function bareUnit(text: string, start: number, isRank: boolean): Unit {
  if (isRank) return RANK;
  return matchBefore(AGE, text, start) ? YEARS : COUNT;
}

/** A table gives the unit in its header: "Revenue ($m): 4.1". */
function readHeader(text: string, start: number): { text: string; unit: Unit; scale: number } | undefined {
  const [, bracketed, header = bracketed] = matchBefore(HEADER_UNIT, text, start) ?? [];
  if (header === undefined) return undefined;
  const words = header.replace(/'?000s?/, ' thousand').match(/[a-z]+|[^a-z\s,]/gi) ?? [];
  const currency = words.map((word) => readCurrencyBefore(word.toUpperCase(), word.length)).find(Boolean);
  const written = readUnit(header.replace(/^\w+(?:ions?|ands?) (?:of )?|^[万亿]/i, ''), 0);
  const chinese = header.startsWith('万') ? 1e4 : header.startsWith('亿') ? 1e8 : 1;
  const magnitudes = words
    .filter((word) => currency !== undefined || word.length > 2 || word === 'bn')
    .map(magnitudeOf);
  return { text: header, unit: (currency ?? written)?.unit ?? COUNT, scale: Math.max(chinese, ...magnitudes) };
}

function withAlternative(text: string, amount: Amount, unit: Unit | undefined): Amount {
  const { value, step, scale } = amount;
  if (unit === POINTS && /%|per ?cent/.test(text.slice(Math.max(0, amount.core.start - 80), amount.core.end + 80))) {
    return { ...amount, unit, alternative: { value, step, scale, unit: COUNT } };
  }
  if (unit) return { ...amount, alternative: { value, step, scale, unit } };
  const per = amount.unit === COUNT ? matchAt(PER_NUMBER, text, amount.core.end) : null;
  const base = per && (per[1] ? Number(per[1].replaceAll(',', '')) : magnitudeOf(per[2] ?? ''));
  if (base) return { ...amount, alternative: { value, step, scale, unit: { ...PERCENT, factor: 100 / base } } };
  if (amount.unit !== COUNT || !matchBefore(/\dm$/, text, amount.numeral.end)) return amount;
  return { ...amount, alternative: { value: value / scale, step: step / scale, scale: 1, unit: METRE } };
}

/** Joins "2 hours and 15 minutes" and "5 feet 11 inches", in the smaller unit. */
function asCompound(text: string, large: Amount, small: Amount): Amount | undefined {
  const ratio = tidy(large.unit.factor / small.unit.factor);
  const isCompound =
    large.unit.dimension === small.unit.dimension &&
    COMPOUND_RATIOS.includes(ratio) &&
    small.value < ratio &&
    large.bound === 'exact' &&
    /^(?:,? (?:and )?|零)?$/.test(text.slice(large.core.end, small.core.start));
  if (!isCompound) return undefined;
  const core = { start: large.core.start, end: small.core.end };
  return { ...small, span: core, core, numeral: core, form: 'words', value: large.value * ratio + small.value };
}

/** Joins "10–15%", "between 3 and 4 million" and "ranged from 2 to 5 days", but not "rose from 3 to 4". */
function asRange(text: string, low: Amount, high: Amount): Amount | undefined {
  if (high.core.start - low.core.end > 5 || low.bound === 'range' || high.form === 'ordinal') return undefined;
  const link = text.slice(low.core.end, high.core.start);
  if (!RANGE_LINK.test(link)) return undefined;
  const between = matchBefore(/\bbetween $/i, text, low.core.start);
  const ranging = matchBefore(RANGING, text, low.core.start);
  const isBare = low.unit === COUNT && low.core.end === low.numeral.end;
  if (/and/i.test(link) && !between) return undefined;
  if (/to|[至到]/i.test(link) && !ranging && matchBefore(CHANGING, text, low.core.start)) return undefined;
  if (!isBare && high.unit !== COUNT && low.unit.dimension !== high.unit.dimension) return undefined;

  const sharesScale = low.scale === 1 && low.value * high.scale < high.value;
  const value = sharesScale ? tidy(low.value * high.scale) : low.value;
  if (value >= high.value) return undefined;
  const core = { start: low.core.start, end: high.core.end };
  return {
    ...high,
    span: { start: core.start - (between?.[0].length ?? (ranging ? 'from '.length : 0)), end: core.end },
    core,
    numeral: { start: low.numeral.start, end: high.numeral.end },
    value,
    high: high.value,
    step: Math.min(high.step, low.step * (sharesScale ? high.scale : 1)),
    bound: 'range',
    unit: high.unit === COUNT ? low.unit : high.unit,
    alternative: undefined,
  };
}
