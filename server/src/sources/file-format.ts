import path from 'node:path';
import type { DocumentFormat } from './extract/extractor';

/** `prose` and `lines` are read as they stand. The others need extraction. */
export type FileFormat = DocumentFormat | 'prose' | 'lines';

const ENDINGS: [FileFormat, RegExp][] = [
  ['pdf', /^pdf$/],
  ['docx', /^doc[xm]$/],
  ['html', /^[xs]?html?$/],
  ['csv', /^csv$/],
  ['tsv', /^(tsv|tab)$/],
  ['transcript', /^(vtt|srt)$/],
  ['prose', /^(txt|text|md|markdown|mdx|qmd|rmd|rst|adoc|org|tex|eml)$/],
];

const CONVERSIONS: [RegExp, string][] = [
  [/^(doc|odt|rtf|pages|epub|pptx?|odp|mht(ml)?|webarchive)$/, 'Save it as PDF, DOCX or text.'],
  [/^(xls[xmb]?|ods|numbers)$/, 'Save the sheet as CSV.'],
  [/^(png|jpe?g|gif|tiff?|webp|heic)$/, 'Run it through OCR, or paste the passage.'],
  [/^(mp[34]|m4a|wav|ogg|mov|webm)$/, 'Attach a transcript.'],
];

/** Any other ending is code, configuration or a log. */
export function formatOfName(file: string): FileFormat {
  const ending = endingOf(file);
  if (!ending) return /^(readme|licen[cs]e|notice|copying|notes?)$/i.test(path.basename(file)) ? 'prose' : 'lines';
  return ENDINGS.find(([, endings]) => endings.test(ending))?.[0] ?? 'lines';
}

/** A PDF is one whatever it is called. */
export function formatOf(file: string, bytes: Uint8Array): FileFormat {
  return String.fromCharCode(...bytes.subarray(0, 5)) === '%PDF-' ? 'pdf' : formatOfName(file);
}

/** For a well-known format that is not read: what to do instead. */
export function conversionAdvice(file: string): string | undefined {
  return CONVERSIONS.find(([endings]) => endings.test(endingOf(file)))?.[1];
}

function endingOf(file: string): string {
  return path.extname(file).slice(1).toLowerCase();
}
