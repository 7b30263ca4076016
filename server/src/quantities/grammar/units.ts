import type { Unit } from '../quantity';
import { matchAt, matchBefore } from './scan';

export const COUNT: Unit = { dimension: 'count', factor: 1 };
export const PERCENT: Unit = { dimension: 'percent', factor: 1 };
export const POINTS: Unit = { dimension: 'percentage points', factor: 1 };
export const RATIO: Unit = { dimension: 'ratio', factor: 1 };
export const RANK: Unit = { dimension: 'rank', factor: 1 };
export const METRE: Unit = { dimension: 'length', factor: 1 };
export const YEARS: Unit = { dimension: 'time', factor: 31_557_600 };

export interface UnitMatch {
  length: number;
  unit: Unit;
  alternative?: Unit;
}

type Row = [pattern: string, unit: Unit, alternative?: Unit];

const of = (dimension: string, factor = 1, rest: Partial<Unit> = {}): Unit => ({ dimension, factor, ...rest });
const money = (name: string, factor = 1): Unit => of(`money: ${name}`, factor);
const dollar = (country: string): Unit => ({ ...money('dollar'), country });
const POUND_WEIGHT = of('mass', 0.45359237);

const CURRENCY_SIGNS: Row[] = [
  [String.raw`U\.?S\.? ?\$|USD ?\$?`, dollar('US')],
  [String.raw`AU?\$|AUD ?\$?`, dollar('AU')],
  [String.raw`CA?\$|CAD ?\$?`, dollar('CA')],
  [String.raw`NZ\$|NZD`, dollar('NZ')],
  [String.raw`HK\$|HKD`, dollar('HK')],
  [String.raw`S\$|SGD`, dollar('SG')],
  [String.raw`R\$|BRL`, money('real')],
  [String.raw`\$`, money('dollar')],
  ['£|GBP', money('pound')],
  ['€|EUR', money('euro')],
  ['¥', money('yen'), money('yuan')],
  ['JPY', money('yen')],
  ['CNY|RMB|人民币', money('yuan')],
  [String.raw`₹|Rs\.?|INR`, money('rupee')],
  ['₩|KRW', money('won')],
  ['₦|NGN', money('naira')],
  ['₽|RUB', money('rouble')],
  ['CHF', money('franc')],
];

