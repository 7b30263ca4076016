import { getDocumentProxy } from 'unpdf';
import { z } from 'zod';
import { ExtractionError } from '../extraction-error';
import type { ExtractedDocument } from '../extractor';
import { regionsOf } from './columns';
import { fragmentsOf, type PageFragments } from './fragments';
import { withoutLineNumbers } from './line-numbers';
import { linesOf } from './lines';
import { pageLabels } from './page-labels';
import { joinPages } from './pages';
import { withoutRunningHeads } from './running-heads';
import { runsOf } from './runs';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

const OCR_MEND = 'Run it through OCR, or paste the passage.';

/** The text of a PDF in reading order, as paragraphs, with its printed page labels. */
export async function readPdf(bytes: Uint8Array, cmapFolder?: string): Promise<ExtractedDocument> {
  const pdf = await open(bytes, cmapFolder);
  try {
    const pages: PageFragments[] = [];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(pdf, number));
    const { bodies, printedNumbers } = withoutRunningHeads(pages);
    const { text, spans } = joinPages(
      bodies.map((fragments) => regionsOf(withoutLineNumbers(fragments)).flatMap(linesOf)),
    );
    refuseUnreadable(text, pages.length);
    const labels = pageLabels(await pdf.getPageLabels().catch(() => null), printedNumbers);
    return { text, pages: spans.map((span, i) => ({ ...span, label: labels[i]! })), title: await titleOf(pdf) };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function open(bytes: Uint8Array, cmapFolder?: string): Promise<Pdf> {
  const cmaps = cmapFolder && { cMapUrl: `${cmapFolder}/`, cMapPacked: true };
  try {
    // PDF.js takes over the buffer that it is given.
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, disableFontFace: true, ...cmaps });
  } catch (error) {
    if (!(error instanceof Error) || error.name !== 'PasswordException') throw error;
    throw new ExtractionError('encrypted', 'is encrypted. Save a copy without the password, or paste the passage.');
  }
}

async function readPage(pdf: Pdf, number: number): Promise<PageFragments> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  page.cleanup();
  return {
    height: viewport.height,
    fragments: fragmentsOf(
      runsOf(
        items.filter((item) => 'str' in item),
        viewport,
      ),
    ),
  };
}

function refuseUnreadable(text: string, pageCount: number): void {
  const letters = text.replace(/[^\p{L}\p{N}]+/gu, '').length;
  // A scan may still carry a stamp or a cover line.
  if (letters === 0 || (pageCount > 2 && letters < 10 * pageCount)) {
    throw new ExtractionError('scan', `has no text: it seems to be a scan. ${OCR_MEND}`);
  }
  if ((text.match(/[\uFFFD\p{Co}]/gu)?.length ?? 0) > letters / 4) {
    throw new ExtractionError('scan', `has no text that can be read: its fonts do not name their letters. ${OCR_MEND}`);
  }
}

const metadataSchema = z.object({ info: z.object({ Title: z.string() }) });

// The file's date and author are left alone: they tell when and by whom it was printed, not written.
async function titleOf(pdf: Pdf): Promise<string | undefined> {
  const title = metadataSchema.safeParse(await pdf.getMetadata().catch(() => undefined)).data?.info.Title.trim();
  return title && !/^(untitled|about:blank)|\.[a-z]{3,4}$/i.test(title) ? title : undefined;
}
