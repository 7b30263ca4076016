import { Parser } from 'htmlparser2';
import { z } from 'zod';
import type { Notice } from '../record';
import { askForJson, askForText, doiPath, parseJson, query, SERVICE_GAP_MS } from './service-request';
import type { Answer, Lookups, Work } from './service-request';

const CSL = 'application/vnd.citationstyles.csl+json';
const RETRACTED_TITLE = /^(retracted( article| chapter)?|withdrawn)\s*:\s*/i;

/** A field of an unexpected shape is dropped, so that it cannot hide a retraction. */
const lenient = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> => schema.optional().catch(undefined);
const texts = lenient(z.union([z.string().transform((text) => [text]), z.array(z.string())]));
const date = lenient(
  z
    .object({ 'date-parts': z.array(z.array(z.coerce.number().int().positive()).min(1)).min(1) })
    .transform((value) => value['date-parts'][0]!.map((part) => String(part).padStart(2, '0')).join('-')),
);
const name = lenient(z.string());

// Crossref's records are a dialect of the CSL JSON that doi.org gives.
const itemSchema = z.object({
  title: texts,
  subtitle: texts,
  'original-title': texts,
  author: lenient(z.array(z.object({ given: name, family: name, name, literal: name }))),
  publisher: name,
  'container-title': texts,
  abstract: name,
  issued: date,
  'published-print': date,
  'published-online': date,
  'updated-by': z.array(z.object({ type: z.string(), DOI: name, updated: date })).nullish(),
});

/** Crossref knows the retractions. doi.org knows every DOI, so it alone can say that one does not exist. */
export async function lookUpDoi(doi: string, { get, services }: Lookups): Promise<Answer<Work>> {
  const url = `${services.crossref}/works/${encodeURIComponent(doi)}${query({ mailto: services.contactEmail })}`;
  const crossref = await askForJson(get, url, z.object({ message: itemSchema }));
  if (crossref.state === 'found') return { state: 'found', value: workOf(crossref.value.message) };
  if (crossref.state === 'failed') return crossref;

  const registry = await askForText(get, `${services.doi}/${doiPath(doi)}`, CSL, SERVICE_GAP_MS);
  if (registry.state !== 'found') return registry;
  // Some agencies hold a DOI and offer no metadata for it.
  const item = parseJson(registry.value, itemSchema);
  return { state: 'found', value: item ? workOf(item) : { titles: [], years: [], notices: [] } };
}

function workOf(item: z.output<typeof itemSchema>): Work {
  const titles = (item.title ?? []).map(withoutMarkup);
  const [title, subtitle] = [titles[0], item.subtitle?.[0]];
  const notices: Notice[] = (item['updated-by'] ?? []).map(({ type, DOI, updated }) => ({
    type: type.toLowerCase().replaceAll(/[ -]/g, '_'),
    date: updated,
    doi: DOI,
  }));
  if (title && RETRACTED_TITLE.test(title) && !notices.some(({ type }) => /^(retraction|withdrawal)$/.test(type))) {
    notices.push({ type: /^w/i.test(title) ? 'withdrawal' : 'retraction' });
  }
  if (title && subtitle) titles.unshift(`${title}: ${withoutMarkup(subtitle)}`);
  const dates = [item.issued, item['published-online'], item['published-print']].filter((day) => day !== undefined);
  return {
    titles: [...titles, ...(item['original-title'] ?? [])].map((text) => text.replace(RETRACTED_TITLE, '')),
    authors: item.author
      ?.map((author) => author.name ?? author.literal ?? [author.given, author.family].join(' ').trim())
      .filter(Boolean),
    publisher: item['container-title']?.[0] ?? item.publisher,
    date: dates[0],
    years: [...new Set(dates.map((day) => Number.parseInt(day)))],
    notices,
    abstract: item.abstract && withoutMarkup(item.abstract).replace(/^abstract\n+/i, ''),
  };
}

/** Titles and abstracts come with JATS or HTML tags. An exponent stays apart from its number. */
function withoutMarkup(marked: string): string {
  let text = '';
  new Parser({
    onopentagname: (tag) => (text += /(^|:)sup$/.test(tag) && /\d$/.test(text) ? '^' : ''),
    ontext: (piece) => (text += piece.replace(/\s+/g, ' ')),
    onclosetag: (tag) => (text += /(^|:)(p|title|h\d)$/.test(tag) ? '\n' : ''),
  }).end(marked);
  return text
    .split('\n')
    .map((paragraph) => paragraph.trim())
    .filter(Boolean)
    .join('\n\n');
}
