import { describe, expect, it } from 'vitest';
import { serve } from '../support/loopback';
import { openDesk } from './desk';

const CLAIM = 'The harbour had a busy year [1].';
const LOCAL = { judge: 'local', judgeUrl: '' };

describe('the download', () => {
  it('is offered once with its size, and not made unasked', async () => {
    const hub = await serve((_, response) => response.writeHead(404).end());
    const desk = await openDesk(CLAIM, { settings: LOCAL, env: { HF_ENDPOINT: hub.url } });
    expect(await desk.checked('draft.md')).toMatchObject({ publishable: false, counts: { unchecked: 1 } });
    await desk.until(() => desk.messages.length > 1);
    desk.replace('draft.md', 'busy', 'quiet');
    await desk.checked('draft.md');
    const fixes = await desk.codeActions('draft.md', 'quiet');
    expect(fixes[0]!.title).toMatch(/^Download.*\d+ MB/);
    expect(desk.messages).toEqual([
      expect.stringMatching(/\d+ MB from 127\.0\.0\.1/),
      expect.stringContaining('citeproof download'),
    ]);
    expect(hub.requests).toEqual([]);
  });

  it('says why it failed, with no stack trace, and leaves the claim unchecked', async () => {
    const hub = await serve((_, response) => response.writeHead(404).end());
    const desk = await openDesk(undefined, {
      settings: LOCAL,
      answer: () => 'Download',
      env: { HF_ENDPOINT: hub.url },
    });
    desk.open('draft.md', CLAIM);
    const [, started, failed] = await desk.until(() => desk.messages.length > 2 && desk.messages);
    expect(started).toMatch(/^Downloading/);
    expect(failed).toMatch(/404/);
    expect(failed).not.toMatch(/\bat .*:\d+:\d+|Citeproof failed/);
    expect((await desk.checked('draft.md')).counts.unchecked).toBe(1);
  });
});

describe('consent', () => {
  it('is needed before any text is sent, and is asked for again on command', async () => {
    let choice = 'Do not send';
    const desk = await openDesk(CLAIM, { answer: () => choice });
    expect((await desk.checked('draft.md')).counts.unchecked).toBe(1);
    expect(desk.messages[0]).toContain('127.0.0.1');
    expect(desk.judge.requests).toEqual([]);
    choice = 'Allow for this session';
    await desk.execute('check', { uri: desk.uri('draft.md') });
    expect((await desk.checked('draft.md')).publishable).toBe(true);
  });

  it('is remembered between sessions until it is forgotten', async () => {
    const first = await openDesk(CLAIM, { answer: () => 'Always allow' });
    await first.checked('draft.md');
    const again = { home: first.home, settings: { judgeUrl: first.judge.url, cache: false }, answer: () => undefined };
    const second = await openDesk(CLAIM, again);
    expect((await second.checked('draft.md')).publishable).toBe(true);
    await second.execute('forgetConsent', {});
    expect((await (await openDesk(CLAIM, again)).checked('draft.md')).publishable).toBe(false);
  });

  it('is not even asked for in an untrusted workspace', async () => {
    const desk = await openDesk(CLAIM, { initializationOptions: { trusted: false } });
    expect((await desk.checked('draft.md')).publishable).toBe(false);
    expect(desk.judge.requests).toEqual([]);
  });
});

describe('a remote judge', () => {
  it('gets its key from secret storage, and no message shows it', async () => {
    const env = { CITEPROOF_SECRETS: JSON.stringify({ CITEPROOF_JUDGE_API_KEY: 'sk-wrong-key-123' }) };
    const desk = await openDesk(CLAIM, { env, judge: { key: 'right' } });
    await desk.checked('draft.md');
    await expect.poll(() => desk.messages.at(-1)).toMatch(/key/i);
    expect(desk.judge.requests[0]!.headers.authorization).toBe('Bearer sk-wrong-key-123');
    expect(JSON.stringify([desk.messages, desk.log, desk.diagnostics('draft.md')])).not.toContain('sk-wrong');
  });

  it('has its waits shown', async () => {
    const fault = (_: unknown, count: number) =>
      count === 1 ? { status: 429, headers: { 'retry-after': '1' } } : undefined;
    const desk = await openDesk(CLAIM, { judge: { fault } });
    expect((await desk.checked('draft.md')).publishable).toBe(true);
    expect(desk.messages).toContainEqual(expect.stringMatching(/wait/i));
  });
});

describe('links', () => {
  it('are offered for checking once, then fetched by a quick fix and judged', async () => {
    const page = `<title>Harbour news</title><article><p>The harbour had a busy year. ${'Boats came and went all day. '.repeat(30)}</p></article>`;
    const site = await serve((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page));
    const draft = `The harbour had [a busy year](${site.url}/news).\n`;
    const answer = ({ actions }: any) => actions[0].title;
    const desk = await openDesk(draft, { answer, settings: { allowedHosts: ['127.0.0.1'], lookup: false } });
    await desk.checked('draft.md', ({ counts }) => counts.unchecked === 1);
    expect(site.requests).toEqual([]);
    await desk.quickFix('draft.md', 'busy', /^Fetch/);
    await desk.checked('draft.md', ({ counts }) => counts.supported === 1);

    const later = await openDesk(draft, { home: desk.home, answer });
    await later.checked('draft.md');
    await later.codeActions('draft.md', 'busy');
    expect(later.messages).toEqual([]);
  });
});
