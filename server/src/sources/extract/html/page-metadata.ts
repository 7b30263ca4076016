import type { ExtractedDocument } from '../extractor';
import type { Page } from './dom';

/** What a page says of itself, in the tags that scholarly sites, news sites and blogs use. */
export function metadataOf(page: Page): Omit<ExtractedDocument, 'text'> {
  const tags = page.querySelectorAll('meta[content]').map((tag) => ({
    name: (
      tag.getAttribute('property') ??
      tag.getAttribute('name') ??
      tag.getAttribute('itemprop') ??
      ''
    ).toLowerCase(),
    content: tag.getAttribute('content')!.trim(),
  }));
  const all = (name: string): string[] =>
    tags.filter((tag) => tag.name === name && tag.content).map((tag) => tag.content);
  const first = (...names: string[]): string | undefined => names.flatMap(all)[0];
  const text = (selector: string): string | undefined =>
    page.querySelector(selector)?.textContent?.replace(/\s+/g, ' ').trim() || undefined;
  const linkedData = page
    .querySelectorAll('script[type="application/ld+json"]')
    .map((script) => script.textContent)
    .join('');
  const dates = [
    ...['citation_publication_date', 'citation_date', 'article:published_time', 'datepublished'].flatMap(all),
    /"datePublished"\s*:\s*"([^"]{4,40})"/.exec(linkedData)?.[1],
    ...['dcterms.issued', 'dc.date.issued', 'dcterms.date', 'dc.date', 'date', 'pubdate'].flatMap(all),
    (
      page.querySelector('article time[datetime], main time[datetime]') ?? page.querySelector('time[datetime]')
    )?.getAttribute('datetime'),
  ];
  const authors = ['citation_author', 'dc.creator', 'author'].map(all).find((names) => names.length > 0);
  return {
    title: first('citation_title', 'og:title', 'dc.title') ?? text('title') ?? text('h1'),
    authors,
    publisher: first('citation_journal_title', 'og:site_name', 'dc.publisher'),
    date: dates.map((date) => /^\d{4}(?:[-/]\d\d){0,2}/.exec(date ?? '')?.[0].replaceAll('/', '-')).find(Boolean),
  };
}
