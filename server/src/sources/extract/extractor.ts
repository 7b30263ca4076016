import { z } from 'zod';

/** Turns the bytes of a document into text. */
export interface Extractor {
  /** It never rejects: a crash, or running out of time or memory, is a failure like any other. */
  extract: (request: ExtractionRequest) => Promise<Extraction>;
}

export const DOCUMENT_FORMATS = ['pdf', 'html', 'docx', 'csv', 'tsv', 'transcript'] as const;
export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number];

export interface ExtractionRequest {
  bytes: Uint8Array;
  format: DocumentFormat;
  /** The encoding that a server declared. */
  charset?: string;
}

const labelledSpans = z.array(z.object({ start: z.number(), end: z.number(), label: z.string() }));

export const extractedDocumentSchema = z.object({
  text: z.string(),
  title: z.string().optional(),
  authors: z.array(z.string()).optional(),
  publisher: z.string().optional(),
  /** The date that the document gives for itself. */
  date: z.string().optional(),
  pages: labelledSpans.optional(),
  times: labelledSpans.optional(),
  layout: z.enum(['prose', 'lines']).optional(),
});
export type ExtractedDocument = z.infer<typeof extractedDocumentSchema>;

export const extractionSchema = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), document: extractedDocumentSchema }),
  z.object({
    ok: z.literal(false),
    kind: z.enum(['encrypted', 'damaged', 'empty', 'scan', 'too-large', 'timeout', 'crashed']),
    /** It follows the file's name, and ends with the mend: "is locked with a password. Save a copy without one." */
    reason: z.string(),
  }),
]);
export type Extraction = z.infer<typeof extractionSchema>;
export type ExtractionFailure = Extract<Extraction, { ok: false }>;
