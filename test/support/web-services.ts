import type { RequestListener } from 'node:http';
import { serve, type Loopback } from './loopback';

/** What the stand-ins for the look-up services know, by DOI, arXiv id or address. A number is a status to answer with. */
export interface Registry {
  crossref?: Record<string, object | number>;
  /** CSL JSON of the other agencies. */
  doi?: Record<string, object | number>;
  /** Where doi.org sends a browser. */
  landingPages?: Record<string, string>;
  /** The XML inside an `<entry>`. */
  arxiv?: Record<string, string>;
  openAlex?: Record<string, object | number>;
  unpaywall?: Record<string, object>;
  wayback?: Record<string, { timestamp: string; url: string; status?: string }>;
}

/** Serves every look-up service on this machine, in the shapes that they document. `env` points Citeproof at them. */
export async function serveLookups(registry: Registry): Promise<Loopback & { env: Record<string, string> }> {
  const server = await serve(lookupHandler(registry));
  const names = ['crossref', 'doi', 'arxiv', 'openalex', 'unpaywall', 'wayback'];
  const env = Object.fromEntries(names.map((name) => [`CITEPROOF_${name.toUpperCase()}_URL`, `${server.url}/${name}`]));
  return { ...server, env };
}

function lookupHandler(registry: Registry): RequestListener {
  return (request, response) => {
    const url = new URL(request.url!, 'http://127.0.0.1');
    const after = (prefix: string) =>
      url.pathname.startsWith(prefix) ? decodeURIComponent(url.pathname.slice(prefix.length)) : undefined;
    const answer = (found: object | number | undefined, type = 'application/json') => {
      if (typeof found === 'object') response.writeHead(200, { 'content-type': type }).end(JSON.stringify(found));
      else response.writeHead(found ?? 404, { 'content-type': 'text/plain' }).end('Resource not found.');
    };
    let id: string | undefined;
    if ((id = after('/crossref/works/'))) {
      const work = registry.crossref?.[id];
      answer(typeof work === 'object' ? { status: 'ok', message: { DOI: id, ...work } } : work);
    } else if ((id = after('/doi/'))) {
      const location = registry.landingPages?.[id];
      if (request.headers.accept?.includes('csl+json')) answer(registry.doi?.[id], request.headers.accept);
      else if (location) response.writeHead(302, { location }).end();
      else answer(undefined);
    } else if ((id = after('/openalex/works/doi:'))) {
      answer(registry.openAlex?.[id]);
    } else if ((id = after('/unpaywall/v2/'))) {
      answer(url.searchParams.has('email') ? registry.unpaywall?.[id] : 422);
    } else if (url.pathname === '/arxiv/api/query') {
      const entry = registry.arxiv?.[url.searchParams.get('id_list')!];
      response.writeHead(200, { 'content-type': 'application/atom+xml' });
      response.end(
        `<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><title>Query</title>${entry ? `<entry>${entry}</entry>` : ''}</feed>`,
      );
    } else if (url.pathname === '/wayback/wayback/available') {
      const copy = registry.wayback?.[url.searchParams.get('url')!];
      answer({ archived_snapshots: copy ? { closest: { available: true, status: '200', ...copy } } : {} });
    } else {
      answer(400);
    }
  };
}
