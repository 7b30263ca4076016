import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { compareQuantities } from '../../server/src/quantities/compare';
import { findSharedData } from '../support/prerequisites';
import { compare, rulingOf, sourceOf } from '../support/quantities';

type Rulings = Partial<Record<ReturnType<typeof rulingOf>, string[]>>;

function check(name: string, source: Parameters<typeof compare>[1], rulings: Rulings) {
  const cases = Object.entries(rulings).flatMap(([ruling, claims]) => claims.map((claim) => [ruling, claim] as const));
  describe(name, () => {
    it.each(cases)('%s: %s', async (ruling, claim) => {
      expect(rulingOf(await compare(claim, source))).toBe(ruling);
    });
  });
}

check('a figure at two times', 'Ferry crossings rose to 2.6 million in 2025, up from 2.1 million in 2024.', {
  settled: [
    'Ferry crossings grew to 2.6m in 2025.',
    'There were 2,100,000 ferry crossings in 2024.',
    'Ferry crossings rose by half a million in 2025.',
    'Ferry crossings were up 24% on 2024.',
    'Ferry crossings grew by nearly a quarter.',
    'Ferry crossings were lower in 2024 than in 2025.',
  ],
  conflict: [
    'There were 2.1 million ferry crossings in 2025.',
    'There were 2.6 billion ferry crossings in 2025.',
    'Ferry crossings fell in 2025.',
    'Ferry crossings doubled in 2025.',
    'Ferry crossings rose by 2.6 million in 2025.',
    'Ferry crossings fell from 2.6 million to 2.1 million.',
  ],
  blocked: ['There were 2.6 million ferry crossings in 2023.', 'Bus journeys rose to 9 million in 2025.'],
  open: [
    'Bus journeys rose to 2.6 million in 2025.',
    'Ferry crossings will rise to 2.6 million in 2025.',
    'Ferry crossings did not rise to 2.6 million in 2025.',
    'Ferry crossings rose to 2.6 million in 2025 because fares were cheap.',
    'Ferry crossings rose to 2.6 million in 2025, a record.',
    'Ferry crossings soared in 2025.',
    'There were 2.1 million ferry crossings.',
  ],
});

check('shares', 'In a poll of 1,200 residents, 47% supported the levy, 41% opposed it and 12% were undecided.', {
  settled: ['Nearly half of residents supported the levy.', 'About two in five residents opposed the levy.'],
  conflict: [
    'A majority of residents supported the levy.',
    '47% of residents opposed the levy.',
    'One in four residents was undecided.',
  ],
  blocked: ['Half of residents supported the levy.'],
  open: ['53% of residents did not support the levy.'],
});

check('per cent and points', 'The jobless rate fell from 6.2% in 2022 to 4.7% in 2023. Youth unemployment was 11.3%.', {
  settled: [
    'Unemployment fell by 1.5 percentage points.',
    'Unemployment fell by 150 basis points.',
    'Unemployment fell by about a quarter.',
  ],
  conflict: ['Unemployment fell by 1.5%.', 'Unemployment fell by 4.7%.', 'Youth unemployment was 4.7%.'],
});

check('rounding', 'The dam holds 4.13 million litres. The walk takes 44 minutes. The town has 12,380 voters.', {
  settled: [
    'The dam holds 4.1 million litres.',
    'The dam holds 4 million litres.',
    'The walk takes about 40 minutes.',
    'The town has 12,400 voters.',
  ],
  conflict: [
    'The dam holds 4.2 million litres.',
    'The walk takes 45 minutes.',
    'The town has more than 13,000 voters.',
  ],
  blocked: ['The walk takes 40 minutes.', 'The dam holds 4.132 million litres.'],
});

check(
  'limits in the source',
  'More than 5,000 residents left. Fewer than 50 shops closed. Between 200 and 300 homes flooded.',
  {
    settled: ['Thousands of residents left.', 'Fewer than 100 shops closed.', 'At least 200 homes flooded.'],
    conflict: ['More than 50,000 residents left.', 'More than 50 shops closed.', '700 homes flooded.'],
    blocked: ['5,400 residents left.', '20 shops closed.', '250 homes flooded.'],
  },
);

