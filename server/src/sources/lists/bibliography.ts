import path from 'node:path';
import type { EntryList } from '../entry';
import { parseBibtex } from './bibtex';
import { parseCslFile } from './csl';
import { parseRis } from './ris';
import { brokenList } from './sources-file';

/** The name's ending tells the format. Where it does not, the content may. */
export async function parseBibliography(text: string, file: string): Promise<EntryList> {
  if (/\.(json|ya?ml)$/i.test(file)) return parseCslFile(text, file);
  if (/\.bib(la)?(tex)?$/i.test(file)) return parseBibtex(text, file);
  if (/\.ris$/i.test(file) || /^TY {1,2}- /m.test(text)) return parseRis(text, file);
  if (/^@\w{1,40}[{(]/m.test(text)) return parseBibtex(text, file);
  const message = `${path.basename(file)} is in no known format. Export it as BibTeX, CSL JSON, CSL YAML or RIS.`;
  return brokenList(file, { start: 0, end: 1 }, message);
}
