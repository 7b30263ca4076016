import { Agent, fetch as undiciFetch, type Dispatcher } from 'undici';
import { createProxyRoutes, type ProxySettings } from './network-proxy';

/** A `fetch` that goes through the user's proxy, if there is one. A failure keeps its cause for `describeNetworkError`. */
export function createFetch(settings: ProxySettings): typeof fetch {
  const proxyFor = createProxyRoutes(settings);
  const direct = new Agent({ connect: { autoSelectFamily: true } });
  return async (input, init) => {
    if (input instanceof Request) {
      const body = input.body ? await input.arrayBuffer() : undefined;
      init = { method: input.method, headers: input.headers, signal: input.signal, body, ...init };
    }
    const url = new URL(input instanceof Request ? input.url : input);
    return fetchThrough(proxyFor(url) ?? direct, url, init);
  };
}

/** Node's own `fetch` cannot be trusted with a dispatcher from another version of undici, so the package's is used. */
export async function fetchThrough(dispatcher: Dispatcher, url: URL, init: RequestInit = {}): Promise<Response> {
  const options = { ...init, headers: [...new Headers(init.headers)], dispatcher } as Parameters<typeof undiciFetch>[1];
  return (await undiciFetch(url, options)) as unknown as Response;
}
