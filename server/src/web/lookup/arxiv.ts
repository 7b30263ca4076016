import { DomUtils, parseDocument } from 'htmlparser2';
import { dayOf } from '../record';
import { askForText, query, unreadableReply, type Answer, type Lookups, type Work } from './service-request';

/** arXiv's terms allow one request every three seconds. */
const GAP_MS = 3000;
// The feed has no field for a withdrawal. Authors say so in the comment, or in place of the abstract.
const WITHDRAWN =
  /^withdrawn\b|\b(paper|article|manuscript|submission|preprint|work) (has been |is |was )?withdrawn\b|^(we|the authors?) (have |has )?withdrawn?s? (this|the)\b/i;

export async function lookUpArxiv(id: string, { get, services }: Lookups): Promise<Answer<Work>> {
  const url = `${services.arxiv}/api/query${query({ id_list: id, max_results: '1' })}`;
  const answer = await askForText(get, url, 'application/atom+xml', GAP_MS);
  if (answer.state === 'failed') return answer;
  const document = parseDocument(answer.state === 'found' ? answer.value : '', { xmlMode: true });
  const [feed] = DomUtils.getElementsByTagName('feed', document);
  if (!feed) return unreadableReply(url);

  const entry = DomUtils.getElementsByTagName('entry', feed).slice(0, 1);
  const all = (tag: string): string[] =>
    DomUtils.getElementsByTagName(tag, entry).map((node) => DomUtils.textContent(node).replace(/\s+/g, ' ').trim());
  const [title] = all('title');
  if (!title || all('id')[0]?.includes('/api/errors')) return { state: 'unknown' };

  const [abstract] = all('summary');
  const dates = [...all('published'), ...all('updated')].filter((time) => /^\d{4}-/.test(time)).map(dayOf);
  const withdrawn = [all('arxiv:comment')[0], abstract?.slice(0, 100)].some((text) => text && WITHDRAWN.test(text));
  return {
    state: 'found',
    value: {
      titles: [title],
      authors: all('name'),
      publisher: 'arXiv',
      date: dates[0],
      years: [...new Set(dates.map((day) => Number.parseInt(day)))],
      notices: withdrawn ? [{ type: 'withdrawal', date: dates.at(-1) }] : [],
      abstract,
      publishedDoi: all('arxiv:doi')[0]?.split(' ')[0],
      pdfUrl: DomUtils.getElementsByTagName('link', entry).find((link) => link.attribs.title === 'pdf')?.attribs.href,
    },
  };
}
