import type { EntryFields } from '../entry';

type Identifiers = Pick<EntryFields, 'url' | 'doi' | 'arxiv'>;

/** Strips `https://doi.org/` and `arXiv:`, and fills in an identifier that the address gives. */
export function identifiersOf({ url, doi, arxiv }: Identifiers): Identifiers {
  const linkedDoi = url?.match(/^https?:\/\/(?:dx\.|www\.)?doi\.org\/(.+)/i)?.[1];
  const linkedArxiv = url?.match(/^https?:\/\/(?:www\.)?arxiv\.org\/(?:abs|pdf)\/(.+?)(?:\.pdf)?$/i)?.[1];
  return {
    url: url?.replace(/^www\./i, 'https://www.') || undefined,
    doi: (doi || (linkedDoi && percentDecoded(linkedDoi)))?.match(/10\.\d{4,9}\/\S+/)?.[0],
    arxiv: (arxiv || linkedArxiv)?.match(/\d{4}\.\d{4,5}(?:v\d+)?|\b[a-z-]{2,20}(?:\.[A-Z]{2})?\/\d{7}/)?.[0],
  };
}

/** A text that is not validly encoded comes back as it is. */
export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
