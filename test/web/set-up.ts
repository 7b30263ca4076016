import fs from 'node:fs';
import type { RequestListener } from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { createNetwork } from '../../server/src/host/network-pinned';
import { nodeFiles } from '../../server/src/host/node-files';
import { extractDocument } from '../../server/src/sources/extract/extract-document';
import type { WebTarget } from '../../server/src/sources/resolution';
import type { CitedWork, WebFetchOptions } from '../../server/src/web/api';
import type { Limits } from '../../server/src/web/client';
import type { Network } from '../../server/src/web/network';
import { servicesFrom } from '../../server/src/web/services';
import { createWeb } from '../../server/src/web/web';
import { serve } from '../support/loopback';
import { serveLookups, type Registry } from '../support/web-services';

export const FACT = 'Ferry crossings rose to 2.6 million in 2025.';
const FILLER =
  'The harbour board met on the quay and went through the timetable, the fares and the state of the boats.';

export function paragraphs(count: number): string {
  return `<p>${FACT}</p>${`<p>${FILLER}</p>`.repeat(count)}`;
}

export function page(body: string, { title = 'Harbour report', head = '' } = {}): string {
  return `<!doctype html><html><head><title>${title}</title>${head}</head><body>${body}</body></html>`;
}

export function send(body: string | Uint8Array, status = 200, headers = {}): RequestListener {
  return (_, response) =>
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
}

export const redirect = (location: string) => send('', 302, { location });
export const ARTICLE = send(
  page(`<article>${paragraphs(8)}</article>`, {
    head: '<meta property="article:published_time" content="2026-02-03T09:00:00Z">',
  }),
);

/** A project, a site and the look-up services. The routes and the registry can be changed between fetches. */
export async function setUp(
  routes: Record<string, RequestListener> = {},
  options: { limits?: Partial<Limits>; env?: object } = {},
) {
  const site = await serve((request, response) => (routes[request.url!] ?? send('Not found', 404))(request, response));
  const registry: Registry = {};
  const lookups = await serveLookups(registry);
  const project = fs.mkdtempSync(path.join(os.tmpdir(), 'citeproof-web-'));
  onTestFinished(() => fs.rmSync(project, { recursive: true }));

  // Every name leads to this machine, and only the test's own two servers can be connected to.
  const real = createNetwork({ env: {} });
  const network: Network = {
    resolve: async () => ['127.0.0.1'],
    get: async (url, request) => {
      if (![site.port, lookups.port].includes(Number(url.port)))
        throw new Error(`The test does not serve ${url.host}.`);
      return real.get(url, request);
    },
  };
  let nowMs = Date.parse('2026-03-01T12:00:00Z');
  const sleeps: number[] = [];
  const clock = { now: () => new Date(nowMs), sleep: async (ms: number) => void (sleeps.push(ms), (nowMs += ms)) };
  const services = servicesFrom({ ...lookups.env, ...options.env });
  const open = () =>
    createWeb({
      files: nodeFiles,
      clock,
      extractor: { extract: extractDocument },
      network,
      services,
      limits: options.limits,
    });
  const web = open();

  const target = (cited: string): WebTarget => {
    if (cited.startsWith('10.')) return { kind: 'doi', doi: cited };
    return /^\d/.test(cited)
      ? { kind: 'arxiv', id: cited }
      : { kind: 'url', url: cited.startsWith('/') ? site.url + cited : cited };
  };
  const work = (cited: string | CitedWork): CitedWork =>
    typeof cited === 'string' ? { key: cited, targets: [target(cited)] } : cited;
  const fetchAll = (cited: (string | CitedWork)[], overrides: Partial<WebFetchOptions> = {}) =>
    web.fetch(project, cited.map(work), { allowedHosts: [`127.0.0.1:${site.port}`], lookup: true, ...overrides });

  return {
    site,
    routes,
    lookups,
    registry,
    project,
    sleeps,
    web,
    target,
    fetchAll,
    nextDay: () => void (nowMs += 86_400_000),
    fetch: async (cited: string | CitedWork, overrides?: Partial<WebFetchOptions>) =>
      (await fetchAll([cited], overrides))[0]!,
    /** As a later run sees it. */
    read: (cited: string) => open().read(project, target(cited)),
    problems: (cited: string | CitedWork) => open().problemsOf(project, work(cited)),
    recordPath: (cited: string) => web.recordPaths(project, work(cited))[0]!,
  };
}
