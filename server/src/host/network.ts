import type { Dispatcher, fetch as undiciFetch } from 'undici';
import { createProxyRoutes, type ProxySettings } from './network-proxy';

/** A `fetch` that goes through the user's proxy, if there is one. `describeNetworkError` explains its failures. */
export function createFetch(settings: ProxySettings): typeof fetch {
  const proxyFor = createProxyRoutes(settings);
  let direct: Dispatcher | undefined;
  return async (input, init) => {
    if (input instanceof Request) {
      const body = input.body ? await input.arrayBuffer() : undefined;
      init = { method: input.method, headers: input.headers, signal: input.signal, body, ...init };
    }
    const url = new URL(input instanceof Request ? input.url : input);
    const { Agent } = await import('undici');
    // The caller's signal sets the time limits: a model on a slow machine may take minutes to answer.
    direct ??= new Agent({ headersTimeout: 0, bodyTimeout: 0 });
    return fetchThrough((await proxyFor(url)) ?? direct, url, init);
  };
}

/** Node's own `fetch` cannot be given a dispatcher from another version of undici, so the package's is used. */
export async function fetchThrough(dispatcher: Dispatcher, url: URL, init: RequestInit = {}): Promise<Response> {
  const undici = await import('undici');
  const options = { ...init, headers: [...new Headers(init.headers)], dispatcher } as Parameters<typeof undiciFetch>[1];
  return (await undici.fetch(url, options)) as unknown as Response;
}