check('units', 'The bridge is 1.6 km long and 24 metres wide. It cost €310 million. The deck reached 40°C.', {
  settled: [
    'The bridge is about a mile long.',
    'The bridge is 1,600m long.',
    'The bridge is 79 feet wide.',
    'The deck reached 104°F.',
  ],
  conflict: ['The bridge is 1.6 miles long.', 'The bridge is 24 feet wide.', 'The bridge cost $310 million.'],
  blocked: ['The bridge cost $340 million.'],
});

check(
  'parts and wholes',
  'Of the 480 patients, 120 received the placebo. The fund gave £2m to schools and £3.5m to clinics.',
  {
    settled: ['A quarter of patients received the placebo.', 'The fund gave £5.5m to schools and clinics.'],
    conflict: [
      'Half of the patients received the placebo.',
      '480 patients received the placebo.',
      'The fund gave £3.5m to schools.',
    ],
    open: ['The fund gave £2m.'],
  },
);

check(
  'a trial report',
  'A total of 1,042 participants (mean age, 54.3 years) were randomised. Thirty-day mortality was 4.2% in the treatment group and 6.8% in the placebo group. The drug reduced the risk of stroke by 23% (95% CI 12–33%).',
  {
    settled: [
      'More than 1,000 participants were randomised.',
      '30-day mortality was 6.8% in the placebo group.',
      'The drug cut the risk of stroke by 23%.',
    ],
    conflict: [
      'The mean age was 45.3 years.',
      '30-day mortality was 4.2% in the placebo group.',
      'The drug increased the risk of stroke by 23%.',
      'The drug halved the risk of stroke.',
    ],
    blocked: ['90-day mortality was 9.1% in the placebo group.', 'The drug reduced the risk of dementia by 40%.'],
  },
);

check(
  'who did what',
  'Alder paid Birch $5 million. Exports to Norland rose 12%. Men earned 18% more than women. 55% of cyclists are men.',
  {
    settled: ['Birch was paid $5m by Alder.'],
    open: [
      'Birch paid Alder $5 million.',
      'Exports from Norland rose 12%.',
      'Exports to Southland rose 12%.',
      'Women earned 18% more than men.',
      '55% of men are cyclists.',
    ],
  },
);

check(
  'what the source does not vouch for',
  'Critics claim that the scheme cost £40 million. If the levy passes, fares will rise by 10%. The union says that 900 workers left, but the firm puts it at 400. Weekend visits rose to 12,000. Some 90 boats sank. That figure was later corrected. In 1950 the town had 40,000 residents.',
  {
    open: [
      'The scheme cost £40 million.',
      'Fares will rise by 10%.',
      '900 workers left.',
      '400 workers left.',
      'Visits rose to 12,000.',
      'About 90 boats sank.',
      'The town has 40,000 residents.',
    ],
    blocked: ['Visits rose to 50,000.'],
  },
);

check(
  'headings and pronouns',
  'Forecast\n\nPassengers reach 9 million in 2030.\n\nResults for 2024\n\nThe airport handled 6.1 million passengers. In 2023 it handled 5 million.',
  {
    settled: [
      'The airport handled 6.1 million passengers in 2024.',
      'The airport handled five million passengers in 2023.',
    ],
    conflict: ['The airport handled 7.1 million passengers in 2024.'],
    blocked: ['The airport handled 6.1 million passengers in 2022.', 'Passengers reached 9 million in 2030.'],
  },
);

check(
  'metadata',
  sourceOf('Revenue was $8m last year. Staff numbered 340.', {
    title: 'Norvale Foods annual report 2025',
    date: '2025-03-01',
  }),
  {
    settled: ['Norvale Foods had revenue of $8 million in 2024.', 'Norvale Foods had 340 staff in 2025.'],
    blocked: ['Norvale Foods had revenue of $8 million in 2025.'],
  },
);

