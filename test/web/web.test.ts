import fs from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { ARTICLE, FACT, page, paragraphs, redirect, send, setUp } from './set-up';

const containing = (text: string) => expect.stringContaining(text);

describe('a snapshot', () => {
  it('is missing until fetched, and then read without the network', async () => {
    const { site, fetch, read } = await setUp({ '/a': ARTICLE });
    expect(await read('/a')).toMatchObject({
      ok: false,
      cause: 'never-fetched',
      message: containing('citeproof fetch'),
    });
    expect(await fetch('/a')).toMatchObject({ ok: true, changed: true, message: 'Saved “Harbour report”.' });
    expect(await read('/a')).toMatchObject({
      ok: true,
      content: {
        text: containing(FACT),
        title: 'Harbour report',
        date: '2026-02-03',
        retrieved: '2026-03-01T12:00:00.000Z',
      },
    });
    expect(site.requests).toHaveLength(1);
  });

  it('is shared by links that differ in their fragment, and holds no password', async () => {
    const { site, fetchAll, recordPath } = await setUp({ '/a': ARTICLE });
    const results = await fetchAll(['/a#fares', `${site.url.replace('//', '//me:hunter2@')}/a`]);
    expect(results.map(({ ok }) => ok)).toEqual([true, true]);
    expect(site.requests).toHaveLength(1);
    expect(fs.readFileSync(recordPath('/a'), 'utf8')).not.toContain('hunter2');
  });

  it('is the same object until it changes', async () => {
    const { web, project, target, fetch, routes, nextDay } = await setUp({ '/a': ARTICLE });
    await fetch('/a');
    const first = await web.read(project, target('/a'));
    expect(await web.read(project, target('/a'))).toBe(first);
    nextDay();
    expect(await fetch('/a')).toMatchObject({ changed: false, message: containing('is unchanged since 2026-03-01') });
    routes['/a'] = send(page(paragraphs(8).replace('2.6', '2.4')));
    expect(await fetch('/a')).toMatchObject({ changed: true, message: containing('has changed since 2026-03-02') });
    expect(await web.read(project, target('/a'))).toMatchObject({ content: { text: containing('2.4 million') } });
  });

  it.each([500, 403, 404])('is kept when the next fetch gets %i', async (status) => {
    const { fetch, read, routes, problems } = await setUp({ '/a': ARTICLE });
    await fetch('/a');
    routes['/a'] = send('No', status);
    expect(await fetch('/a')).toMatchObject({
      ok: false,
      changed: false,
      message: containing('The snapshot of 2026-03-01 is kept'),
    });
    expect(await read('/a')).toMatchObject({ content: { text: containing(FACT) } });
    expect((await problems('/a')).map(({ code }) => code)).toEqual(status === 404 ? ['dead-link'] : []);
  });

  it.each([
    ['text', send(FACT, 200, { 'content-type': 'text/plain' }), FACT],
    [
      'Windows-1252',
      send(iconv.encode('The café took €40.', 'windows-1252'), 200, {
        'content-type': 'text/plain; charset=windows-1252',
      }),
      'café took €40',
    ],
    [
      'GBK',
      send(iconv.encode(page('<p>渡轮客流增至260万人次。</p>'), 'gbk'), 200, {
        'content-type': 'text/html; charset=GBK',
      }),
      '渡轮客流',
    ],
    ['a table', send('year,crossings\n2025,2600000\n', 200, { 'content-type': 'text/csv' }), '2600000'],
    [
      'a mislabelled page',
      send(page(`<p>A &amp; B.</p>`), 200, { 'content-type': 'application/octet-stream' }),
      'A & B.',
    ],
  ])('can be of %s', async (_name, handler, text) => {
    const { fetch, read } = await setUp({ '/a': handler });
    await fetch('/a');
    expect(await read('/a')).toMatchObject({ content: { text: containing(text) } });
  });

  it.each([
    ['an image', send(new Uint8Array([137, 80, 78, 71]), 200, { 'content-type': 'image/png' })],
    ['a damaged PDF', send('%PDF-1.7 and no more', 200, { 'content-type': 'application/pdf' })],
    ['an empty page', send(page('<div id="app"></div>'))],
  ])('is not made of %s', async (_name, handler) => {
    const { fetch, read } = await setUp({ '/a': handler });
    await fetch('/a');
    expect(await read('/a')).toMatchObject({ ok: false, cause: 'unreadable' });
  });

  it('is not saved by a preview', async () => {
    const { web, site, project } = await setUp({ '/a': ARTICLE });
    expect(await web.preview(`${site.url}/a`, { allowedHosts: ['127.0.0.1'] })).toMatchObject({
      content: { text: containing(FACT) },
    });
    expect(await web.preview(`${site.url}/a`, { allowedHosts: [] })).toMatchObject({ ok: false });
    expect(fs.readdirSync(project)).toEqual([]);
  });
});

