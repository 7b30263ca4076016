import { expect, it } from 'vitest';
import { describeClaim, describeSummary, mergeSummaries } from '../../server/src/engine';
import { story } from '../support/story';

it('never lets "publishable" stand alone', async () => {
  const { summary } = await story('The ferry runs daily [1]. What a joy.\n\nSee also [2].\n').check();
  expect(describeSummary(summary)).toEqual([
    'Publishable.',
    '1 cited claim: 1 supported.',
    '1 matched to a source, 0 signed off, 0 hedged without a source, 0 ignored.',
    '1 citation only pointing to a source, so not judged.',
    expect.stringMatching(/^Cited claims cover \d of 3 sentences/),
    'Matching a source does not make a claim true.',
  ]);
});

it('adds up several drafts, and is publishable only if each is', async () => {
  const reports = [await story('The ferry runs daily [1].').check(), await story('Terns sing [1]. []').check()];
  const merged = mergeSummaries(reports.map(({ summary }) => summary));
  expect(merged).toMatchObject({ claims: 2, counts: { supported: 1, unsupported: 1 } });
  expect(describeSummary(merged)[0]).toBe('Not publishable: 1 claim and 1 finding to deal with.');
  expect(describeClaim(reports[1]!.claims[0]!).match(/No supporting passage found/g)).toHaveLength(1);
});
