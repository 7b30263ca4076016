import { z } from 'zod';

const words = z.union([z.string(), z.number()], 'should be text');
const text = z.string('should be text');

/** One source of a sources file, in its long form. server/schemas/sources.schema.json is made from this. */
export const entrySchema = z.looseObject({
  text: text.nullish().describe('The source’s text, or the passage that is cited.'),
  file: text
    .nullish()
    .describe('A file that holds the text, relative to this one. End it with #L10-L20 for a range of lines.'),
  lines: words.nullish().describe('The lines of the file that are cited, such as 10-20.'),
  url: text.nullish().describe('The address of the source. "citeproof fetch" saves a snapshot of it.'),
  doi: text.nullish().describe('The work’s DOI, such as 10.1000/example.'),
  arxiv: words.nullish().describe('The work’s arXiv id.'),
  abstract: text.nullish().describe('Used where there is no fuller text.'),
  title: words.nullish().describe('The title, shown with the evidence.'),
  author: z
    .union([z.string(), z.array(z.string())], 'should be a name or a list of names')
    .nullish()
    .describe('A name, or a list of names.'),
  publisher: text.nullish().describe('Who published it.'),
  date: words.nullish().describe('When it was published, such as 2026-02-03 or 2026.'),
  kind: text.nullish().describe('What sort of source it is, for a project that ranks them.'),
  confidential: z
    .union([z.boolean(), z.enum(['true', 'false', 'yes', 'no'])], 'should be true or false')
    .nullish()
    .describe('Keeps the source, and the claims that cite it, from remote judges, searches and exported reports.'),
});

export const ENTRY_FIELDS = Object.keys(entrySchema.shape);
