import { expect, it } from 'vitest';
import { createNetwork } from '../../server/src/host/network-pinned';
import { nodeClock } from '../../server/src/host/node-clock';
import { serve } from '../support/loopback';
import { codesOf, DRAFT, SOURCES, statusesOf, story } from '../support/story';

async function citing(draft: string) {
  const page = { status: 200, text: 'The average crossing took 14 minutes.', hits: 0 };
  const site = await serve((_, response) => {
    page.hits++;
    response.writeHead(page.status, { 'content-type': 'text/plain' }).end(page.text);
  });
  const host = {
    createNetwork: () => createNetwork({ env: {} }),
    clock: { ...nodeClock, sleep: async () => undefined },
  };
  const settings = { allowedHosts: ['127.0.0.1'], lookup: false };
  return {
    page,
    ...story(draft.replace('URL', site.url), { [SOURCES]: `1: { url: "${site.url}/report" }` }, { host, settings }),
  };
}

it('checks against a snapshot only once it is fetched, and says what a new one changed', async () => {
  const { page, check, engine } = await citing('The average crossing took 14 minutes [1].');
  expect([(await check()).claims[0]!.causeCode, page.hits]).toEqual(['never-fetched', 0]);
  expect(await engine.fetch(DRAFT)).toMatchObject({ sources: [{ key: '1', ok: true }], changed: [] });
  expect(statusesOf(await engine.check(DRAFT, { trigger: 'edit' }))).toEqual(['supported']);
  page.text = 'The average crossing took 19 minutes.';
  expect((await engine.fetch(DRAFT)).changed).toMatchObject([
    { before: { status: 'supported' }, after: { status: 'contradicted' } },
  ]);
});

it('reports a dead link once, and leaves its claims unchecked', async () => {
  const { page, check, engine } = await citing('The ferry runs daily [1]. Gulls nest here [1].');
  page.status = 404;
  await engine.fetch(DRAFT);
  const report = await check();
  expect([statusesOf(report), codesOf(report)]).toEqual([['unchecked', 'unchecked'], ['dead-link']]);
});

it('blocks on an address that is only pointed to until it is known to exist', async () => {
  const { check, engine } = await citing('See also the timetable.[^a]\n\n[^a]: URL/times\n');
  expect(await check()).toMatchObject({ summary: { publishable: false, pointers: 1 } });
  await engine.fetch(DRAFT);
  expect(codesOf(await check())).toEqual([]);
});
