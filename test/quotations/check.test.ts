import { describe, expect, it } from 'vitest';
import { checkQuotations } from '../../server/src/quotations/check';
import { findQuotations } from '../../server/src/quotations/find';
import { applyReplacements, sliceSpan } from '../../server/src/text/span';
import { sourceOf } from '../support/quantities';

const speech = sourceOf(
  `The mayor opened the meeting. “We can’t keep patching the old sea wall,” she said. “It is a waste of public money, and
the health-care budget will not cover the ﬁnal bill of £1,200 a house-
hold. He walks to the café every day.”

市长表示：“我们不能继续修补旧海堤，这是对公共资金的浪费。”`,
);
const statesOf = (claim: string) =>
  checkQuotations(claim, [sourceOf('Something else.', { key: '0' }), speech]).map(({ state }) => state);

describe('a quote stands in the source', () => {
  it.each([
    `She said: "We can't keep patching the old sea wall."`,
    `'We can't keep patching the old sea wall,' she said.`,
    'She called it “a waste of public money”.',
    'She said “the healthcare budget will not cover the final bill of £1200 a household”.',
    'She said: “It is a waste … and the health care budget will not cover the final bill.”',
    'She said: “It is a waste of public money [. . .] the health-care budget will not cover [it].”',
    'She said that “[t]he health-care budget will not cover the final bill”.',
    'She said: “[The clerk] walks to the cafe [on the quay] every day.”',
    `She said: “We can’t keep patching the old sea wall. It is a waste of public money.”`,
    '市长说：“我们不能继续修补旧海堤。”',
    '市长说：「我们不能继续……这是对公共资金的浪费」。',
  ])('%s', (claim) => {
    expect(statesOf(claim)).toEqual(['verbatim']);
  });

  it('points at the source’s own text', () => {
    const [quotation] = checkQuotations('She called it "a waste of public money".', [speech]);
    expect(quotation).toMatchObject({ evidence: { source: '1', text: 'a waste of public money' } });
  });

  it('is found in a long source, though all its words are common', () => {
    const long = sourceOf(`${'It is what we had and what it was is not. '.repeat(20_000)}It is not what we had.`);
    expect(checkQuotations('She said: "It is not what we had."', [long])).toMatchObject([{ state: 'verbatim' }]);
  });
});

describe('a near miss is mended with the source’s words', () => {
  it.each([
    ['She said: “We can’t keep fixing the old sea wall.”', 'She said: “We can’t keep patching the old sea wall.”'],
    ['“We can’t keep patching the sea wall,” she said.', '“We can’t keep patching the old sea wall,” she said.'],
    ['She said “it is a total waste of public money”.', 'She said “it is a waste of public money”.'],
    ['She said: “It is a waste of public funds.”', 'She said: “It is a waste of public money.”'],
    ['She said: “We can keep patching the old sea wall.”', 'She said: “We can’t keep patching the old sea wall.”'],
    ['She said the “budget will … cover the final bill”.', 'She said the “budget will not cover the final bill”.'],
    ['She said the “budget cover the final bill”.', 'She said the “budget will not cover the final bill”.'],
    ['She said “the final bill of $1,200”.', 'She said “the final bill of £1,200”.'],
    ['市长说：“我们不能继续修理旧海堤。”', '市长说：“我们不能继续修补旧海堤。”'],
  ])('%s', (claim, mended) => {
    const fixes = checkQuotations(claim, [speech]).flatMap((quotation) =>
      quotation.state === 'misquoted' ? [{ span: quotation.span, text: quotation.sourceWords }] : [],
    );
    expect(applyReplacements(claim, fixes)).toBe(mended);
    expect(statesOf(mended)).toEqual(['verbatim']);
  });
});

it('leaves spelling and small numbers to house style', () => {
  const source = sourceOf('The organisation’s 3 centres behaved with honour.');
  const quotations = checkQuotations('He said: “The organization’s three centers behaved with honor.”', [source]);
  expect(quotations).toMatchObject([{ state: 'verbatim' }]);
});

it('calls other words absent', () => {
  expect(statesOf('She said: “Nobody in this town wants a new harbour.”')).toEqual(['absent']);
});

describe('only direct quotes are checked', () => {
  it.each([
    'She wrote “The Sea and the Old Wall” in 2019.',
    'Her essay “what the sea takes from us all” won a prize.',
    'The “temporary” repair has lasted a decade.',
    'She said the so-called “managed retreat of the coast” had begun.',
    `The residents' group isn't sure of the workers' plan in the '90s.`,
    'A 6" pipe runs below the old wall and a 9" one above it.',
    'Critics say the “pay as you go” model failed.',
    'In “The cost of living by the sea”, Ode says that rents rose.',
    '报告指出，“十四五”期间要修补海堤。',
    '该市推进“海绵城市”建设。',
  ])('%s', (text) => {
    expect(findQuotations(text)).toEqual([]);
  });

  it('finds both halves of a broken quote', () => {
    const text = '“We tried,” she said, “and the sea came back anyway.”';
    expect(findQuotations(text).map((span) => sliceSpan(text, span))).toEqual([
      'We tried,',
      'and the sea came back anyway.',
    ]);
  });
});
