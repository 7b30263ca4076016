import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { extractDocument } from '../../../server/src/sources/extract/extract-document';
import { sliceSpan } from '../../../server/src/text/span';
import { linesFrom, pdfOf } from '../../support/pdf';

const fixture = (name: string) => fs.readFileSync(path.join(import.meta.dirname, '../fixtures', name));
async function read(bytes: Uint8Array) {
  const extraction = await extractDocument({ bytes, format: 'pdf' });
  if (!extraction.ok) throw new Error(extraction.reason);
  const { text, pages } = extraction.document;
  return { text, labels: pages!.map(({ label }) => label), pageTexts: pages!.map((page) => sliceSpan(text, page)) };
}

describe.each([
  ['pdftex-two-columns.pdf', ['211', '212', '213']],
  ['libreoffice.pdf', ['1', '2', '3', '4']],
  ['chromium-two-columns.pdf', ['1', '2', '3', '4']],
])('%s', { timeout: 60_000 }, (name, labels) => {
  it('gives every sentence whole, with no running head, and its printed pages', async () => {
    const document = await read(fixture(name));
    const sentences = fixture('report.txt')
      .toString()
      .trim()
      .replace(/^(# .*|TABLE)$/gm, '')
      .split(/(?<=\.)\s+/);
    const text = document.text.replaceAll('’', "'");
    expect(sentences.filter((sentence) => !text.includes(sentence.trim()))).toEqual([]);
    expect(text).toContain('Route: North Quay; Crossings: 1,204,000; Change: −3.2%');
    expect(text).not.toMatch(/Annual Review|Page \d|^\d+$/m);
    expect(document.labels).toEqual(labels);
    expect(document.pageTexts.join('')).toBe(document.text);
    expect(document.pageTexts.at(-1)).toContain('The slowest evacuation took 11 minutes');
  });
});

describe('layout', { timeout: 60_000 }, () => {
  const LEFT = [
    'The northern route carried more',
    'passengers than in any year since',
    'the bridge closed, and most of them',
  ];
  const RIGHT = [
    'travelled before nine in the morning',
    'on the two electric ferries that the',
    'authority had bought that spring.',
  ];

  it('reads columns in order, though they are drawn across or right to left', async () => {
    const [left, right] = [linesFrom(200, LEFT), linesFrom(200, RIGHT, 320)];
    for (const drawn of [left.flatMap((line, i) => [line, right[i]!]), [...right, ...left]]) {
      expect((await read(pdfOf([drawn]))).text).toBe([...LEFT, ...RIGHT].join(' '));
    }
  });

  it('does not take a table of long cells for columns', async () => {
    const rows = [
      ['Northern route by the old bridge', 'Closed for repairs until the spring'],
      ['Southern route by the salt marsh', 'Open in all weathers except fog'],
    ];
    const { text } = await read(
      pdfOf([rows.flatMap((row, i) => row.map((cell, j) => ({ text: cell, x: 72 + 250 * j, y: 200 + 14 * i })))]),
    );
    expect(text).toBe(rows.map((row) => row.join(' | ')).join('\n\n'));
  });

  it.each([
    ['inter-', 'national', 'international'],
    ['twenty-', 'five', 'twenty-five'],
    ['four-', 'teen', 'fourteen'],
    ['2019-', '2020', '2019-2020'],
    ['COVID-', '19', 'COVID-19'],
    ['anti-', 'Roman', 'anti-Roman'],
    ['short-', 'and long-term', 'short- and long-term'],
    ['co-', 'op, not the co-op', 'co-op, not the co-op'],
  ])('joins %s and %s', async (end, start, whole) => {
    const { text } = await read(
      pdfOf([linesFrom(200, [`The committee spoke at length of the ${end}`, `${start} again.`])]),
    );
    expect(text).toBe(`The committee spoke at length of the ${whole} again.`);
  });

  it('goes on after "the", though the next line begins with a name in another size', async () => {
    const lines = ['The committee spoke at length about the', 'Harbour Board, and then went home again.'];
    const [first, second] = linesFrom(200, lines);
    expect((await read(pdfOf([[first, { ...second, size: 9 }]]))).text).toBe(lines.join(' '));
  });

  it("keeps an affiliation's letter out of the author's name", async () => {
    const byline = [
      { text: 'Karin Ode', y: 200 },
      { text: 'a', x: 116.5, y: 196, size: 7 },
    ];
    expect((await read(pdfOf([byline]))).text).toBe('Karin Ode a');
  });

  it('drops the line numbers of a manuscript', async () => {
    const lines = [...LEFT, ...RIGHT];
    const numbers = linesFrom(
      200,
      lines.map((_, i) => String(41 + i)),
      40,
    );
    expect((await read(pdfOf([linesFrom(200, lines).flatMap((line, i) => [numbers[i]!, line])]))).text).toBe(
      lines.join(' '),
    );
  });

  it('keeps lines at the top of each page that differ only in their figures', async () => {
    const sentences = [1, 2, 3].map((n) => `Route ${n} carried ${n} million passengers.`);
    const { pageTexts } = await read(
      pdfOf(
        sentences.map((text) => [
          { text, y: 72 },
          { text: 'More follows here.', y: 300 },
        ]),
      ),
    );
    expect(pageTexts.map((text) => text.split('\n')[0])).toEqual(sentences);
  });
});

describe('page labels', { timeout: 60_000 }, () => {
  const page = (footer?: string) => [
    { text: 'The text of this page.', y: 300 },
    ...(footer ? [{ text: footer, x: 300, y: 750 }] : []),
  ];

  it.each([
    [
      [undefined, '1', '2', undefined],
      ['i', '1', '2', '3'],
    ],
    [
      ['ii', 'iii', '- 1 -', '- 2 -'],
      ['ii', 'iii', '1', '2'],
    ],
    [
      ['Page 7 of 9', 'Page 8 of 9'],
      ['7', '8'],
    ],
    [
      ['2024', '2024'],
      ['1', '2'],
    ],
    [['47'], ['47']],
  ])('reads the footers %j as %j', async (footers, labels) => {
    expect((await read(pdfOf(footers.map(page)))).labels).toEqual(labels);
  });

  it('prefers the labels that the file declares', async () => {
    const catalog = '/PageLabels << /Nums [0 << /S /r >> 1 << /S /D /P (A-) /St 5 >>] >>';
    expect((await read(pdfOf([page(), page(), page()], catalog))).labels).toEqual(['i', 'A-5', 'A-6']);
  });
});

describe('bad input', { timeout: 60_000 }, () => {
  it.each([
    ['encrypted', fixture('encrypted.pdf')],
    ['damaged', fixture('libreoffice.pdf').subarray(0, 3000)],
    ['damaged', Buffer.from('<html>Please sign in</html>')],
    ['empty', Buffer.alloc(0)],
    ['scan', pdfOf([[], []])],
    ['scan', pdfOf([1, 2, 3].map(() => [{ text: 'Scanned with a phone', y: 780 }]))],
  ])('is %s', async (kind, bytes) => {
    expect(await extractDocument({ bytes, format: 'pdf' })).toMatchObject({ ok: false, kind });
  });
});
