import { describe, expect, it } from 'vitest';
import { createFetch } from '../../server/src/host/network';
import { proxyAddressFor } from '../../server/src/host/network-proxy';
import { describeNetworkError } from '../../server/src/web/network-error';
import { serve } from '../support/loopback';

describe('the choice of a proxy', () => {
  const proxy = 'http://proxy.test:8080/';
  it.each([
    ['https://hub.test', { HTTPS_PROXY: proxy }, proxy],
    ['https://hub.test', { https_proxy: 'proxy.test:8080' }, proxy],
    ['https://hub.test', { ALL_PROXY: proxy }, proxy],
    ['https://hub.test', { HTTP_PROXY: proxy }, undefined],
    ['http://hub.test', { HTTP_PROXY: proxy }, proxy],
    ['http://localhost:11434', { HTTP_PROXY: proxy }, undefined],
    ['http://[::1]:11434', { HTTP_PROXY: proxy }, undefined],
    ['https://cdn.hub.test', { HTTPS_PROXY: proxy, NO_PROXY: 'other.test, .HUB.test' }, undefined],
    ['https://myhub.test', { HTTPS_PROXY: proxy, NO_PROXY: 'hub.test' }, proxy],
    ['https://hub.test', { HTTPS_PROXY: proxy, no_proxy: 'hub.test:443' }, undefined],
    ['https://hub.test', { HTTPS_PROXY: proxy, NO_PROXY: 'hub.test:8443' }, proxy],
    ['https://10.1.2.3', { HTTPS_PROXY: proxy, NO_PROXY: '10.0.0.0/8' }, undefined],
    ['https://hub.test', { HTTPS_PROXY: proxy, NO_PROXY: '*' }, undefined],
  ])('for %s with %o is %s', (url, env, expected) => {
    expect(proxyAddressFor(new URL(url), { env })).toBe(expected);
  });

  it('prefers the setting', () => {
    expect(proxyAddressFor(new URL('https://hub.test'), { proxy, env: { HTTPS_PROXY: 'http://other.test' } })).toBe(
      proxy,
    );
  });

  it('refuses a proxy that it cannot use, without showing its password', () => {
    const env = { HTTPS_PROXY: 'socks5://me:hunter2@proxy.test' };
    expect(() => proxyAddressFor(new URL('https://hub.test'), { env })).toThrow(/^(?!.*hunter2).*must be an address/);
  });
});

describe('fetch', () => {
  it('sends a body and headers, also from a Request', async () => {
    const { url } = await serve((request, response) =>
      request.pipe(response.setHeader('x-seen', request.headers['x-sent']!)),
    );
    const init = { method: 'POST', body: 'question', headers: new Headers({ 'x-sent': 'yes' }) };
    const fetch = createFetch({ env: {} });
    for (const response of [await fetch(url, init), await fetch(new Request(url, init))]) {
      expect([await response.text(), response.headers.get('x-seen')]).toEqual(['question', 'yes']);
    }
  });

  it('goes through the proxy, with its password', async () => {
    const proxy = await serve((request, response) =>
      response.end(`${request.url} ${request.headers['proxy-authorization']}`),
    );
    const fetch = createFetch({ env: { HTTP_PROXY: proxy.url.replace('//', '//me:p%40ss@') } });
    expect(await (await fetch('http://hub.invalid/file')).text()).toBe(
      `http://hub.invalid/file Basic ${btoa('me:p@ss')}`,
    );
  });

  it('asks the proxy for a tunnel to an https address, and explains a refusal', async () => {
    const proxy = await serve(() => undefined);
    const tunnels: unknown[] = [];
    proxy.server.on('connect', (request, socket) => {
      tunnels.push(request.url);
      socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    });
    const error = await createFetch({ proxy: proxy.url, env: {} })('https://hub.invalid/').catch((cause) => cause);
    expect(tunnels).toEqual(['hub.invalid:443']);
    expect(describeNetworkError(error)).toMatch(/wants a user name and password/);
  });
});
