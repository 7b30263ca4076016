import { describe, expect, it } from 'vitest';
import { URI } from 'vscode-uri';
import type { ItemEvidence, Review } from '../../server/src/protocol';
import { GREEN, openDesk, RED, UNSUPPORTED } from './desk';

const REVIEW_CLIENT = { initializationOptions: { reviewClient: true } };

async function review(desk: Awaited<ReturnType<typeof openDesk>>) {
  await desk.checked('draft.md');
  return desk.request<Review>('citeproof/review', { uri: desk.uri('draft.md') });
}

describe('what the VS Code client draws', () => {
  it('says what blocks a draft, and counts signed claims apart once nothing does', async () => {
    const desk = await openDesk(`${GREEN} ${RED} ${UNSUPPORTED} []`, REVIEW_CLIENT);
    const blocked = await review(desk);
    expect(blocked).toMatchObject({ state: 'blocked', headline: '1 contradicted, 1 unsupported, 1 blocking finding' });
    expect(blocked.items.map(({ standing }) => standing)).toEqual([
      'supported',
      'contradicted',
      'unsupported',
      'finding',
    ]);
    for (const { uri, id } of blocked.items.filter(({ blocking }) => blocking))
      await desk.execute('act', { action: { type: 'sign-off', decision: 'accept', draft: uri, id }, by: 'Night desk' });
    const signed = await review(desk);
    expect(signed).toMatchObject({ state: 'publishable', headline: 'publishable (1 matched, 2 signed)' });
    expect(signed.summary.at(-1)).toContain('does not make a claim true');
  });

  it('shows no tick for a draft with no cited claims', async () => {
    const desk = await openDesk('The sea is wide.', REVIEW_CLIENT);
    expect(await review(desk)).toMatchObject({ quiet: false, state: 'no-claims', headline: 'no cited claims' });
  });

  it('gives the passage with the text around it, and the fixes', async () => {
    const desk = await openDesk(RED, REVIEW_CLIENT);
    const [item] = (await review(desk)).items;
    const evidence = await desk.request<ItemEvidence>('citeproof/evidence', item!);
    expect(evidence.passages[0]).toMatchObject({
      before: expect.stringMatching(/million\.\n$/),
      quote: 'The average crossing took 14 minutes.',
    });
    expect(evidence.fixes[0]!.title).toMatch(/^Correct/);
    expect(await desk.request('citeproof/evidence', { ...item, id: 'gone' })).toBeNull();
  });

  it('serves the text of a source that has no text file, with the place of the passage', async () => {
    const desk = await openDesk('The committee approved a second berth [@minutes].', REVIEW_CLIENT);
    const { passages } = await desk.request<ItemEvidence>('citeproof/evidence', (await review(desk)).items[0]!);
    const query = JSON.parse(URI.parse(passages[0]!.location!.uri).query);
    const text = await desk.request<string>('citeproof/sourceText', query);
    expect(text.slice(query.start, query.end)).toBe('The committee approved a second berth.');
  });
});