check(
  'table rows',
  sourceOf(
    [
      'Region: North; Year: 2023; Visitors: 81,000; Revenue (£m): 2.4',
      'Region: North; Year: 2024; Visitors: 97,200; Revenue (£m): 2.1',
      'Region: South; Year: 2024; Visitors: 45,000; Revenue (£m): 1.2',
    ].join('\n'),
    { layout: 'lines' },
  ),
  {
    settled: [
      'The North had 97,200 visitors in 2024.',
      'Visitors in the North rose 20% in 2024.',
      'Revenue in the South was £1.2 million in 2024.',
    ],
    conflict: ['The South had 97,200 visitors in 2024.', 'Revenue in the North rose in 2024.'],
    blocked: ['The East had 30,000 visitors in 2024.'],
  },
);

check('dates of events', 'The bridge opened on 12 March 1998.', {
  settled: [
    'The bridge opened in 1998.',
    'The bridge opened on March 12, 1998.',
    'The bridge opened before 2000.',
    'The bridge opened in the 1990s.',
  ],
  conflict: ['The bridge opened in 1989.', 'The bridge opened on 21 March 1998.', 'The bridge opened after 2000.'],
  blocked: ['The bridge closed in 2011.'],
  open: ['The bridge closed in 1998.'],
});

check(
  'Chinese',
  '2025年，渡轮客运量达到410万人次，比2024年的340万人次有所增长。61%的受访者用于通勤。公司收入从12亿元增至24亿元。预计2030年销量将达到2000万辆。',
  {
    settled: [
      '2025年渡轮客运量超过四百万人次。',
      '2025年渡轮客运量增长约两成。',
      '六成受访者用于通勤。',
      '公司收入翻倍。',
      '公司收入增加了12亿元。',
    ],
    conflict: [
      '2025年渡轮客运量为340万人次。',
      '2025年渡轮客运量下降了。',
      '三分之一的受访者用于通勤。',
      '公司收入增长了两倍。',
      '公司收入增加了24亿元。',
    ],
    open: ['2025年地铁客运量为410万人次。', '2030年销量达到2000万辆。'],
  },
);

check(
  'a figure that the source gives for something else',
  'Wind supplied 34% of electricity, solar 11% and gas 29%. The school has 640 pupils, 210 of whom are boarders. At least 23 people were killed and 140 injured in the earthquake. Buses and trams carried 14m and 10m riders, respectively.',
  {
    settled: [
      'Solar provided 11% of electricity.',
      'At least 23 people were killed in the earthquake.',
      'Trams carried 10m riders.',
    ],
    conflict: [
      'Gas supplied 34% of electricity.',
      'The school has 210 pupils.',
      'The earthquake killed at least 140 people.',
      'Trams carried 14m riders.',
    ],
  },
);

check(
  'whose figure it is',
  'Corvane Ltd reported revenue of $842 million. Net profit was $61 million. Belmor Group opened a plant. Debt was $9 million.',
  {
    settled: ['Corvane made a net profit of $61m.'],
    conflict: ['Corvane made a net profit of $16m.'],
    open: ['Corvane had debt of $9 million.'],
  },
);

check(
  'changes that are easy to misread',
  'GDP growth was -0.3% in 2020 and 4.1% in 2021. House price growth fell from 8% to 3%. Summers have warmed, and temperatures have risen by 1.8°C. Waste fell tenfold.',
  {
    settled: ['GDP fell in 2020.', 'GDP grew 4.1% in 2021.', 'Waste fell by 90%.'],
    conflict: ['GDP grew 0.3% in 2020.', 'House price growth rose to 8%.'],
    open: ['House prices rose 3%.', 'House prices fell.', 'Temperatures have risen by about 3.2°F.'],
  },
);

check('a series', 'Sales were $4.2m in Q1 2025. Sales were $5.1m in Q2 2025. Sales were $4.8m in Q3 2025.', {
  settled: ['Sales fell in Q3 2025.', 'Sales rose between Q1 2025 and Q3 2025.'],
  conflict: ['Sales rose in Q3 2025.', 'Sales fell to $4.2m.'],
});

check('a part named after its whole', 'The fleet has 220 buses, 55 of which are electric.', {
  conflict: ['Half of the buses are electric.'],
});

