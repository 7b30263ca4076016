import { z } from 'zod';
import { extractedDocumentSchema } from '../sources/extract/extractor';

export const RECORD_VERSION = 1;

const time = z.iso.datetime({ offset: true });

const snapshotSchema = extractedDocumentSchema.extend({
  retrieved: time,
  /** Where the text came from, after redirects. */
  url: z.string(),
  /** SHA-256 of the text. */
  hash: z.string(),
  abstractOnly: z.boolean().optional(),
  /** The text is the authors' version from before peer review. */
  preprint: z.boolean().optional(),
  /** The DOI that a journal's page gives for itself. */
  doi: z.string().optional(),
  // A list of lines, so that git shows what changed on a page.
  text: z.codec(z.array(z.string()), z.string(), {
    decode: (lines) => lines.join('\n'),
    encode: (text) => text.split('\n'),
  }),
});

const lastFetchSchema = z.object({
  at: time,
  outcome: z.enum(['saved', 'dead', 'blocked', 'unreadable', 'failed']),
  /** A clause that gives the cause, then the mend. */
  reason: z.string().optional(),
  archived: z.object({ url: z.url({ protocol: /^https?$/ }), date: z.iso.date() }).optional(),
});

const noticeSchema = z.object({
  /** In Crossref's words: `retraction`, `correction`, and so on. */
  type: z.string(),
  date: z.string().optional(),
  doi: z.string().optional(),
});

const registrationSchema = z.object({
  at: time,
  exists: z.boolean(),
  /** The title, with its subtitle and translations as other entries. */
  titles: z.array(z.string()),
  authors: z.array(z.string()).optional(),
  publisher: z.string().optional(),
  date: z.string().optional(),
  /** A work may be online in one year and in print the next. */
  years: z.array(z.int()),
  notices: z.array(noticeSchema),
});

/** All that a project remembers of one address, DOI or arXiv id. */
export const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  target: z.string(),
  lastFetch: lastFetchSchema.optional(),
  /** What its registry said at the last look-up that was answered. */
  registration: registrationSchema.optional(),
  /** From the last fetch that succeeded. */
  snapshot: snapshotSchema.optional(),
});

export type WebRecord = z.output<typeof recordSchema>;
export type Snapshot = z.output<typeof snapshotSchema>;
export type LastFetch = z.output<typeof lastFetchSchema>;
export type Registration = z.output<typeof registrationSchema>;
export type Notice = z.output<typeof noticeSchema>;

/** The day of an ISO 8601 time. */
export function dayOf(isoTime: string): string {
  return isoTime.slice(0, 10);
}
