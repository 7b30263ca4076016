import fc from 'fast-check';

/** A made-up report, one true statement about it, and the same statement with its figure or direction changed. */
export interface GeneratedCase {
  report: string;
  truth: string;
  falsehood: string;
}

interface Series {
  body: string;
  verb: string;
  noun: string;
  year: number;
  before: number;
  after: number;
}

const ACTIVITIES = [
  ['The Wexmoor library', 'lent', 'books'],
  ['The harbour authority', 'inspected', 'vessels'],
  ['Alder Hospital', 'treated', 'patients'],
  ['The city', 'planted', 'trees'],
  ['Norvale Foods', 'shipped', 'crates'],
  ['The transit agency', 'sold', 'tickets'],
  ['The shelter', 'served', 'meals'],
  ['The county', 'issued', 'building permits'],
] as const;
const OPINIONS = [
  ['residents', 'support the levy', 'want more parking'],
  ['nurses', 'work night shifts', 'belong to a union'],
  ['customers', 'ordered online', 'used a voucher'],
  ['farmers', 'grow barley', 'keep sheep'],
] as const;
const SMALL = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const FRACTIONS: [number, string][] = [
  [10, 'one in ten'],
  [20, 'one in five'],
  [20, 'a fifth of'],
  [25, 'a quarter of'],
  [33, 'a third of'],
  [40, 'two in five'],
  [50, 'half of'],
  [67, 'two-thirds of'],
  [75, 'three-quarters of'],
  [90, 'nine out of ten'],
];

const grouped = (value: number) => value.toLocaleString('en');
const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
const inside = (body: string) => body.replace(/^The/, 'the');
const written = (value: number, style: number) =>
  value < 1e6 || style % 3 === 0
    ? grouped(value)
    : `${Number((value / 1e6).toFixed(3))}${style % 3 === 1 ? ' million' : 'm'}`;
const pick = <Item>(items: readonly Item[], choice: number) => items[choice % items.length] as Item;
const choice = fc.noBias(fc.nat(9999));

const series: fc.Arbitrary<Series> = fc
  .tuple(
    choice,
    fc.noBias(fc.integer({ min: 120, max: 980 })),
    choice,
    fc.noBias(fc.integer({ min: 8, max: 45 })),
    fc.boolean(),
    choice,
  )
  .map(([activity, digits, size, percent, isRise, year]) => {
    const [body, verb, noun] = pick(ACTIVITIES, activity);
    const unit = pick([1, 10, 100, 10_000], size);
    const after = Math.round(digits * (1 + (isRise ? percent : -percent) / 100));
    return { body, verb, noun, year: 2011 + (year % 14), before: digits * unit, after: after * unit };
  });

function reportOn({ body, verb, noun, year, before, after }: Series, layout: number, style: number) {
  const [was, is] = [written(before, style), written(after, style)];
  const way = after > before ? 'up' : 'down';
  return pick(
    [
      `${body} ${verb} ${is} ${noun} in ${year}, ${way} from ${was} in ${year - 1}.`,
      `In ${year}, ${inside(body)} ${verb} ${is} ${noun}, compared with ${was} a year earlier.`,
      `${body} ${verb} ${was} ${noun} in ${year - 1} and ${is} in ${year}.`,
      `${body} ${verb} ${was} ${noun} in ${year - 1}. In ${year} it ${verb} ${is}.`,
      `The number of ${noun} ${verb} by ${inside(body)} ${after > before ? 'rose' : 'fell'} from ${was} in ${year - 1} to ${is} in ${year}.`,
      `Review of ${year}\n\n${body} ${verb} ${is} ${noun}, against ${was} in\n${year - 1}.`,
    ],
    layout,
  );
}

