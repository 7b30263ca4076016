import { describe, expect, it, onTestFinished } from 'vitest';
import { createChildExtractor } from '../../../server/src/sources/extract/child-extractor';
import { built } from '../../support/built';
import { pdfOf, pdfOfStreams } from '../../support/pdf';

function extractor(options = {}) {
  const made = createChildExtractor({ workerScript: built('extract-worker'), ...options });
  onTestFinished(() => made.dispose());
  return made;
}

const small = { format: 'csv', bytes: Buffer.from('Route,Trips\nNorth,4') } as const;
const large = { format: 'html', bytes: Buffer.from('<p><b>A</b> sentence.</p>'.repeat(400_000)) } as const;

describe('createChildExtractor', { timeout: 120_000 }, () => {
  it('answers requests that come together, each with its own text', async () => {
    const { extract } = extractor();
    const answers = await Promise.all([
      extract({ format: 'pdf', bytes: pdfOf([[{ text: 'One.', y: 300 }]]) }),
      extract(small),
    ]);
    expect(answers).toMatchObject([{ document: { text: 'One.' } }, { document: { text: 'Route: North; Trips: 4\n' } }]);
  });

  it('reads a Chinese PDF whose font is not embedded', async () => {
    const descendant = `<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>
      /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>`;
    const font = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [${descendant}] >>`;
    const hex = Buffer.from('客运量增长了。', 'utf16le').swap16().toString('hex');
    const bytes = pdfOfStreams([`BT /F 12 Tf 72 400 Td <${hex}> Tj ET`], font);
    expect(await extractor().extract({ format: 'pdf', bytes })).toMatchObject({ document: { text: '客运量增长了。' } });
  });

  it('stops at the time limit', async () => {
    expect(await extractor({ timeLimitMs: 50 }).extract(large)).toMatchObject({ ok: false, kind: 'timeout' });
  });

  it('stops at the memory limit, and goes on with the next file', async () => {
    const { extract } = extractor({ memoryLimitMb: 200 });
    expect(await Promise.all([extract(large), extract(small)])).toMatchObject([{ kind: 'too-large' }, { ok: true }]);
  });

  it('fails plainly when the worker cannot start', async () => {
    expect(await extractor({ workerScript: '/nowhere/worker.cjs' }).extract(small)).toMatchObject({ kind: 'crashed' });
  });
});
