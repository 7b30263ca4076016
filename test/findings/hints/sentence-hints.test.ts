import { describe, expect, it } from 'vitest';
import { createDraftParser } from '../../../server/src/draft/parser';
import { createSentenceHinter } from '../../../server/src/findings/hints/sentence-hints';
import { sliceSpan } from '../../../server/src/text/span';

/** The sentences that are flagged with the code in the last of a draft's versions. */
function flagged(code: string, ...versions: string[]): string[] {
  const [parser, hinter] = [createDraftParser(), createSentenceHinter()];
  return versions
    .map((text) =>
      hinter(parser.parse(text, { format: 'markdown', linksAsCitations: false }), (other) => other === code).map(
        ({ sentence }) => sliceSpan(text, sentence.span),
      ),
    )
    .at(-1)!;
}

describe('uncited-claim', () => {
  it.each([
    'The port handled 3,400 ships last year.',
    'About 60 shops closed during the works.',
    'A day ticket now costs £4.50 at the quay.',
    'Nearly a third of the fleet is electric.',
    'The pier opened on 3 May 1911.',
    'The pier was rebuilt in 1962 after a fire.',
    'The flaw was mended in version 2.4.1 of the library.',
    '"We will never close the pier," the mayor said.',
    '去年渡轮客流量达到260万人次。',
  ])('flags: %s', (sentence) => expect(flagged('uncited-claim', `An opening.\n\n${sentence}`)).toEqual([sentence]));

  it.each([
    'The port handled 3,400 ships last year [1].',
    'The port handled [3,400 ships](https://port.example) last year.',
    'The port handled 3,400 ships last year (Ode, 2019).',
    '# The port handled 3,400 ships last year.',
    'I think that 40 minutes is long enough.',
    'A fare of £12 is far too high.',
    'The council should build 200 more homes.',
    'The operator plans to order 4 vessels in 2027.',
    'We interviewed 40 passengers on the quay.',
    'If fares rose by 10%, the route breaks even.',
    'Did the port handle 3,400 ships last year?',
    'Set the time-out to 30 seconds first.',
    'Table 2 lists the 14 routes that were studied.',
    'There are two reasons for the delay.',
    'The crew trained on the Boeing 747 during COVID-19.',
    'The so-called "green corridor" remains a slogan.',
    'Updated on 3 May 2026 with new comments.',
    'The north quay at dawn in June 2017.',
  ])('leaves alone: %s', (text) => expect(flagged('uncited-claim', text)).toEqual([]));

  it('says that a marker at the end of the paragraph does not cover the sentence', () => {
    const text =
      'The port handled 3,400 ships last year. Trade grew [1].\n\nTrade grew [1]. The port has 14 cranes at work.';
    const draft = createDraftParser().parse(text, { format: 'markdown', linksAsCitations: false });
    expect(createSentenceHinter()(draft, () => true).map(({ hint }) => hint.message)).toEqual([
      expect.stringContaining('covers only its own sentence'),
      expect.stringContaining('Cite its source'),
    ]);
  });

  it("leaves alone a paper's own methods and results", () => {
    const sentence = (n: number) => `Samples were heated for ${n} minutes each.`;
    const paper = `## 2. Methods\n\n${sentence(1)}\n\n### Heating\n\n${sentence(2)}\n\n## Discussion\n\n${sentence(3)}`;
    expect(flagged('uncited-claim', paper)).toEqual([sentence(3)]);
  });
});

describe('leaning-after-removal', () => {
  const leaning = (...versions: string[]) => flagged('leaning-after-removal', ...versions);
  const [opening, claim, leaner] = [
    'The ferry is busy.',
    'Fares fell by half [1].',
    'This shows that the subsidy works.',
  ];
  const whole = `${opening} ${claim} ${leaner}`;
  const cut = `${opening} ${leaner}`;

  it('flags the sentence after a removed claim, through later edits', () => {
    expect(leaning(whole)).toEqual([]);
    expect(leaning(whole, cut)).toEqual([leaner]);
    expect(leaning(whole, cut, `A new start.\n\n${cut}`)).toEqual([leaner]);
    expect(leaning(`${opening}\n\n${claim}\n\n${leaner}`, `${opening}\n\n${leaner}`)).toEqual([leaner]);
    expect(leaning(whole, `${opening} Fares fell. ${leaner}`, cut)).toEqual([leaner]);
  });

  it.each([
    ['the removal is undone', [whole, cut, whole]],
    ['the claim is corrected', [whole, whole.replace('half', 'a third')]],
    ['another sentence takes its place', [whole, cut, `${opening} Queues grew. ${leaner}`]],
    ['the sentence is reworded', [whole, cut, `${opening} This suggests that the subsidy works.`]],
    ['an earlier sentence is removed', [whole, `${claim} ${leaner}`]],
    ['the next sentence stands alone', [`${opening} ${claim} This year was wet.`, `${opening} This year was wet.`]],
    ['a formula comes before it', [`# Model\n\n$$\nx = 1\n$$\n\n${leaner}`]],
  ])('flags nothing when %s', (_name, versions) => expect(leaning(...versions)).toEqual([]));

  it.each([`${opening} [] ${leaner}`, `${opening} []\n\n${leaner}`, `# Fares\n\n${leaner}`])(
    'needs no history for: %s',
    (text) => {
      expect(leaning(text)).toEqual([expect.stringContaining(leaner)]);
    },
  );

  it('does not take a mark after the sentence for one before it', () => {
    expect(leaning(`${opening} ${leaner} []`)).toEqual([]);
  });
});