function statementsOn(
  { body, verb, noun, year, before, after }: Series,
  wording: number,
  style: number,
): [string, string] {
  const [right, wrong] = after > before ? [0, 1] : [1, 0];
  const gap = Math.abs(after - before);
  const percent = Math.round((100 * gap) / before);
  const place = 10 ** (String(after).length - 2);
  const round = Math.round(after / place) * place;
  const level = (figure: string, when = year) => `${body} ${verb} ${figure} ${noun} in ${when}.`;
  const moved = (way: number, rest: string) =>
    `The number of ${noun} ${verb} by ${inside(body)} ${
      pick(
        [
          ['rose', 'fell'],
          ['increased', 'decreased'],
          ['grew', 'dropped'],
        ],
        style,
      )[way]
    } ${rest}.`;
  const compared = (way: number, figure: string) =>
    `${body} ${verb} ${figure}${['more', 'fewer'][way]} ${noun} in ${year} than in ${year - 1}.`;
  return pick<[string, string]>(
    [
      [level(written(after, style)), level(written(after * 3, style))],
      [level(written(after, style)), level(written(before, style))],
      [level(written(before, style), year - 1), level(written(after, style), year - 1)],
      [level(grouped(after)), level(grouped(after * 10))],
      [level(`about ${written(round, style)}`), level(`about ${written(round * 2, style)}`)],
      [level(`more than ${written(round - place, style)}`), level(`more than ${written(round + 2 * place, style)}`)],
      [level(`fewer than ${written(round + place, style)}`), level(`fewer than ${written(round - 2 * place, style)}`)],
      [
        `In ${year}, ${inside(body)} ${verb} ${written(after, style)} ${noun}.`,
        `In ${year}, ${inside(body)} ${verb} ${written(after * 2, style)} ${noun}.`,
      ],
      [moved(right, `in ${year}`), moved(wrong, `in ${year}`)],
      [moved(right, `by ${percent}% in ${year}`), moved(right, `by ${percent + 20}% in ${year}`)],
      [moved(right, `${percent} per cent in ${year}`), moved(wrong, `${percent} per cent in ${year}`)],
      [
        moved(right, `by ${written(gap, style)} between ${year - 1} and ${year}`),
        moved(right, `by ${written(gap * 2, style)} between ${year - 1} and ${year}`),
      ],
      [moved(right, `to ${written(after, style)} in ${year}`), moved(right, `by ${written(after, style)} in ${year}`)],
      [compared(right, ''), compared(wrong, '')],
      [compared(right, `${written(gap, style)} `), compared(right, `${written(gap * 3, style)} `)],
      [compared(right, `${percent}% `), `The number of ${noun} ${verb} by ${inside(body)} doubled in ${year}.`],
    ],
    wording,
  );
}

const overTime = fc.tuple(series, choice, choice, choice, choice).map(([figures, layout, wording, theirs, ours]) => {
  const [truth, falsehood] = statementsOn(figures, wording, ours);
  return { report: reportOn(figures, layout, theirs), truth, falsehood };
});

const shares = fc.tuple(choice, choice, choice, choice, choice).map(([opinion, fraction, offset, layout, wording]) => {
  const [who, what, other] = pick(OPINIONS, opinion);
  const [near, words] = pick(FRACTIONS, fraction);
  const [, farWords] = pick(FRACTIONS, fraction + 5);
  const share = near + pick([-1, 1], offset);
  const second = (share + 37) % 97;
  const report = pick(
    [
      `${share}% of ${who} ${what}, and ${second}% ${other}.`,
      `The survey found that ${share} per cent of ${who} ${what}. Another question showed that ${second} per cent of ${who} ${other}.`,
      `Of the 1,400 ${who}, ${grouped(share * 14)} ${what}.`,
      `While ${second}% of ${who} ${other}, ${share}% of ${who} ${what}.`,
    ],
    layout,
  );
  const said = (figure: string) => capitalised(`${figure} ${who} ${what}.`);
  const [majority, minority] = pick(
    [
      ['most', 'a minority of'],
      ['more than half of', 'fewer than half of'],
      ['a majority of', 'less than half of'],
    ],
    offset >> 1,
  ) as [string, string];
  const [truth, falsehood] = pick<[string, string]>(
    [
      [said(`${share} percent of`), said(`${share + 8} percent of`)],
      [said(`${share}% of`), said(`${second}% of`)],
      [said(`about ${words}`), said(`about ${farWords}`)],
      [
        said(`${share > near ? 'more than' : 'nearly'} ${words}`),
        said(`${share > near ? 'less than' : 'more than'} ${words}`),
      ],
      share > 50 ? [said(majority), said(minority)] : [said(minority), said(majority)],
    ],
    wording,
  );
  return { report, truth, falsehood };
});

