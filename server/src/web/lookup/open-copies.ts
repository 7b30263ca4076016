import { z } from 'zod';
import { askForJson, doiPath, query, type Lookups } from './service-request';

export interface OpenCopies {
  /** Best first. */
  copies: { url: string; preprint: boolean }[];
  abstract?: string;
}

const text = z.string().nullish();
const LONGEST_ABSTRACT_WORDS = 5000;

const openAlexSchema = z.object({
  best_oa_location: z.object({ pdf_url: text, landing_page_url: text, version: text }).nullish(),
  open_access: z.object({ oa_url: text }).nullish(),
  abstract_inverted_index: z.record(z.string(), z.array(z.int().nonnegative())).nullish(),
});

const unpaywallSchema = z.object({
  best_oa_location: z.object({ url: text, url_for_pdf: text, version: text }).nullish(),
});

/** Where a DOI's text can be read for free. A service that fails only means fewer places to try. */
export async function findOpenCopies(doi: string, { get, services }: Lookups): Promise<OpenCopies> {
  const openAlexUrl = `${services.openAlex}/works/doi:${doiPath(doi)}${query({ api_key: services.openAlexKey })}`;
  const openAlex = await askForJson(get, openAlexUrl, openAlexSchema);
  const work = openAlex.state === 'found' ? openAlex.value : {};
  const best = work.best_oa_location;
  let copies = copiesAt([best?.pdf_url, work.open_access?.oa_url, best?.landing_page_url], best?.version);

  if (copies.length === 0 && services.contactEmail) {
    const unpaywallUrl = `${services.unpaywall}/v2/${doiPath(doi)}${query({ email: services.contactEmail })}`;
    const unpaywall = await askForJson(get, unpaywallUrl, unpaywallSchema);
    const location = unpaywall.state === 'found' ? unpaywall.value.best_oa_location : undefined;
    copies = copiesAt([location?.url_for_pdf, location?.url], location?.version);
  }
  return { copies, abstract: rebuildAbstract(work.abstract_inverted_index ?? {}) };
}

function copiesAt(urls: (string | null | undefined)[], version: string | null | undefined): OpenCopies['copies'] {
  return [...new Set(urls)].flatMap((url) => (url ? [{ url, preprint: version === 'submittedVersion' }] : []));
}

function rebuildAbstract(positionsByWord: Record<string, number[]>): string | undefined {
  const words: string[] = [];
  for (const [word, positions] of Object.entries(positionsByWord)) {
    for (const position of positions) if (position < LONGEST_ABSTRACT_WORDS) words[position] = word;
  }
  return words.filter(Boolean).join(' ') || undefined;
}
