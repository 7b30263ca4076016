import { chromium } from 'playwright-core';
import { findProgram } from '../../test/support/prerequisites';

export interface Printer {
  /** A PDF of an article in two justified columns, with a running head and page numbers. `pageRanges` is like `1-5`. */
  print(paragraphs: string[], head: string, pageRanges?: string): Promise<Uint8Array>;
  close(): Promise<void>;
}

export async function startPrinter(): Promise<Printer> {
  const executablePath = findProgram('chromium');
  if (!executablePath) throw new Error('This benchmark prints its PDFs with Chromium. Install it, or set CHROMIUM.');
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  return {
    async print(paragraphs, head, pageRanges) {
      const style = `@page { size: A4; margin: 22mm; @top-left { content: "${head}"; font-size: 8pt } @bottom-center { content: counter(page); font-size: 9pt } }
        body { columns: 2; column-gap: 7mm; font: 10pt serif; text-align: justify; overflow-wrap: break-word }`;
      await page.setContent(`<!doctype html><style>${style}</style>${htmlOf(paragraphs)}`, { timeout: 0 });
      return page.pdf({ preferCSSPageSize: true, pageRanges });
    },
    close: () => browser.close(),
  };
}

export function htmlOf(paragraphs: string[]): string {
  return paragraphs.map((text) => `<p>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</p>`).join('\n');
}