const rates = fc.tuple(choice, choice, choice, choice).map(([name, start, step, wording]) => {
  const rate = pick(['unemployment rate', 'vacancy rate', 'pass rate', 'interest rate'], name);
  const [before, points] = [4 + (start % 300) / 10, 1.2 + (step % 20) / 10];
  const [was, is, gap] = [before, before + points, points].map((value) => value.toFixed(1));
  const [truth, falsehood] = pick<[string, string]>(
    [
      [`The ${rate} rose by ${gap} percentage points.`, `The ${rate} rose by ${gap}%.`],
      [`The ${rate} went up to ${is} per cent.`, `The ${rate} went down to ${is} per cent.`],
      [`The ${rate} stood at ${is}% in 2024.`, `The ${rate} stood at ${was}% in 2024.`],
    ],
    wording,
  );
  return { report: `The ${rate} climbed from ${was}% in 2023 to ${is}% in 2024.`, truth, falsehood };
});

const measures = fc.tuple(choice, choice).map(([size, wording]) => {
  const count = 3 + (size % 10);
  const [report, truth, falsehood] = pick<[string, string, string]>(
    [
      [
        `The tunnel is ${count} km long.`,
        `The tunnel is ${grouped(count * 1000)} metres long.`,
        `The tunnel is ${count} miles long.`,
      ],
      [
        `The canal is ${count * 10} miles long.`,
        `The canal is about ${Math.round(count * 16.09)} kilometres long.`,
        `The canal is about ${count * 10} kilometres long.`,
      ],
      [
        `The hearing lasted ${count * 60} minutes.`,
        `The hearing took ${SMALL[count]} hours.`,
        `The hearing took ${SMALL[count]} days.`,
      ],
      [`The upgrade cost £${count}.5 million.`, `The upgrade cost £${count}.5m.`, `The upgrade cost £${count}.5bn.`],
      [
        `The fine was $${count},000,000.`,
        `The fine was ${SMALL[count]} million dollars.`,
        `The fine was ${SMALL[count]} thousand dollars.`,
      ],
    ],
    wording,
  );
  return { report, truth, falsehood };
});

const chinese = fc.tuple(choice, choice, choice).map(([name, start, wording]) => {
  const subject = pick(['地铁客运量', '公园游客', '医院门诊量'], name);
  const before = 200 + (start % 40) * 5;
  const after = before * 1.2;
  const [truth, falsehood] = pick<[string, string]>(
    [
      [`2025年${subject}为${after}万人次。`, `2025年${subject}为${before}万人次。`],
      [`2025年${subject}增长了两成。`, `2025年${subject}翻了一番。`],
      [`2025年${subject}同比增长20%。`, `2025年${subject}同比下降20%。`],
      [`2025年${subject}超过两百万人次。`, `2025年${subject}不到两百万人次。`],
    ],
    wording,
  );
  return { report: `${subject}从2024年的${before}万人次增至2025年的${after}万人次。`, truth, falsehood };
});

const DISTRACTIONS = [
  'The board met 11 times.',
  'Rents in the district rose 6% in 2009.',
  'Some 340 volunteers gave 5,200 hours.',
  'The annex opened in 1998.',
];

export const generatedCases: fc.Arbitrary<GeneratedCase> = fc
  .tuple(
    fc.oneof({ arbitrary: overTime, weight: 8 }, { arbitrary: shares, weight: 4 }, rates, measures, chinese),
    fc.subarray(DISTRACTIONS),
    fc.subarray(DISTRACTIONS),
  )
  .map(([generated, before, after]) => ({
    ...generated,
    report: [before.join(' '), generated.report, after.join(' ')].join('\n\n').trim(),
  }));