check('a rate', 'Members pay £30 a month.', {
  settled: ['Members pay £360 a year.'],
  blocked: ['Members pay £500 a year.'],
});

check('up to the latest figure', 'Police recorded 1,340 burglaries in 2022, 1,105 in 2023 and 670 in 2024.', {
  settled: ['Burglaries have halved since 2022.'],
  conflict: ['Burglaries have fallen by 18% since 2022.'],
});

check('one thing against another', 'Ashby had 1,200 burglaries in 2024, while Brindle had 800.', {
  settled: ['Ashby had 50% more burglaries than Brindle.'],
  conflict: ['Brindle had more burglaries than Ashby.', 'Ashby had twice as many burglaries as Brindle.'],
});

check(
  'peaks, ranges and mixed units',
  'The ice is up to 300 metres thick. Snowfall ranges from 4 to 6 metres. The climb takes 2 hours and 15 minutes.',
  {
    settled: ['The climb takes 135 minutes.', 'The climb takes more than two hours.'],
    conflict: [
      'The ice is up to 3,000 metres thick.',
      'The climb takes 15 minutes.',
      'Snowfall ranges from 3 to 9 metres.',
    ],
  },
);

check(
  'a Markdown table',
  '| Year | Cases | Cost ($m) |\n| --- | --- | --- |\n| 2022 | 4,100 | 38 |\n| 2023 | 5,330 | 21 |',
  {
    settled: ['Cases rose 30% in 2023.', 'The cost was $21 million in 2023.'],
    conflict: ['There were 4,100 cases in 2023.'],
  },
);

it('keeps "most" from green where only the rest of a share is over half', async () => {
  const { figures } = await compare(
    'Most tenants are happy with repairs.',
    '47% of tenants were satisfied with repairs.',
  );
  expect(figures).toMatchObject([{ state: 'absent', rival: { correction: { text: '47% of' } } }]);
});

it.each(['Sales rose 5%, '.repeat(40), 'word '.repeat(20_000)])('refuses a claim past the limits', async (claim) => {
  const { figures } = await compare(claim, 'Sales rose 5%.');
  expect(figures).toMatchObject([{ state: 'absent', reason: expect.stringContaining('Split the sentence') }]);
});

describe('what is not in the passages', () => {
  const source = sourceOf(
    'The hall seats 350 people.\n\nAppendix\n\nStorage: 4.7 million items, 62 per cent of them books.',
  );
  const statesOf = (claim: string) => compareQuantities(claim, [], [source]).figures.map(({ state }) => state);

  it('finds a figure anywhere in the source, in any wording', () => {
    expect(['It has 4,700,000 items.', 'It has nearly 5m items.', 'Three-fifths are books.'].flatMap(statesOf)).toEqual(
      ['unpaired', 'unpaired', 'unpaired'],
    );
  });

  it('does not take the same digits for the same figure', () => {
    expect(['It has 47 items.', 'It takes 350 minutes.', 'It has 4.7 billion items.'].flatMap(statesOf)).toEqual([
      'absent',
      'absent',
      'absent',
    ]);
  });
});

it('offers a rival where only a paraphrase stands between two figures', async () => {
  const { outcome, figures } = await compare(
    'The museum drew 312,000 visitors.',
    'The museum received 212,000 visitors.',
  );
  expect([outcome, figures[0]?.state, figures[0]?.rival?.correction.text]).toEqual(['silent', 'absent', '212,000']);
});

const bikeShare = findSharedData('bike-share');
it.skipIf(!bikeShare)('does the arithmetic of the bike-share case', async () => {
  const { sources, claims } = JSON.parse(readFileSync(path.join(bikeShare!, 'claims.json'), 'utf8'));
  const compared = await Promise.all(
    claims.map(({ text, cites }: { text: string; cites: string }) => compare(text, sources[cites])),
  );
  expect(compared.map(({ outcome }) => outcome)).toEqual([
    'agree',
    'conflict',
    'agree',
    'silent',
    'agree',
    'silent',
    'conflict',
  ]);
});
