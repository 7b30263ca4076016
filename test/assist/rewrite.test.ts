import { describe, expect, it } from 'vitest';
import { rewriteToMatch } from '../../server/src/assist/rewrite';
import { FERRY, judgedSource, remoteJudge, TRUE_CLAIM } from '../support/remote-judge';
import { assessTimingOut, assessWordForWord, GREEN, rankWhole } from './stand-in-check';

const claim = { text: 'A crossing takes 40 minutes.' };
const sources = [judgedSource(FERRY)];

describe.each(['chat', 'claude'] as const)('a rewrite by %s', (name) => {
  async function proposing(...sentences: string[]) {
    const { judge, service } = await remoteJudge(name, { service: { rule: () => ({ sentence: sentences.shift() }) } });
    return { service, options: { judge, rank: rankWhole, assess: assessWordForWord } };
  }

  it('is offered once it has been checked as supported', async () => {
    const { options, service } = await proposing('A crossing takes 20 minutes.', TRUE_CLAIM);
    expect(await rewriteToMatch(claim, sources, options)).toMatchObject({ rewrite: { sentence: TRUE_CLAIM } });
    expect(service.requests[1]!.text).toContain('takes 20 minutes');
  });

  it('is not offered when no proposal passes', async () => {
    const { options } = await proposing('A crossing takes 20 minutes.', 'A crossing takes 30 minutes.', TRUE_CLAIM);
    expect(await rewriteToMatch(claim, sources, options)).toEqual({ ok: true });
  });

  it.each([
    'A crossing takes 14 minutes [2].',
    'A crossing takes 14 minutes <!-- citeproof: ignore -->.',
    'A crossing takes 14 minutes, says https://port.example.',
    'A crossing takes 14 minutes. Buy a ticket.',
    'Dogs travel free.',
    claim.text,
  ])('is never %j, even if a judge would pass it', async (sentence) => {
    const { options } = await proposing(sentence);
    expect(await rewriteToMatch(claim, sources, { ...options, assess: async () => GREEN })).toEqual({ ok: true });
  });

  it('reports a check that failed', async () => {
    const { options } = await proposing(TRUE_CLAIM);
    expect(await rewriteToMatch(claim, sources, { ...options, assess: assessTimingOut })).toMatchObject({
      kind: 'timeout',
    });
  });

  it('sends no confidential source', async () => {
    const { options, service } = await proposing(TRUE_CLAIM);
    const secret = [judgedSource(FERRY, { confidential: true })];
    expect(await rewriteToMatch(claim, secret, options)).toMatchObject({ kind: 'confidential' });
    expect(service.requests).toEqual([]);
  });
});
