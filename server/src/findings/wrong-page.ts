import { changePage } from '../fixes/citations';
import { editFix } from '../fixes/fix';
import type { Cited } from '../sources/catalogue';
import type { Source } from '../sources/source';
import { overlaps } from '../text/span';
import type { Evidence } from '../verdict/verdict';
import type { FindingRule, Found } from './finding';

const LONGEST_RANGE = 500;

export const wrongPage: FindingRule = {
  code: 'wrong-page',
  description: 'The source supports the claim, but not on the cited page.',
  severity: 'warning',
  inDraft({ claims, draft, file }) {
    const found: Found[] = [];
    for (const about of claims) {
      const { verdict, cited } = about.basis;
      if (verdict?.status !== 'supported') continue;
      for (const [index, citation] of about.claim.citations.entries()) {
        const resolution = cited[index]?.resolution;
        if (!citation.locator || !resolution?.ok) continue;
        const sameWork = about.claim.citations.filter(({ key }) => key === citation.key);
        const evidence = supportElsewhere(resolution.source, sameWork.flatMap(citedPagesOf), verdict.evidence);
        const page = evidence[0]?.page;
        if (page === undefined || citation !== sameWork.find(({ locator }) => locator?.label === 'page')) continue;
        found.push({
          span: citation.locator.span,
          message: `The support is on page ${page} of the source. The citation gives page ${citation.locator.value}.`,
          subject: `${citation.key}, ${citation.locator.value}: ${about.claim.text}`,
          about,
          evidence,
          fixes: () => [editFix(`Change the page to ${page}`, 'correct', file, changePage(draft, citation, page))],
        });
      }
    }
    return found;
  },
};

/** The printed labels that a locator names: `4–6`, `123–5`, `iv, 12`, `7f.` or `7ff.` */
export function citedPagesOf({ locator }: Pick<Cited, 'locator'>): string[] {
  if (locator?.label !== 'page') return [];
  return locator.value.split(/\s?(?:[,;&]|\band\b)\s?/).flatMap((written) => {
    const item = written.trim();
    const [, prefix = '', first, last = ''] =
      /^([a-z]?)(\d{1,6})\s?(?:(?:[-–—]{1,3})\s?[a-z]?(\d{1,6})|ff?\.?)$/i.exec(item) ?? [];
    if (first === undefined) return [...new Set([item, ...item.split(/\s?[-–—]+\s?/)])].filter(Boolean);
    const following = /ff/i.test(item) ? 10 : 1;
    const end = last
      ? Number(first.slice(0, Math.max(0, first.length - last.length)) + last)
      : Number(first) + following;
    const length = Math.min(end - Number(first), LONGEST_RANGE) + 1;
    // A manual's "4-2" is one page.
    return length < 1 ? [item] : Array.from({ length }, (_, step) => `${prefix}${Number(first) + step}`);
  });
}

/** The source's evidence, if the best of it touches no cited page. A title on that page is no support. */
function supportElsewhere(source: Source, citedPages: string[], all: readonly Evidence[]): Evidence[] {
  if (!source.pages || citedPages.length === 0) return [];
  const labels = new Set(citedPages.map((page) => page.toLowerCase()));
  const pages = source.pages.filter(({ label }) => labels.has(label.toLowerCase()));
  const evidence = all.filter((one) => one.source === source.key);
  const [best] = evidence;
  return best && pages.some((page) => overlaps(page, best)) ? [] : evidence;
}
