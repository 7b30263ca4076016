import { percentDecoded } from '../sources/lists/identifiers';
import type { WebTarget } from '../sources/resolution';
import { parseUrl } from '../text/url';
import type { CitedWork } from './api';

export type Identifier = Exclude<WebTarget, { kind: 'url' }>;

const ARXIV_ID = /^(?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?\/\d{7})(?:v\d+)?$/i;

/** One spelling for each work, so that two links to it share a snapshot. A link to doi.org or arXiv gives its id. */
export function canonicalTarget(target: WebTarget): WebTarget {
  switch (target.kind) {
    case 'doi':
      return doiTarget(target.doi);
    case 'arxiv':
      return { kind: 'arxiv', id: target.id.trim().replace(/^arxiv:\s*/i, '') };
    case 'url': {
      const written = target.url.trim();
      const url = parseUrl(/^www\./i.test(written) ? `https://${written}` : written);
      if (!url) return { kind: 'url', url: written };
      url.hash = url.username = url.password = '';
      return identifierIn(url) ?? { kind: 'url', url: url.href };
    }
  }
}

/** The DOIs and arXiv ids by which a work is known, canonical and without repeats. `pageDoi` is what its page says. */
export function identifiersOf({ targets, entry }: CitedWork, pageDoi?: string): Identifier[] {
  const named: WebTarget[] = [...targets];
  const doi = entry?.doi ?? pageDoi;
  if (doi) named.push({ kind: 'doi', doi });
  if (entry?.arxiv) named.push({ kind: 'arxiv', id: entry.arxiv });
  const identifiers = named.map(canonicalTarget).filter((target) => target.kind !== 'url');
  return [...new Map(identifiers.map((identifier) => [nameOf(identifier), identifier])).values()];
}

/** As it stands in a message. */
export function nameOf(target: WebTarget): string {
  if (target.kind === 'url') return target.url;
  return target.kind === 'doi' ? `doi:${target.doi}` : `arXiv:${target.id}`;
}

function identifierIn(url: URL): Identifier | undefined {
  const host = url.hostname.replace(/^(www|dx|export)\./, '');
  if (host === 'doi.org' && url.pathname.startsWith('/10.')) return doiTarget(percentDecoded(url.pathname.slice(1)));
  const id = host === 'arxiv.org' && /^\/(?:abs|pdf|html)\/(.+?)(?:\.pdf|\/)?$/.exec(url.pathname)?.[1];
  return id && ARXIV_ID.test(id) ? { kind: 'arxiv', id } : undefined;
}

function doiTarget(written: string): Identifier {
  const doi = written
    .trim()
    .toLowerCase()
    .replace(/^(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:\s*)/, '');
  const id = /^10\.48550\/arxiv\.(.+)$/.exec(doi)?.[1];
  return id && ARXIV_ID.test(id) ? { kind: 'arxiv', id } : { kind: 'doi', doi };
}
