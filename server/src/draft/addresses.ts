import type { CitationTarget } from './claim';

const DOI = String.raw`10\.\d{4,9}/[^\s"<>]+`;
const ARXIV_ID = String.raw`\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[A-Z]{2})?/\d{7}(?:v\d+)?`;
const DOCUMENT = 'pdf|docx|html?|txt|md|csv|tsv|vtt|srt|log';
const NAMED_IN_PROSE = new RegExp(
  String.raw`\b(${DOI})|\barXiv:\s?(${ARXIV_ID})|(?<![^\s(“"'（：])([^\s()“”"'（）：]{1,200}\.(?:${DOCUMENT})(?:[#:][\w=-]+)?)(?![\w/])`,
  'gi',
);
const DOI_ADDRESS = new RegExp(String.raw`^(?:doi: ?|https?://(?:dx\.|www\.)?doi\.org/)(${DOI})$`, 'i');
const ARXIV_ADDRESS = new RegExp(String.raw`^https?://(?:www\.)?arxiv\.org/(?:abs|pdf)/(${ARXIV_ID})`, 'i');
const NOT_A_SOURCE = /\.(?:png|jpe?g|gif|svg|webp|mp[34]|mov|zip)(?:[?#].*)?$/i;

/** What a link's destination leads to, best first. None for an anchor, an e-mail address or a picture. */
export function targetsOfAddress(address: string): CitationTarget[] {
  if (NOT_A_SOURCE.test(address)) return [];
  const url = address.replace(/^www\./, 'https://www.');
  const web: CitationTarget[] = /^https?:\/\/./i.test(url) ? [{ kind: 'url', url }] : [];
  const doi = DOI_ADDRESS.exec(url)?.[1];
  if (doi)
    return [{ kind: 'doi', doi: doi.replace(/%2f/gi, '/').replaceAll('%28', '(').replaceAll('%29', ')') }, ...web];
  const id = ARXIV_ADDRESS.exec(url)?.[1];
  if (id) return [{ kind: 'arxiv', id }, ...web];
  if (web.length > 0 || /^(?:#|\/\/|(?!file:)[a-z][\w+-]+:(?!\d))/i.test(url)) return web;
  return /\.[a-z]\w{0,7}(?:[#:].*)?$/i.test(url) ? [{ kind: 'file', path: url }] : [];
}

/** The DOIs, arXiv ids and files that a note names in its words. */
export function targetsNamedIn(words: string): CitationTarget[] {
  return [...words.matchAll(NAMED_IN_PROSE)].map(([, doi, id, path = '']): CitationTarget => {
    if (doi) return { kind: 'doi', doi: withoutClosingPunctuation(doi) };
    return id ? { kind: 'arxiv', id } : { kind: 'file', path };
  });
}

/** How a report names a source that has no key. */
export function nameOfTarget(target: CitationTarget): string {
  switch (target.kind) {
    case 'key':
      return target.key;
    case 'url':
      return target.url;
    case 'doi':
      return target.doi;
    case 'arxiv':
      return `arXiv:${target.id}`;
    case 'file':
      return target.path;
    case 'note':
      return target.name;
    case 'author-year':
      return `${target.authors.join(' and ')} ${target.year}`;
  }
}

function withoutClosingPunctuation(doi: string): string {
  const trimmed = doi.replace(/[.,;:。]$/, '');
  return trimmed.endsWith(')') && !trimmed.includes('(') ? trimmed.slice(0, -1) : trimmed;
}
