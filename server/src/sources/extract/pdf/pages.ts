import type { Span } from '../../../text/span';
import { commonSize } from './fragments';
import { createLineJoiner, type LineJoiner } from './hyphens';
import type { Line } from './lines';
import { continuesAfterJump, leadingOf, type Paragraph, paragraphsOf } from './paragraphs';

/** One text, with the span of each page. A sentence that runs over a page's end is whole, with no footnote inside. */
export function joinPages(linesOfPages: Line[][]): { text: string; spans: Span[] } {
  const lines = linesOfPages.flat();
  const join = createLineJoiner(lines.map((line) => line.text));
  const typesetting = { bodySize: commonSize(lines), leading: leadingOf(linesOfPages), join };
  const pages = linesOfPages.map((page) => paragraphsOf(page, typesetting));
  const runsOn: boolean[] = [];
  for (const [i, page] of pages.entries()) runsOn.push(bringTogether(page, pages[i + 1] ?? [], runsOn[i - 1] ?? false));

  const texts = pages.map((page) => page.map(({ text }) => text.replace(/\u00ad(?!$)/g, '')).join('\n\n'));
  const spans: Span[] = [];
  for (const i of texts.keys()) {
    if (runsOn[i]) texts[i] = endingFor(texts[i]!, texts[i + 1]!, join);
    else if (texts[i] && i < texts.length - 1) texts[i] += '\n\n';
    const start = spans.at(-1)?.end ?? 0;
    spans.push({ start, end: start + texts[i]!.length });
  }
  return { text: texts.join(''), spans };
}

/** If a page's text runs on to the next, this moves what stands between the halves out of the way, within its page. */
function bringTogether(page: Paragraph[], nextPage: Paragraph[], startsInMidSentence: boolean): boolean {
  const last = page.findLastIndex(({ isAside }) => !isAside);
  const first = nextPage.findIndex(({ isAside }) => !isAside);
  if (last < 0 || first < 0 || !continuesAfterJump(page[last]!, nextPage[first]!)) return false;
  const paragraph = page[last]!;
  if (last === 0 && startsInMidSentence && page.length > 1) {
    // The paragraph fills the page and has to stay first, so only its last sentence moves.
    const cut = paragraph.text.lastIndexOf('. ');
    if (cut < 0) return false;
    page.push({ ...paragraph, text: paragraph.text.slice(cut + 2) });
    paragraph.text = paragraph.text.slice(0, cut + 1);
  } else page.push(...page.splice(last, 1));
  nextPage.unshift(...nextPage.splice(first, 1));
  return true;
}

/** The text of a page with the space, or without the hyphen, that joins it to the next. */
function endingFor(text: string, nextText: string, join: LineJoiner): string {
  return join(text, nextText).slice(0, -nextText.length);
}
