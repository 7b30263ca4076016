import ipaddr from 'ipaddr.js';
import type { Dispatcher } from 'undici';
import { parseUrl } from '../text/url';
import { bareHost, effectivePort } from '../web/hosts';

export interface ProxySettings {
  /** The user's setting. It wins over the environment. */
  proxy?: string;
  /** `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY` are read, in either letter case. */
  env: Readonly<Record<string, string | undefined>>;
}

/** Gives the proxy to use for an address, or `undefined` to connect directly. Throws if the proxy's address is bad. */
export function createProxyRoutes(settings: ProxySettings): (url: URL) => Promise<Dispatcher | undefined> {
  const agents = new Map<string, Dispatcher>();
  return async (url) => {
    const uri = proxyAddressFor(url, settings);
    if (uri === undefined) return undefined;
    const { ProxyAgent } = await import('undici');
    const agent = agents.get(uri) ?? new ProxyAgent({ uri, proxyTunnel: false });
    agents.set(uri, agent);
    return agent;
  };
}

export function proxyAddressFor(url: URL, { proxy, env }: ProxySettings): string | undefined {
  const variable = (name: string): string | undefined => env[name]?.trim() || env[name.toUpperCase()]?.trim();
  const address = proxy?.trim() || variable(`${url.protocol.slice(0, -1)}_proxy`) || variable('all_proxy');
  if (!address || isThisMachine(url)) return undefined;
  const exemptions = (variable('no_proxy') ?? '').toLowerCase().split(/[\s,]+/);
  return exemptions.some((entry) => entry !== '' && exempts(entry, url)) ? undefined : normalise(address);
}

function normalise(address: string): string {
  const url = parseUrl(address.includes('://') ? address : `http://${address}`);
  // The address stays out of the message, because it may hold a password.
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new Error('the proxy setting (or HTTPS_PROXY) must be an address such as http://proxy.example:8080');
  }
  return url.href;
}

// A proxy cannot reach a server on the user's own machine.
function isThisMachine(url: URL): boolean {
  const host = bareHost(url);
  return host === 'localhost' || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback');
}

function exempts(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  const host = bareHost(url);
  if (ipaddr.isValidCIDR(entry)) {
    const [network, bits] = ipaddr.parseCIDR(entry);
    const address = ipaddr.isValid(host) ? ipaddr.parse(host) : undefined;
    return address?.kind() === network.kind() && address.match(network, bits);
  }
  if (entry === host) return true;
  const [, name = '', port] = /^(?:\*?\.)?\[?(.+?)\]?(?::(\d+))?$/.exec(entry) ?? [];
  if (port !== undefined && port !== effectivePort(url)) return false;
  return host === name || host.endsWith(`.${name}`);
}
