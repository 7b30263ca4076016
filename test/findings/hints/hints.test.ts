import { describe, expect, it } from 'vitest';
import { createRetriever } from '../../../server/src/evidence/retriever';
import type { CheckedClaim, HintContext } from '../../../server/src/findings/hints/hint';
import { hintForClaim } from '../../../server/src/findings/hints/hints';
import type { Source } from '../../../server/src/sources/source';
import { applyReplacements } from '../../../server/src/text/span';
import { green, source } from './checked-claim';

type Case = [flagged: boolean, claim: string, source: string, fields?: Partial<Source>];

function hintFor(claim: CheckedClaim, context: Partial<HintContext> = {}, isOn = (_code: string) => true) {
  return hintForClaim(
    claim,
    { today: new Date('2026-06-01'), sourceRanks: [], sourcesOfKinds: async () => [], ...context },
    isOn,
  );
}

function check(code: string, cases: Case[], context?: Partial<HintContext>) {
  describe(code, () => {
    it.each(cases)('is %s for: %s | %s', async (flagged, text, marked, fields) => {
      const claim = green(text, marked, fields);
      const hint = await hintFor(claim, context, (other) => other === code);
      expect(hint?.code).toBe(flagged ? code : undefined);
      if (!hint) return;
      expect(hint.evidence).not.toEqual([]);
      for (const { start, end, quote } of hint.evidence) expect(claim.sources[0]!.text.slice(start, end)).toBe(quote);
    });
  });
}

check('estimate-as-fact', [
  [true, 'The storm left 12,000 people homeless.', 'An estimated 12,000 people were left homeless by the storm.'],
  [true, 'The bridge costs $40 million.', 'The cost of the bridge is estimated at $40 million.'],
  [true, 'The leak wastes 30% of the water.', 'Engineers estimate that the leak wastes 30% of the water.'],
  [true, 'The leak wastes 30% of the water.', "The leak wastes 30% of the water, according to the board's estimate."],
  [true, 'Ridership will reach 5 million in 2030.', 'Ridership is projected to reach 5 million in 2030.'],
  [true, 'Ridership reached 5 million.', 'The agency expects ridership to reach 5 million.'],
  [true, 'Sales are 5 million.', 'Sales are forecast to rise from 3 million to 5 million.'],
  [true, '客流达到500万人次。', '预计客流将达到500万人次。'],
  [false, 'Sales are 3 million.', 'Sales are forecast to rise from 3 million to 5 million.'],
  [false, 'About 12,000 people were left homeless.', 'An estimated 12,000 people were left homeless.'],
  [false, 'Ridership could reach 5 million.', 'Ridership is projected to reach 5 million.'],
  [false, 'The agency says ridership will reach 5 million.', 'Ridership is projected to reach 5 million.'],
  [false, 'The bridge cost $55 million.', 'The bridge was estimated at $40 million, but cost $55 million.'],
  [false, 'The survey covered 3,400 homes.', 'We estimated the rent of each of the 3,400 homes.'],
  [false, 'Sales rose 8%.', 'Sales rose 8%, more than expected.'],
]);

check('illustrative-data', [
  [true, 'Latency fell by 40%.', '«Latency fell by 40%.» These numbers are illustrative, not measured.'],
  [true, 'Households save £300 a year.', 'In a hypothetical household, the saving is £300 a year.'],
  [
    true,
    'Households save £300.',
    `All figures in this brochure are for illustration only. ${'Read on. '.repeat(80)}«A household saves £300.»`,
  ],
  [false, 'In the example, latency fell by 40%.', '«Latency fell by 40%.» These numbers are illustrative.'],
  [false, 'Latency fell by 40%.', '«Latency fell by 40%.» The results are illustrative of a wider trend.'],
  [false, 'Latency fell by 40%.', 'Photo for illustration only. «Latency fell by 40%.»'],
  [false, 'Latency fell by 40%.', `The first chart is illustrative. ${'Read on. '.repeat(80)}«Latency fell by 40%.»`],
]);

check('absence-as-proof', [
  [true, 'The dye does not cause cancer.', 'We found no evidence that the dye causes cancer.'],
  [true, 'There was no fraud in the count.', 'Auditors did not find any evidence of fraud in the count.'],
  [true, 'The dye does not cause cancer.', 'The dye has not been shown to cause cancer.'],
  [false, 'Auditors found no fraud in the count.', 'Auditors found no evidence of fraud in the count.'],
  [false, 'There is no evidence that the dye causes cancer.', 'We found no evidence that the dye causes cancer.'],
  [false, 'The mayor did not attend.', 'The mayor did not attend, and there is no evidence of fraud.'],
]);

