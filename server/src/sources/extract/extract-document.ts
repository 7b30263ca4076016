import { decodeText, looksBinary } from '../../text/decode';
import { ExtractionError } from './extraction-error';
import type { ExtractedDocument, Extraction, ExtractionRequest } from './extractor';

const MAX_TEXT_CHARACTERS = 100_000_000;

/**
 * Extracts in this process, which it may block for long. The product calls it only in the worker.
 * `cmapFolder` holds PDF.js's character maps, which Chinese and Japanese PDFs need.
 */
export async function extractDocument(request: ExtractionRequest, cmapFolder?: string): Promise<Extraction> {
  try {
    const document = request.bytes.length > 0 ? await readFormat(request, cmapFolder) : { text: '' };
    if (!/[\p{L}\p{N}]/u.test(document.text)) {
      return { ok: false, kind: 'empty', reason: 'holds no text. Save it again, or paste the passage.' };
    }
    if (document.text.length > MAX_TEXT_CHARACTERS) {
      return { ok: false, kind: 'too-large', reason: 'holds too much text. Keep only the part that is cited.' };
    }
    return { ok: true, document };
  } catch (error) {
    if (error instanceof ExtractionError) return { ok: false, kind: error.kind, reason: error.message };
    const reason = `is damaged, or is not a ${FORMAT_NAMES[request.format]}. Get a fresh copy, or paste the passage.`;
    return { ok: false, kind: 'damaged', reason };
  }
}

const FORMAT_NAMES = {
  pdf: 'PDF',
  docx: 'Word document',
  html: 'web page',
  csv: 'CSV file',
  tsv: 'TSV file',
  transcript: 'VTT or SRT transcript',
};

async function readFormat(
  { bytes, format, charset }: ExtractionRequest,
  cmapFolder?: string,
): Promise<ExtractedDocument> {
  if (format === 'pdf') return (await import('./pdf/read-pdf')).readPdf(bytes, cmapFolder);
  if (format === 'docx') return (await import('./docx')).readDocx(bytes);
  const text = decodeText(bytes, charset ?? (format === 'html' ? declaredCharset(bytes) : undefined));
  if (looksBinary(text)) throw new Error('The file is binary.');
  if (format === 'html') return (await import('./html/read-html')).readHtml(text);
  if (format === 'transcript') return (await import('./transcript')).readTranscript(text);
  return (await import('./delimited')).readDelimited(text, format);
}

function declaredCharset(html: Uint8Array): string | undefined {
  return /<meta[^<>]{0,200}charset=["']?([\w-]+)/i.exec(String.fromCharCode(...html.subarray(0, 4096)))?.[1];
}