describe('the file of a snapshot', () => {
  it.each<[string, (json: string) => string | Buffer, boolean]>([
    ['checked out with CRLF and a BOM', (json) => `\uFEFF${json.replaceAll('\n', '\r\n')}`, true],
    ['saved as UTF-16', (json) => iconv.encode(json, 'utf-16'), true],
    ['cut short', (json) => json.slice(0, 200), false],
    ['left with conflict markers', (json) => `<<<<<<< ours\n${json}`, false],
    ['edited by hand', (json) => json.replace('2.6 million', '6.2 million'), false],
  ])('%s', async (_name, change, readable) => {
    const { fetch, read, recordPath } = await setUp({ '/a': ARTICLE });
    await fetch('/a');
    fs.writeFileSync(recordPath('/a'), change(fs.readFileSync(recordPath('/a'), 'utf8')));
    expect(await read('/a')).toMatchObject(
      readable ? { ok: true } : { ok: false, message: containing(recordPath('/a')) },
    );
    await fetch('/a');
    expect((await read('/a')).ok).toBe(true);
  });

  it('from a newer version is neither read nor overwritten', async () => {
    const { fetch, read, recordPath } = await setUp({ '/a': ARTICLE });
    await fetch('/a');
    fs.writeFileSync(recordPath('/a'), '{"version":2}');
    for (const result of [await fetch('/a'), await read('/a')])
      expect(result).toMatchObject({ ok: false, message: containing('newer version') });
    expect(fs.readFileSync(recordPath('/a'), 'utf8')).toBe('{"version":2}');
  });

  it('that cannot be written is reported', async () => {
    const { fetch, project } = await setUp({ '/a': ARTICLE });
    fs.writeFileSync(path.join(project, '.citeproof'), '');
    expect(await fetch('/a')).toMatchObject({ ok: false, message: containing('could not be written') });
  });
});

describe('a dead link', () => {
  it.each([
    ['404', send('', 404)],
    ['410', send('', 410)],
    ['a "not found" page', send(page('<h1>Page not found</h1><p>Try the search box.</p>', { title: 'Gazette' }))],
    ['a redirect to the front page', redirect('/')],
  ])('is remembered after %s, and the archived copy is offered but not fetched', async (_name, handler) => {
    const { site, registry, fetch, read, problems } = await setUp({ '/a': handler, '/': ARTICLE });
    const url = `${site.url}/a`;
    const archivedUrl = `${site.url}/web/20250102030405/${url}`;
    registry.wayback = { [url]: { timestamp: '20250102030405', url: archivedUrl } };
    await fetch('/a');
    expect(await read('/a')).toMatchObject({ cause: 'dead-link', message: containing(archivedUrl) });
    expect(await problems('/a')).toMatchObject([
      { code: 'dead-link', archived: { url, archivedUrl, date: '2025-01-02' } },
    ]);
    expect(site.requests.filter((request) => request.url!.startsWith('/web/'))).toEqual([]);
  });

  it('is not offered an archived error page', async () => {
    const { site, registry, fetch, problems } = await setUp();
    registry.wayback = { [`${site.url}/a`]: { timestamp: '20250102030405', url: `${site.url}/copy`, status: '404' } };
    await fetch('/a');
    expect(await problems('/a')).toMatchObject([{ code: 'dead-link', archived: undefined }]);
  });

  it("is mended by citing the copy, which is read without the archive's banner", async () => {
    const { fetch } = await setUp({ '/web/20250102030405id_/https://gazette.example/a': ARTICLE });
    expect((await fetch('/web/20250102030405/https://gazette.example/a')).ok).toBe(true);
  });

  it('comes back to life', async () => {
    const { routes, fetch, problems } = await setUp();
    await fetch('/a');
    routes['/a'] = ARTICLE;
    await fetch('/a');
    expect(await problems('/a')).toEqual([]);
  });
});