check('self-assessment', [
  [
    true,
    'Quillmoor runs the safest ferries in the region.',
    'We run the safest ferries in the region.',
    { publisher: 'Quillmoor Ltd' },
  ],
  [
    true,
    "Quillmoor's engine is the most efficient.",
    'The engine is the most efficient.',
    { url: 'https://www.quillmoor.co.example/about' },
  ],
  [true, 'Quillmoor acted lawfully.', 'Quillmoor press release: We acted lawfully throughout.'],
  [false, 'Quillmoor says it runs the safest ferries.', 'We run the safest ferries.', { publisher: 'Quillmoor' }],
  [
    false,
    'Quillmoor runs the safest ferries.',
    'Quillmoor runs the safest ferries.',
    { publisher: 'Maritime Inspectorate' },
  ],
  [false, 'Quillmoor runs 12 ferries.', 'We run 12 ferries.', { publisher: 'Quillmoor' }],
]);

check('stale-source', [
  [true, 'The port currently employs 400 people.', 'The port employs 400 people.', { date: '2021-03-04' }],
  [true, 'The port now employs 400 people.', 'The port employs 400 people.', { date: '2023' }],
  [true, 'The latest version is 4.2.', 'Version 4.2 is out.', { date: '2024-01' }],
  [false, 'The port now employs 400 people.', 'The port employs 400 people.', { date: '2025' }],
  [false, 'The port employed 400 people.', 'The port employs 400 people.', { date: '2001' }],
  [false, 'As of 2001, the port still employs 400 people.', 'The port employs 400 people.', { date: '2001' }],
  [false, 'It was founded in what is now Skerrow.', 'It was founded at Skerrow.', { date: '2001' }],
]);

check('undated-source', [
  [true, 'The port currently employs 400 people.', 'The port employs 400 people.'],
  [false, 'The port currently employs 400 people.', 'Annual report 2025: the port employs 400 people.'],
  [false, 'The port currently employs 400 people.', 'The port employs 400 people.', { date: '2026' }],
  [false, 'The port employs 400 people.', 'The port employs 400 people.'],
  [false, 'The limit is currently 30.', 'limit = 30', { layout: 'lines', firstLine: 1 }],
]);

const sourceRanks = ['official page', 'documentation', 'third party'];

check(
  'weak-source',
  [
    [true, 'The plan costs $20.', 'The plan costs $20.', { kind: 'Third-party' }],
    [false, 'The plan costs $20.', 'The plan costs $20.', { kind: 'documentation' }],
    [false, 'The plan costs $20.', 'The plan costs $20.'],
    [false, 'The plan is popular.', 'The plan is popular.', { kind: 'third party' }],
  ],
  { sourceRanks },
);

describe('better-source-disagrees', () => {
  const claim = green('The team plan costs $20 a month.', 'The team plan costs $20 a month.', { kind: 'third party' });
  const among = (...others: Source[]): Partial<HintContext> => ({
    sourceRanks,
    sourcesOfKinds: (kinds, text) =>
      Promise.all(
        others
          .filter(({ kind }) => kinds.includes(kind!))
          .map(async (other) => ({ source: other, passages: await createRetriever({}).rank(text, other) })),
      ),
  });
  const priced = (price: number, kind: string) => source(`The team plan costs $${price} a month.`, { key: kind, kind });

  it('shows the other figure', async () => {
    expect(await hintFor(claim, among(priced(25, 'documentation')))).toMatchObject({
      code: 'better-source-disagrees',
      message: expect.stringContaining('$25'),
      evidence: [{ source: 'documentation' }],
    });
  });

  it('lets the best source have the last word', async () => {
    expect((await hintFor(claim, among(priced(25, 'documentation'), priced(20, 'official page'))))?.code).toBe(
      'weak-source',
    );
  });
});

it.each([
  ['The storm left 12,000 people homeless.', 'The storm left an estimated 12,000 people homeless.'],
  ['12,000 people were left homeless.', 'An estimated 12,000 people were left homeless.'],
  ['The 12,000 people were left homeless.', undefined],
])('marks the estimate in: %s', async (text, fixed) => {
  const hint = await hintFor(green(text, 'An estimated 12,000 people were left homeless.'));
  expect(hint?.fix && applyReplacements(text, hint.fix.replacements)).toBe(fixed);
});

it('gives no hint on a red claim, or from a passage on another matter', async () => {
  const claim = green('The storm left 12,000 people homeless.', 'An estimated 12,000 people were left homeless.');
  expect(await hintFor({ ...claim, verdict: { ...claim.verdict, status: 'escalate' } })).toBeDefined();
  expect(await hintFor({ ...claim, verdict: { ...claim.verdict, status: 'contradicted' } })).toBeUndefined();
  const far = green(claim.text, 'An estimated 12,000 birds nest here.');
  expect(await hintFor({ ...far, verdict: { ...far.verdict, status: 'unsupported' } })).toBeUndefined();
});
