import type { RequestListener } from 'node:http';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { ARTICLE, page, redirect, send, setUp } from './set-up';

describe('private addresses', () => {
  it('are refused unless allowed, and nothing is sent to them or about them', async () => {
    const { site, lookups, fetch, read } = await setUp({ '/a': ARTICLE });
    expect(await fetch('/a', { allowedHosts: [] })).toMatchObject({
      ok: false,
      message: expect.stringContaining('--allow-host 127.0.0.1'),
    });
    expect([site.requests, lookups.requests]).toEqual([[], []]);
    expect(await read('/a')).toMatchObject({
      cause: 'fetch-failed',
      message: expect.stringContaining('private or loopback'),
    });
  });

  it('are refused after name resolution', async () => {
    const { site, fetch } = await setUp({ '/a': ARTICLE });
    const url = `http://news.example:${site.port}/a`;
    expect((await fetch(url)).message).toMatch(/private or loopback/);
    expect(site.requests).toEqual([]);
    // The name exists nowhere, so this also shows that the connection goes to the address that was checked.
    expect((await fetch(url, { allowedHosts: ['news.example'] })).ok).toBe(true);
  });

  it.each<[string, (url: string) => RequestListener]>([
    ['a redirect', redirect],
    ['a forwarding page', (url) => send(page('', { head: `<meta http-equiv="refresh" content="0; URL='${url}'">` }))],
  ])('are refused after %s', async (_name, forward) => {
    const { site, routes, fetch } = await setUp({ '/secret': ARTICLE });
    routes['/a'] = forward(`http://localhost:${site.port}/secret`);
    expect((await fetch('/a')).message).toMatch(/localhost:\d+ is a private or loopback/);
    expect(site.requests.map(({ url }) => url)).toEqual(['/a']);
    expect((await fetch('/a', { allowedHosts: ['127.0.0.1', 'localhost'] })).ok).toBe(true);
  });

  it('are refused where a look-up service leads to them', async () => {
    const { site, registry, fetch } = await setUp({ '/a': ARTICLE });
    registry.crossref = { '10.5555/a': { title: ['Ferries'] } };
    registry.openAlex = { '10.5555/a': { best_oa_location: { pdf_url: `${site.url}/a` } } };
    registry.landingPages = { '10.5555/a': `${site.url}/a` };
    expect((await fetch('10.5555/a', { allowedHosts: [] })).message).toMatch(/private or loopback/);
    expect(site.requests).toEqual([]);
  });
});

describe('limits', () => {
  const endless: RequestListener = (_, response) => {
    const timer = setInterval(() => response.write('words '.repeat(20_000)), 1);
    response.on('close', () => clearInterval(timer));
  };

  it.each<[string, RequestListener, RegExp]>([
    [
      'a declared size',
      (_, response) => response.writeHead(200, { 'content-length': 2 ** 30 }).write('a'),
      /larger than 1 MB/,
    ],
    ['an endless body', endless, /larger than 1 MB/],
    [
      'a body that unpacks past it',
      send(gzipSync(Buffer.alloc(2 ** 22, 'a')), 200, { 'content-encoding': 'gzip' }),
      /larger than 1 MB/,
    ],
    ['a redirect loop', redirect('/a'), /redirects more than 10 times/],
    ['a redirect to another scheme', redirect('data:text/plain,words'), /not an http or https address/],
    [
      'a body that is cut short',
      (_, response) => response.writeHead(200, { 'content-length': 999 }).write('Half', () => response.destroy()),
      /connection was cut/,
    ],
  ])('stop %s', async (_name, handler, message) => {
    const { fetch, read } = await setUp({ '/a': handler }, { limits: { bytes: 2 ** 20 } });
    expect((await fetch('/a')).message).toMatch(message);
    expect(await read('/a')).toMatchObject({ cause: 'fetch-failed' });
  });

  it.each<[string, RequestListener]>([
    ['never answers', () => undefined],
    ['never finishes', (_, response) => response.write('Ferry')],
  ])('stop a server that %s', async (_name, handler) => {
    const { fetch } = await setUp({ '/a': handler }, { limits: { answerMs: 300, totalMs: 600 } });
    expect((await fetch('/a')).message).toMatch(/took more than 0\.[36] seconds/);
  });

  it('space the requests to one host, cap them, and get the rest in the next run', async () => {
    const { fetchAll, read, sleeps } = await setUp(
      { '/a': ARTICLE, '/b': ARTICLE, '/c': ARTICLE },
      { limits: { requestsPerHost: 2 } },
    );
    expect((await fetchAll(['/a', '/b', '/c'])).filter(({ ok }) => ok)).toHaveLength(2);
    expect(sleeps).toEqual([250]);
    await fetchAll(['/a', '/b', '/c']);
    for (const cited of ['/a', '/b', '/c']) expect((await read(cited)).ok).toBe(true);
  });

  it('wait out a short Retry-After, once', async () => {
    let asked = 0;
    const { fetch, sleeps } = await setUp({
      '/a': (...exchange) => (asked++ ? ARTICLE : send('', 429, { 'retry-after': '4' }))(...exchange),
    });
    expect((await fetch('/a')).ok).toBe(true);
    expect(sleeps).toEqual([4000]);
  });
});

it('sends a cookie back to the site that set it, and to no other', async () => {
  const { site, routes, fetch } = await setUp({
    '/a': send('', 302, { location: '/b', 'set-cookie': 'seen=1; Path=/' }),
    '/c': ARTICLE,
  });
  routes['/b'] = redirect(`http://other.example:${site.port}/c`);
  await fetch('/a', { allowedHosts: ['127.0.0.1', 'other.example'] });
  expect(site.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, 'seen=1', undefined]);
});

it('stops when cancelled, and remembers no failure', async () => {
  const cancel = new AbortController();
  const reason = new Error('cancelled');
  const { fetch, read } = await setUp({ '/a': () => cancel.abort(reason) });
  await expect(fetch('/a', { signal: cancel.signal })).rejects.toBe(reason);
  expect(await read('/a')).toMatchObject({ cause: 'never-fetched' });
});
