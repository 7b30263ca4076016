import { expect, it, vi } from 'vitest';
import { findOnWeb } from '../../server/src/assist/find-on-web';
import { searchBlocks } from '../support/judge-protocols';
import type { Ruling } from '../support/judge-service';
import { FERRY, judgedSource, remoteJudge, TRUE_CLAIM, type RemoteSetUp } from '../support/remote-judge';
import { assessTimingOut, assessWordForWord } from './stand-in-check';

const claim = { text: TRUE_CLAIM, context: 'An unpublished lead.' };
const result = (url: string) => ({ url, title: 'Ferry' });
const GOOD = 'https://port.example/good';

async function searching(rule: (turn: number) => Ruling, settings: RemoteSetUp['settings'] = {}) {
  const remote = await remoteJudge('claude', { service: { rule: ({ turn }) => rule(turn) }, settings });
  const readPage = vi.fn(async (url: string) =>
    url.endsWith('dead') ? undefined : judgedSource(url.endsWith('good') ? FERRY : 'Fares are frozen.'),
  );
  return { ...remote, readPage, options: { judge: remote.judge, readPage, assess: assessWordForWord } };
}

it('offers only a search result that we fetched and found the support in', async () => {
  const madeUp = 'https://made-up.example/good';
  const content = [
    ...searchBlocks(['https://port.example/dead', 'https://port.example/other', GOOD].map(result)),
    { type: 'web_fetch_tool_result', content: { type: 'web_fetch_result', url: madeUp } },
    { type: 'web_fetch_tool_result', content: { type: 'web_fetch_tool_result_error', error_code: 'url_not_allowed' } },
    { type: 'text', text: `See ${madeUp}`, citations: [{ url: madeUp }, { url: GOOD }] },
  ];
  const { options, readPage, service, judges } = await searching(() => ({ content }));
  expect(await findOnWeb(claim, [], options)).toMatchObject({
    found: [{ url: GOOD, title: 'Ferry' }],
  });
  expect(readPage.mock.calls.flat()).toEqual([GOOD, 'https://port.example/dead', 'https://port.example/other']);
  expect(service.requests[0]!.text).not.toContain('unpublished');
  expect(judges.spending()).toMatchObject({ searches: 1, dollars: expect.closeTo(0.0109, 6) });
});

it('keeps to the allowed domains, whatever the search returns', async () => {
  const urls = ['https://notport.example/good', 'file:///good', 'https://www.port.example/good'];
  const { options, readPage, service } = await searching(() => ({ results: urls.map(result) }), {
    allowedDomains: ['port.example'],
  });
  await findOnWeb(claim, [], options);
  expect(readPage.mock.calls.flat()).toEqual([urls[2]]);
  expect(service.requests[0]!.body.tools.map((tool: any) => tool.allowed_domains)).toEqual([
    ['port.example'],
    ['port.example'],
  ]);
});

it('resumes a paused turn untouched, within the cap on uses', async () => {
  const { options, service } = await searching(() => ({ results: [result(GOOD)], stopReason: 'pause_turn' }), {
    maxSearches: 2,
  });
  expect(await findOnWeb(claim, [], options)).toMatchObject({ found: [{ url: GOOD }] });
  expect(service.requests.map(({ body }) => body.tools[0].max_uses)).toEqual([2, 1]);
  expect(service.requests[1]!.body.messages.slice(1)).toEqual([
    { role: 'assistant', content: searchBlocks([result(GOOD)]) },
  ]);
});

it('ends a turn that pauses for ever', async () => {
  const { options, service } = await searching(() => ({
    content: [{ type: 'text', text: 'Wait.' }],
    stopReason: 'pause_turn',
  }));
  expect(await findOnWeb(claim, [], options)).toMatchObject({ found: [] });
  expect(service.requests).toHaveLength(4);
});

it('keeps the results of a reply that was cut short', async () => {
  const { options } = await searching(() => ({ results: [result(GOOD)], stopReason: 'max_tokens' }));
  expect(await findOnWeb(claim, [], options)).toMatchObject({ found: [{ url: GOOD }] });
});

it('tells a failure from an empty search', async () => {
  const content = [{ type: 'web_search_tool_result', content: { error_code: 'too_many_requests' } }];
  const failed = await searching(() => ({ content }));
  expect(await findOnWeb(claim, [], failed.options)).toMatchObject({
    ok: false,
    message: expect.stringContaining('too_many_requests'),
  });
  const { options } = await searching(() => ({ results: [result(GOOD)] }));
  expect(await findOnWeb(claim, [], { ...options, assess: assessTimingOut })).toMatchObject({ kind: 'timeout' });
});

it('searches for no claim that cites a confidential source', async () => {
  const { options, service } = await searching(() => ({}));
  expect(await findOnWeb(claim, [{ key: 'leak', confidential: true }], options)).toMatchObject({
    kind: 'confidential',
  });
  expect(service.requests).toEqual([]);
});
