import { describe, expect, it } from 'vitest';
import { findQuantities } from '../../server/src/quantities/find';
import { sliceSpan } from '../../server/src/text/span';

const amountsIn = (text: string) => findQuantities(text).filter((quantity) => quantity.kind === 'amount');
const marked = (text: string) => /\{(.*)\}/s.exec(text)?.[1];
const unmarked = (text: string) => text.replace(/[{}]/g, '');

describe('amounts', () => {
  it.each<[string, number, string?, string?]>([
    ['{4.1m} trips', 4.1e6],
    ['{4,100,000} trips', 4.1e6],
    ['{4 100 000} trips', 4.1e6],
    ['{4.100.000} trips', 4.1e6],
    ['{12,34,567} voters', 1_234_567],
    ['{533K} jobs', 533_000],
    ['{2000} people came', 2000],
    ['{4.1\nmillion} trips', 4.1e6],
    ['{twenty-five} beds', 25],
    ['{two hundred and five thousand} homes', 205_000],
    ['{one thousand two hundred} homes', 1200],
    ['{one and a half million} people', 1.5e6],
    ['{a quarter of a million} people', 250_000],
    ['{half a billion} people', 5e8],
    ['{two dozen} boats', 24],
    ['{3 × 10^8} cells', 3e8],
    ['{2.5 × 10⁻³} of it', 0.0025],
    ['growth of {−3.2%}', -3.2, 'percent'],
    ['{3,5%} of them', 3.5, 'percent'],
    ['up {1,000 %}', 1000, 'percent'],
    ['{3 percentage points}', 3, 'percentage points'],
    ['{3 out of 4} judges', 75, 'percent'],
    ['{one in five} adults', 20, 'percent'],
    ['{three-quarters} of them', 75, 'percent'],
    ['{$2bn}', 2e9, 'money: dollar'],
    ['{US$ 5 m}', 5e6, 'money: dollar'],
    ['{-£40k}', -40_000, 'money: pound'],
    ['{Rs 12 crore}', 1.2e8, 'money: rupee'],
    ['a {13-kilometre} road', 13, 'length'],
    ['it {trebled}', 3, 'ratio'],
    ['rose {fourfold}', 4, 'ratio'],
    ['{no more than 40} beds', 40, 'count', 'at-most'],
    ['{just under 40} beds', 40, 'count', 'nearly'],
    ['{40 or more} beds', 40, 'count', 'at-least'],
    ['it went up to {40%}', 40, 'percent', 'exact'],
    ['spread over {three years}', 3, 'time', 'exact'],
    ['it {more than halved}', 0.5, 'ratio', 'under'],
    ['{most} riders', 50, 'percent', 'over'],
    ['{between 3 and 4 million} people', 3e6, 'count', 'range'],
    ['{10–15%}', 10, 'percent', 'range'],
    ['{$10-$15}', 10, 'money: dollar', 'range'],
    ['Revenue (£m): {2.4}', 2.4e6, 'money: pound'],
    ['{410万}次', 4.1e6],
    ['{４１０万}次', 4.1e6],
    ['{四百一十万}次', 4.1e6],
    ['{两万五}', 25_000],
    ['{1亿2000万}人', 1.2e8],
    ['{1.2万亿元}', 1.2e12, 'money: yuan'],
    ['{300多万}人', 3e6, 'count', 'over'],
    ['{六成五}', 65, 'percent'],
    ['{百分之六十一}', 61, 'percent'],
    ['{近四分之三}', 75, 'percent', 'nearly'],
    ['{五千米}', 5000, 'length'],
    ['{翻两番}', 4, 'ratio'],
    ['{增长了两倍}', 3, 'ratio'],
  ])('reads %j', (text, value, dimension = 'count', bound = 'exact') => {
    const plain = unmarked(text);
    const found = amountsIn(plain).map((amount) => [
      sliceSpan(plain, amount.span),
      amount.value * (text.includes('千米') ? amount.unit.factor : 1),
      amount.unit.dimension,
      amount.bound,
    ]);
    expect(found).toEqual([[marked(text), value, dimension, bound]]);
  });

  it('lends the second magnitude and unit to the first', () => {
    expect(amountsIn('It rose from 3.4 to 4.1 million.').map(({ value }) => value)).toEqual([3.4e6, 4.1e6]);
    expect(amountsIn('It rose from 5 to 8%.').map(({ unit }) => unit.dimension)).toEqual(['percent', 'percent']);
    expect(amountsIn('It rose from 900 to 1.2 million.').map(({ value }) => value)).toEqual([900, 1.2e6]);
  });

  it.each([
    'No one came, and one of them left.',
    'COVID-19, H1N1, 5G and Q-tips',
    'See p. 12, Table 3 and reference [4, 7].',
    'The crew of Apollo 16 met at 10:30 or 4 pm.',
    'It is the most important and most widely read.',
    'They met at half-time in the second half.',
    'https://example.org/2024/400-trips',
    'As shown before (Ode et al., 2019; Marden, 2020).',
    '一些人十分喜欢五四运动，千万不要统一。',
  ])('finds no figure in %j', (text) => {
    expect(findQuantities(text).filter((found) => found.kind === 'date' || found.form !== 'ordinal')).toEqual([]);
  });
});

describe('dates', () => {
  it.each<[string, object]>([
    ['in {2025} trips rose', { year: 2025 }],
    ['the {2024} elections', { year: 2024 }],
    ['on {3 February 2026}', { year: 2026, month: 2, day: 3 }],
    ['on {Sept. 3rd, 2026}', { year: 2026, month: 9, day: 3 }],
    ['{2026-02-03}', { year: 2026, month: 2, day: 3 }],
    ['{03/04/2025}', { year: 2025 }],
    ['{Q3 2024}', { year: 2024, month: 7, endMonth: 9 }],
    ['the {first half of 2010}', { year: 2010, month: 1, endMonth: 6 }],
    ['in {2019–24}', { year: 2019, endYear: 2024 }],
    ['the {1980s}', { year: 1980, endYear: 1989 }],
    ['{last year}', { fromNow: -1 }],
    ['{a year earlier}', { fromThen: -1 }],
    ['{2018年10月1日}', { year: 2018, month: 10, day: 1 }],
    ['{二〇二五年}', { year: 2025 }],
  ])('reads %j', (text, period) => {
    const plain = unmarked(text);
    const found = findQuantities(plain).map((date) => [
      sliceSpan(plain, date.span),
      date.kind === 'date' && date.period,
    ]);
    expect(found).toEqual([[marked(text), period]]);
  });
});
