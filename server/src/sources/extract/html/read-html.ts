import { Readability } from '@mozilla/readability';
import type { ExtractedDocument } from '../extractor';
import { type DomElement, type Page, parsePage } from './dom';
import { metadataOf } from './page-metadata';
import { holdsData, textOf, textOfTable } from './render';

const FURNITURE = `script, style, noscript, title, template, nav, button, dialog, [hidden]:not([hidden=until-found]), [role=navigation],
  [role=banner], [role=contentinfo], [role=complementary], [role=dialog], [role=search]`;
// What others say beside an article must not pass for the article's own words.
const FURNITURE_NAME =
  /^(?:(?:user|reader|article|post|site|js|page)[-_]{1,2})?(?:comments?|commentlist|disqus|related|recommended|recommendations|sidebar|cookies?|consent|newsletter|share|sharing|social|advert|advertisement|ads?|promo|breadcrumbs?|navbar|menu|footer|most[-_]read|trending)(?:$|[-_])/i;
const MARK = 'data-citeproof';
const MOST_ELEMENTS_SCORED = 20_000;
// Of a page's text outside links. With less, the choice is in doubt and the whole page is kept.
const LEAST_SHARE = { marked: 0.4, scored: 0.75 };

/** The article of a page, with its tables, and without menus, teasers and readers' comments. */
export function readHtml(html: string): ExtractedDocument {
  const page = parsePage(html);
  const metadata = metadataOf(page);
  removeFurniture(page);
  const article = articleOf(page);
  if (article === page.body) return { ...metadata, text: textOf(article) };
  const outside = (selector: string): DomElement[] =>
    page.querySelectorAll(selector).filter((one) => !article.contains(one));
  const headline = article.querySelector('h1') ? [] : outside('h1').slice(-1).map(textOf);
  const tables = outside('table').filter((table) => holdsData(table) && !table.contains(article));
  return { ...metadata, text: [...headline, textOf(article), ...tables.map(textOfTable)].filter(Boolean).join('\n\n') };
}

function removeFurniture(page: Page): void {
  for (const element of page.querySelectorAll(FURNITURE)) element.remove();
  for (const element of page.querySelectorAll('[style]')) {
    if (/display:\s*none|visibility:\s*hidden/i.test(element.getAttribute('style') ?? '')) element.remove();
  }
  const named = page.querySelectorAll('div, section, ul, ol, form').filter(hasFurnitureName);
  const whole = lengthOf(page.body);
  for (const element of [...page.querySelectorAll('aside, footer'), ...named]) {
    if (element.querySelector('h1, main, [role=main]') || /note/i.test(namesOf(element).join(' '))) continue;
    const isInsideArticle = element.closest('article, blockquote, figure') !== null && !hasFurnitureName(element);
    // A wrapper around the whole text may be named after the sidebar that it makes room for.
    const isWrapper = lengthOf(element) > 0.6 * whole && !page.querySelector('h1, main, article');
    if (!isWrapper && !(isInsideArticle && !element.querySelector('a'))) element.remove();
  }
}

function hasFurnitureName(element: DomElement): boolean {
  if (element.closest('pre')) return false;
  // A document's section takes its id from its heading, as in "related-work" and "social-effects".
  const id = element.getAttribute('id') ?? '';
  const heading = element.querySelector('h2, h3, h4')?.textContent?.toLowerCase() ?? '';
  const isSection = !/comment/i.test(id) && id.split(/[-_]/).every((word) => heading.includes(word.toLowerCase()));
  return namesOf(element).some((name) => FURNITURE_NAME.test(name) && !(isSection && name === id));
}

function namesOf(element: DomElement): string[] {
  return `${element.getAttribute('id') ?? ''} ${element.getAttribute('class') ?? ''}`.split(/\s+/);
}

function articleOf(page: Page): DomElement {
  const whole = proseLengthOf(page.body);
  const holds = (element: DomElement, share: number): boolean => proseLengthOf(element) >= share * whole;
  const articles = page.querySelectorAll('article');
  const headed = articles.filter((article) => articles.length === 1 || article.querySelector('h1'));
  const marked = [...(headed.length === 1 ? headed : []), ...page.querySelectorAll('main, [role=main]')];
  const declared = marked.find((element) => holds(element, LEAST_SHARE.marked));
  if (declared) return declared;
  const scored = scoredArticleOf(page);
  const outsideTables = scored?.closest('table')?.parentElement ?? scored;
  return outsideTables && holds(outsideTables, LEAST_SHARE.scored) ? outsideTables : page.body;
}

/**
 * Readability finds the article on a page that does not mark it, but drops tables and lists that it doubts.
 * So it works on a copy, and only shows which element of the page to keep.
 */
function scoredArticleOf(page: Page): DomElement | undefined {
  const elements = page.body.querySelectorAll('*');
  if (elements.length > MOST_ELEMENTS_SCORED) return undefined;
  for (const [i, element] of elements.entries()) element.setAttribute(MARK, String(i));
  const copy = parsePage(page.body.innerHTML);
  const content = new Readability<DomElement>(copy as never, {
    serializer: (node: unknown) => node as DomElement,
  }).parse()?.content;
  const kept = content?.querySelectorAll(`[${MARK}]`).map((one) => elements[Number(one.getAttribute(MARK))]!) ?? [];
  let holder = kept[0];
  for (const element of kept) while (holder && !holder.contains(element)) holder = holder.parentElement ?? undefined;
  return holder;
}

function lengthOf(element: DomElement): number {
  return (element.textContent ?? '').replace(/\s+/g, '').length;
}

function proseLengthOf(element: DomElement): number {
  return element.querySelectorAll('a[href]').reduce((length, link) => length - lengthOf(link), lengthOf(element));
}