// The first row that matches wins, so a longer name stands above one that begins it.
const UNITS: Row[] = [
  ['(?:percentage|percent|per cent|%)[ -]?(?:points?|pts?)|ppts?|pp|个?百分点', POINTS],
  ['basis[ -]points?|bps|个?基点', { ...POINTS, factor: 0.01 }],
  ['%|per[ -]?cent|pct|pc', PERCENT],
  ['‰', { ...PERCENT, factor: 0.1 }],
  ['points?|pts', COUNT, POINTS],
  ['fold|倍', RATIO],
  ['(?:times|x|×)(?= (?:as|the|that|those|what|its|their|[a-z]+er|more|less)\\b)', RATIO],
  ['times', COUNT, RATIO],
  ['US dollars?|USD|美元', dollar('US')],
  ['港元|港币', dollar('HK')],
  ['dollars?', money('dollar')],
  ['cents?|¢', money('dollar', 0.01), money('euro', 0.01)],
  ['pounds? sterling|GBP|英镑', money('pound')],
  ['pounds?', money('pound'), POUND_WEIGHT],
  ['pence|(?<=\\d)p', money('pound', 0.01)],
  ['euros?|EUR|€(?! ?\\d)|欧元', money('euro')],
  ['yen|JPY|日元', money('yen')],
  ['yuan|renminbi|RMB|CNY|元人民币|人民币|元|块钱', money('yuan')],
  ['rupees?|卢比', money('rupee')],
  ['ro?ubles?|卢布', money('rouble')],
  ['francs?', money('franc')],
  ['naira', money('naira')],
  ['km/h|kph|kmh|(?:km|kilomet(?:re|er)s?) (?:per|an) hour|公里/小时', of('speed', 1 / 3.6)],
  ['mph|miles? (?:per|an) hour', of('speed', 0.44704)],
  ['m/s|met(?:re|er)s? (?:per|a) second', of('speed')],
  ['knots?', of('speed', 0.514444)],
  ['km[²2]|sq(?:uare|\\.)?[ -](?:km|kilomet(?:re|er)s?)|平方公里|平方千米', of('area', 1e6)],
  ['sq(?:uare|\\.)?[ -]mi(?:les?)?', of('area', 2_589_988)],
  ['m[²2]|sq(?:uare|\\.)?[ -]?m(?:et(?:re|er)s?)?|平方米', of('area')],
  ['sq(?:uare|\\.)?[ -](?:ft|feet|foot)', of('area', 0.092903)],
  ['hectares?|ha|公顷', of('area', 1e4)],
  ['acres?|英亩', of('area', 4046.856)],
  ['亩', of('area', 666.667)],
  ['m[³3]|cubic[ -]met(?:re|er)s?|立方米', of('volume', 1000)],
  ['millilit(?:re|er)s?|ml|毫升', of('volume', 0.001)],
  ['lit(?:re|er)s?|升', of('volume')],
  ['gallons?', of('volume', 3.78541, { slack: 0.21 })],
  ['kilomet(?:re|er)s?|kms?|公里|千米', of('length', 1000)],
  ['centimet(?:re|er)s?|cm|厘米', of('length', 0.01)],
  ['mm ?Hg|毫米汞柱', of('pressure')],
  ['millimet(?:re|er)s?|mm|毫米', of('length', 0.001)],
  ['micromet(?:re|er)s?|microns?|微米', of('length', 1e-6)],
  ['nanomet(?:re|er)s?|纳米', of('length', 1e-9)],
  ['met(?:re|er)s?|米', METRE],
  ['m', METRE],
  ['nautical miles?|海里', of('length', 1852)],
  ['miles?|mi|英里', of('length', 1609.344)],
  ['yards?|yds?', of('length', 0.9144)],
  ['feet|foot|ft|英尺', of('length', 0.3048)],
  ['inch(?:es)?|英寸', of('length', 0.0254)],
  ['tonnes?|metric tons?|吨', of('mass', 1000)],
  ['tons?', of('mass', 1000, { slack: 0.1 })],
  ['kilo(?:gram(?:me)?)?s?|kgs?|公斤|千克', of('mass')],
  ['milligram(?:me)?s?|mg|毫克', of('mass', 1e-6)],
  ['microgram(?:me)?s?|[µμu]g|mcg|微克', of('mass', 1e-9)],
  ['gram(?:me)?s?|克', of('mass', 0.001)],
  ['lbs?|磅', POUND_WEIGHT],
  ['ounces?|oz', of('mass', 0.0283495)],
  ['斤', of('mass', 0.5)],
  ['[°º] ?F|degrees? F(?:ahrenheit)?|℉|华氏度', of('temperature', 5 / 9, { offset: -160 / 9 })],
  ['[°º] ?C|degrees? (?:C|Celsius|centigrade)|℃|摄氏度', of('temperature')],
  ['degrees?|°', COUNT, of('temperature')],
  ['terawatt[ -]hours?|TWh', of('energy', 1e9)],
  ['gigawatt[ -]hours?|GWh', of('energy', 1e6)],
  ['megawatt[ -]hours?|MWh|兆瓦时', of('energy', 1e3)],
  ['kilowatt[ -]hours?|kWh|千瓦时', of('energy')],
  ['gigawatts?|GW|吉瓦', of('power', 1e9)],
  ['megawatts?|MW|兆瓦', of('power', 1e6)],
  ['kilowatts?|kW|千瓦', of('power', 1e3)],
  ['watts?', of('power')],
  ['terabytes?|TB', of('data', 1e12, { slack: 0.03 })],
  ['gigabytes?|GB', of('data', 1e9, { slack: 0.03 })],
  ['megabytes?|MB', of('data', 1e6, { slack: 0.03 })],
  ['kilobytes?|kB', of('data', 1e3, { slack: 0.03 })],
  ['milliseconds?|ms|毫秒', of('time', 0.001)],
  ['seconds?|secs?|秒钟?', of('time')],
  ['minutes?|mins?|分钟', of('time', 60)],
  ['hours?|hrs?|h|个?小时', of('time', 3600)],
  ['days?|天', of('time', 86_400)],
  ['weeks?|wks?|个?星期|周(?![年岁])', of('time', 604_800)],
  ['months?|个月', of('time', YEARS.factor / 12, { slack: 0.03 })],
  ['years?[ -]olds?|years? of age|years?|yrs?|周?年|周?岁', YEARS],
  ['decades?', of('time', YEARS.factor * 10)],
  ['century|centuries|个世纪', of('time', YEARS.factor * 100)],
];

// Letter case is all that tells these from "5G", "1990s" and "Group 3C".
const SYMBOLS: Row[] = [
  ['g', of('mass', 0.001)],
  ['[µμ]m', of('length', 1e-6)],
  ['nm', of('length', 1e-9)],
  ['L', of('volume')],
  ['W', of('power')],
  ['(?<= )s', of('time')],
  ['(?<=\\d)C', of('temperature')],
  ['(?<=\\d)F', of('temperature', 5 / 9, { offset: -160 / 9 })],
];

const anyOf = (rows: Row[]): string => rows.map(([pattern]) => `(${pattern})`).join('|');
const WORD_END = '(?:(?<![a-zA-Z])|(?![a-zA-Z]))';
const UNIT = new RegExp(`[ -]{0,2}(?:${anyOf(UNITS)})${WORD_END}`, 'iy');
const SYMBOL = new RegExp(` ?(?:${anyOf(SYMBOLS)})(?![a-zA-Z\\d])`, 'y');
const CURRENCY = new RegExp(`(?:(?<![A-Za-z])|(?=[$£€]))(?:${anyOf(CURRENCY_SIGNS)}) ?$`);

export function readUnit(text: string, offset: number): UnitMatch | undefined {
  return toUnit(matchAt(UNIT, text, offset), UNITS) ?? toUnit(matchAt(SYMBOL, text, offset), SYMBOLS);
}

export function readCurrencyBefore(text: string, offset: number): UnitMatch | undefined {
  return toUnit(matchBefore(CURRENCY, text, offset), CURRENCY_SIGNS);
}

export function isMoney(unit: Unit): boolean {
  return unit.dimension.startsWith('money');
}

export function areConvertible(a: Unit, b: Unit): boolean {
  return a.dimension === b.dimension && (!a.country || !b.country || a.country === b.country);
}

function toUnit(match: RegExpExecArray | null, rows: Row[]): UnitMatch | undefined {
  const row = match && rows[match.findIndex((group, index) => index > 0 && group !== undefined) - 1];
  return row ? { length: match[0].length, unit: row[1], alternative: row[2] } : undefined;
}
