import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { bareHost } from '../web/hosts';
import type { Network } from '../web/network';
import { fetchThrough } from './network';
import { createProxyRoutes, proxyAddressFor, type ProxySettings } from './network-proxy';

/** Connects to the very addresses that were checked, so that a name cannot change its answer in between. */
export function createNetwork(settings: ProxySettings): Network {
  const proxyFor = createProxyRoutes(settings);
  return {
    async resolve(url) {
      try {
        return (await lookup(bareHost(url), { all: true })).map(({ address }) => address);
      } catch (error) {
        // On some networks only the proxy knows outside names.
        if (proxyAddressFor(url, settings) !== undefined) return [];
        throw error;
      }
    },

    async get(url, { addresses, headers, signal }) {
      const init: RequestInit = { headers, signal, redirect: 'manual' };
      const proxy = await proxyFor(url);
      if (proxy) return fetchThrough(proxy, url, init);
      const { Agent } = await import('undici');
      const agent = new Agent({ connect: { lookup: answerWith(addresses) }, maxHeaderSize: 65_536 });
      try {
        return await fetchThrough(agent, url, init);
      } finally {
        // Closing waits for the body to be read or cancelled.
        agent.close().catch(() => undefined);
      }
    },
  };
}

function answerWith(addresses: string[]): LookupFunction {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_host, options, answer) =>
    process.nextTick(() => {
      if (!found[0]) answer(new Error('the host has no address'), []);
      else if (options.all) answer(null, found);
      else answer(null, found[0].address, found[0].family);
    });
}
