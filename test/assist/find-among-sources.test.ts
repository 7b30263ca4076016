import { expect, it, vi } from 'vitest';
import { findAmongSources } from '../../server/src/assist/find-among-sources';
import { FERRY, judgedSource, TRUE_CLAIM } from '../support/remote-judge';
import { assessWordForWord, rankWhole } from './stand-in-check';

it('finds the one source among hundreds that supports the claim, and judges only a few', async () => {
  const others = Array.from({ length: 300 }, (_, i) =>
    judgedSource('The minutes were taken as read.', { key: `m${i}` }),
  );
  const assess = vi.fn(assessWordForWord);
  const sources = [...others, judgedSource(FERRY, { key: 'ferry' })];
  const found = await findAmongSources({ text: TRUE_CLAIM }, sources, { rank: rankWhole, assess });
  expect(found.map(({ source }) => source.key)).toEqual(['ferry']);
  expect(assess).toHaveBeenCalledTimes(4);
});

it('offers no source that is only on the same subject', async () => {
  const claim = { text: 'A crossing takes 40 minutes.' };
  expect(await findAmongSources(claim, [judgedSource(FERRY)], { rank: rankWhole, assess: assessWordForWord })).toEqual(
    [],
  );
});