describe('a wall', () => {
  const paid = '<script type="application/ld+json">{"isAccessibleForFree": false}</script>';

  it.each([
    ['401', send('', 401)],
    ['403', send(page(paragraphs(20)), 403)],
    ['429', send('', 429, { 'retry-after': '3600' })],
    ['a challenge header', send('', 202, { 'x-amzn-waf-action': 'challenge' })],
    ['a bot check', send(page('<p>Enable JavaScript and cookies to continue</p>', { title: 'Just a moment...' }))],
    ['a bot check with 503', send(page('<h1>Checking your browser before accessing the site.</h1>'), 503)],
    ['a captcha', send(page('<p>Please verify you are a human.</p>'))],
    [
      'a teaser',
      send(
        page(`<article>${paragraphs(2)}</article><aside><a href="/join">Subscribe</a> to continue reading.</aside>`),
      ),
    ],
    ['a teaser that is marked as paid', send(page(`<article>${paragraphs(2)}</article>`, { head: paid }))],
    [
      'a long article that is cut off',
      send(page(`<article>${paragraphs(30)}<p>This post is for paid subscribers</p></article>`)),
    ],
    ['a sign-in form', send(page('<h1>Sign in</h1><form><input type="password"></form><p>Forgotten it?</p>'))],
    ['a consent page', send(page('<h1>Before you continue</h1><p>We use cookies and data.</p>'))],
    [
      'an application shell',
      send(page('<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>')),
    ],
  ])('such as %s is blocked, not dead', async (_name, handler) => {
    const { fetch, read, problems, lookups } = await setUp({ '/a': handler });
    await fetch('/a');
    expect(await read('/a')).toMatchObject({
      cause: 'blocked',
      message: expect.stringMatching(/blocked, not dead.*saved copy/),
    });
    expect([await problems('/a'), lookups.requests]).toEqual([[], []]);
  });

  it.each([
    ['a metered article that came whole', page(`<article>${paragraphs(30)}</article>`, { head: paid })],
    [
      'a short notice with a newsletter box',
      page(`<article>${paragraphs(1)}</article><p>Subscribe to our newsletter.</p>`),
    ],
    [
      'a short notice with a sign-in box',
      page(`<nav>Already a subscriber? <input type="password"></nav><article>${paragraphs(1)}</article>`),
    ],
    [
      'a short notice with a warning about scripts',
      page(`<noscript>Please enable JavaScript to view the comments.</noscript><article>${paragraphs(2)}</article>`),
    ],
    [
      'an article about paywalls',
      page(`<article>${paragraphs(3)}<p>Readers are tired of “Subscribe to continue reading”.</p></article>`),
    ],
    [
      'an article about captchas',
      page(`<article><p>Sites ask you to prove you are human.</p>${paragraphs(9)}</article>`, {
        title: 'Access denied to ferry records',
      }),
    ],
    [
      'an article with 404 in its title',
      page(`<article>${paragraphs(3)}</article>`, { title: 'Route 404 is cut as missing boat not found' }),
    ],
  ])('is not seen in %s', async (_name, html) => {
    const { fetch } = await setUp({ '/a': send(html) });
    expect(await fetch('/a')).toMatchObject({ ok: true });
  });
});
