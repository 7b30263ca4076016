import { describe, expect, it } from 'vitest';
import { createRetriever } from '../../server/src/evidence/retriever';
import type { Source } from '../../server/src/sources/source';
import { assessClaim } from '../../server/src/verdict/assess';
import { DEFAULT_THRESHOLDS } from '../../server/src/verdict/verdict';
import type { Script } from '../support/memory-engine';
import { sourceOf } from '../support/sources';

const scores =
  (supported: number, contradicted: number): Script =>
  () => ({ ok: true, supported, contradicted });
const gullible = scores(0.99, 0.01);

function assess(text: string, cited: string | Source[], script: Script) {
  const judge = { name: 'scripted', fingerprint: '', remote: false, judge: async (request) => script(request) };
  const sources = typeof cited === 'string' ? [sourceOf(cited)] : cited;
  return assessClaim({ text }, sources, { judge, retriever: createRetriever({}), thresholds: DEFAULT_THRESHOLDS });
}

describe('the truth table', () => {
  it.each([
    [0.9, 0.7, 'contradicted'],
    [0.7, 0.69, 'supported'],
    [0.29, 0.29, 'unsupported'],
    [0.3, 0, 'escalate'],
    [0, 0.3, 'escalate'],
  ])('gives %d and %d the status %s, with a verbatim quote', async (supported, contradicted, status) => {
    const verdict = await assess('The pier is open.', 'Rain fell. The pier reopened.', scores(supported, contradicted));
    expect(verdict).toMatchObject({ status, supported, contradicted });
    expect(verdict.evidence[0]).toEqual({ source: '1', quote: 'The pier reopened.', start: 11, end: 29 });
  });
});

describe('however sure the judge is, there is no green for', () => {
  it.each([
    ['a figure that is not there', 'The pier cost $9 million.', 'The pier was costly.', /9 million/],
    ['a name that is not there', 'The pier was opened by Mina Ode.', 'The mayor opened the pier.', /Mina Ode/],
    ['a namesake', 'The pier was opened by Mina Ode.', 'Tom Ode opened the pier.', /Mina Ode/],
    [
      'words that were never said',
      'She said "we will never sell the old pier".',
      'She refused to sell.',
      /not in the source/,
    ],
    ['a dropped doubt', 'Sea air reduces asthma.', 'Sea air may reduce asthma.', /"may"/],
    ['a dropped doubt about a risk', 'Sun raises the risk of cancer.', 'Sun may raise the risk of cancer.', /"may"/],
    ['a dropped condition', 'Fares will rise.', 'If the grant ends, fares will rise.', /"If the grant ends"/],
    ['a cause made of a link', 'Damp causes asthma.', 'Damp is associated with asthma.', /"associated with"/],
    [
      'the wrong speaker',
      'Mina Ode said that the pier is unsafe.',
      'Mina Ode opened the meeting. Tom Lind said the pier is unsafe.',
      /Tom Lind/,
    ],
  ])('%s', async (_, claim, source, reason) => {
    const { status, reasons } = await assess(claim, source, gullible);
    expect(status).toBe('escalate');
    expect(reasons.join(' ')).toMatch(reason);
  });

  it('a figure that conflicts, and the scores stay as they were', async () => {
    const verdict = await assess('A crossing took 40 minutes.', 'A crossing took 14 minutes.', gullible);
    expect(verdict).toMatchObject({ status: 'contradicted', supported: 0.99, corrections: [{ text: '14 minutes' }] });
  });
});

describe('a green stands', () => {
  it.each([
    ['on a name in the metadata', 'The Harbour Authority closed the pier.', 'We closed the pier.'],
    ['on a name spelled out', 'The pier was praised by the WHO.', 'The World Health Organization praised the pier.'],
    ['on a surname alone', 'The pier was opened by Mina Ode.', 'Ms Ode opened the pier.'],
    ['where the draft keeps the doubt', 'Sea air may reduce asthma.', 'Sea air may reduce asthma.'],
    ['where the doubt is about something else', 'The pier is closed.', 'The pier is closed, and fares may rise.'],
  ])('%s', async (_, claim, text) => {
    const sources = [sourceOf(text, { publisher: 'Harbour Authority' })];
    expect((await assess(claim, sources, gullible)).status).toBe('supported');
  });
});

describe('without an answer', () => {
  const failing =
    (kind): Script =>
    () => ({ ok: false, kind, message: 'The cause.' });

  it('a failed judge leaves the claim unchecked, though the figures agree', async () => {
    const verdict = await assess('A crossing took 14 minutes.', 'A crossing took 14 minutes.', failing('timeout'));
    expect(verdict).toMatchObject({
      status: 'unchecked',
      supported: null,
      failure: 'timeout',
      reasons: ['The cause.'],
    });
  });

  it('code settles the figures of a language that the judge cannot read', async () => {
    const statusOf = async (claim) =>
      (await assess(claim, '全年客流量为410万人次。', failing('unknown-language'))).status;
    expect(await statusOf('全年客流量为410万人次。')).toBe('supported');
    expect(await statusOf('全年客流量为510万人次。')).toBe('contradicted');
    expect(await statusOf('乘客更满意了。')).toBe('unchecked');
  });
});

it('leaves what an abstract lacks unchecked', async () => {
  const sources = [sourceOf('We studied piers.', { abstractOnly: true })];
  expect(await assess('Piers rot.', sources, scores(0, 0))).toMatchObject({
    status: 'unchecked',
    cause: 'abstract-only',
  });
});

it('lets a conflicting figure in one source stand against another that agrees', async () => {
  const sources = [sourceOf('A crossing took 40 minutes.'), sourceOf('A crossing took 14 minutes.', { key: '2' })];
  const { status, evidence } = await assess('A crossing took 40 minutes.', sources, gullible);
  expect([status, evidence[0].source]).toEqual(['contradicted', '2']);
});
