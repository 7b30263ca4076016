import { strFromU8, unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { ExtractionError } from './extraction-error';
import type { ExtractedDocument } from './extractor';
import { parsePage } from './html/dom';
import { textOf } from './html/render';

// A Word file with a password is no zip archive, but a compound file like the old .doc.
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];

/** The text as it reads with tracked changes accepted, followed by its footnotes and endnotes. */
export async function readDocx(bytes: Uint8Array): Promise<ExtractedDocument> {
  if (COMPOUND_FILE.every((byte, i) => bytes[i] === byte)) {
    throw new ExtractionError(
      'encrypted',
      'is locked with a password, or is an old .doc. Save a copy as DOCX, without a password.',
    );
  }
  const { value: html } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength) },
    {
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
      styleMap: ['p.Title => h1.title:fresh', ...raisingStyles(bytes).map((id) => `r.${id} => sup`)],
    },
  );
  const page = parsePage(html);
  for (const backLink of page.querySelectorAll('a[href*="note-ref-"]')) backLink.remove();
  return { text: textOf(page.body), title: page.querySelector('h1.title')?.textContent?.trim() || undefined };
}

/** Mammoth sees a superscript only where it is set directly, and would run 10³ into 103 where a style sets it. */
function raisingStyles(docx: Uint8Array): string[] {
  const [styles] = Object.values(unzipSync(docx, { filter: ({ name }) => name === 'word/styles.xml' }));
  return (styles ? strFromU8(styles) : '')
    .split('<w:style ')
    .filter((style) => /<w:vertAlign w:val="superscript"/.test(style))
    .flatMap((style) => /w:styleId="([a-z][\w-]*)"/i.exec(style)?.[1] ?? []);
}
