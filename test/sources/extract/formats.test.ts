import fs from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { extractDocument } from '../../../server/src/sources/extract/extract-document';
import type { DocumentFormat } from '../../../server/src/sources/extract/extractor';
import { sliceSpan } from '../../../server/src/text/span';

async function read(format: DocumentFormat, content: string | Uint8Array) {
  const extraction = await extractDocument({ format, bytes: Buffer.from(content) });
  if (!extraction.ok) throw new Error(extraction.reason);
  return extraction.document;
}

describe('HTML', { timeout: 60_000 }, () => {
  const STORY = ['first', 'second', 'third'].map(
    (nth) =>
      `In its ${nth} year the ferry carried commuters, cyclists and freight across the estuary, in all weathers, and the authority reported that the service was, on the whole, reliable and well liked.`,
  );
  const paragraphs = STORY.map((text) => `<p>${text}</p>`).join('');
  const TABLE = '<table><tr><th>Year<th>Trips<tr><td>2025<td>4.1 million</table>';

  it.each([
    `<nav>Home</nav><article><h1>Ferries</h1>${paragraphs}${TABLE}<section id="comments"><p>It sank twice.</p></section></article><footer>Legal</footer>`,
    `<div class="top"><a href="/">Home</a> <a href="/s">Sport</a></div><div><h1>Ferries</h1><div class="story">${paragraphs}</div>${TABLE}</div><div class="related-stories">It sank.</div>`,
  ])('keeps the article and its table, and nothing else', async (body) => {
    const { text } = await read(
      'html',
      `<!doctype html><html><head><title>T</title><script>let a</script></head><body>${body}</body></html>`,
    );
    expect(text).toBe(['Ferries', ...STORY, 'Year: 2025; Trips: 4.1 million'].join('\n\n'));
  });

  it.each([
    ['<p>On Monday.</p><p>The\n  next <b>d</b>ay &amp; after.', 'On Monday.\n\nThe next day & after.'],
    [
      'In 2019<sup>12</sup> it was 10<sup>&minus;3</sup> of CO<sub>2</sub>, the 4<sup>th</sup> time.',
      'In 2019¹² it was 10⁻³ of CO2, the 4th time.',
    ],
    ['<P>Seen<SPAN STYLE="display: none">hidden</SPAN> at <del>40</del> 14.</P><p hidden>No</p>', 'Seen at 14.'],
    [
      '<p>Intro.</p><section id="related-work"><h2>Related work</h2><p>Kept.</p></section>',
      'Intro.\n\nRelated work\n\nKept.',
    ],
    ['<table><tr><th>Opened<td>1990<tr><th>Berths<td>4</table>', 'Opened: 1990\n\nBerths: 4'],
    [
      '<table><tr><th rowspan=2>Route<th colspan=2>Trips<tr><th>2024<th>2025<tr><td rowspan=2>North<td>1<td>2<tr><td>3<td>4</table>',
      'Route: North; Trips 2024: 1; Trips 2025: 2\n\nRoute: North; Trips 2024: 3; Trips 2025: 4',
    ],
  ])('reads %s', async (html, text) => expect((await read('html', html)).text).toBe(text));

  it('reads the page’s own title, date and encoding', async () => {
    const html =
      '<meta charset="windows-1251"><title>Паром | Site</title><meta property="og:title" content="Паром"><script type="application/ld+json">{"datePublished": "2026-02-03T10:00:00Z"}</script><p>Текст.';
    expect(await read('html', iconv.encode(html, 'cp1251'))).toMatchObject({
      title: 'Паром',
      date: '2026-02-03',
      text: 'Текст.',
    });
  });
});

describe('DOCX', { timeout: 60_000 }, () => {
  it('keeps footnotes, tables and superscripts', async () => {
    const { text } = await read(
      'docx',
      fs.readFileSync(path.join(import.meta.dirname, '../fixtures/libreoffice.docx')),
    );
    for (const part of ['in 2025[1] and', '4 × 10⁻³ grams', 'Route: Saltmarsh; Crossings: 860,500; Change: 4.1%'])
      expect(text).toContain(part);
    expect(text).toMatch(/\n\nThe count leaves out crossings that were cancelled by fog\.$/);
  });

  it('tells a locked file from a damaged one', async () => {
    expect(await extractDocument({ format: 'docx', bytes: Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0) })).toMatchObject({
      kind: 'encrypted',
    });
  });
});

describe('CSV and TSV', () => {
  const ROWS = 'Route: North, old; Trips: 1.5\nRoute: South; Trips: 2\n';
  it.each([
    ['csv', 'Route,Trips\n"North, old",1.5\nSouth,2', ROWS],
    ['csv', 'Route;Trips;\r\nNorth, old;1,5;\r\n;;\r\nSouth;2;\r\n', ROWS],
    ['csv', 'sep=|\nRoute|Trips\nNorth, old|1.5\nSouth|2', ROWS],
    ['tsv', 'Route\tTrips\n"North,\nold"\t1.5\nSouth\t2', ROWS],
    [
      'csv',
      'Trips by route,\n\nRoute, Trips\n"North, old", 1.5\nSouth, 2\nSource: the authority,',
      `Trips by route\n${ROWS}Source: the authority\n`,
    ],
    ['csv', ',2024,2025\nNorth,1,2', 'North; 2024: 1; 2025: 2\n'],
    ['csv', 'Year;Trips;Share\n2025;1.204;3,5', 'Year: 2025; Trips: 1,204; Share: 3.5\n'],
    ['csv', 'Route,Trips,Note\nNorth,1,\nSouth,2,', 'Route: North; Trips: 1\nRoute: South; Trips: 2\n'],
    [
      'csv',
      'Route;Trips\nNorth;1.204.000\nSouth;9.100',
      'Route: North; Trips: 1,204,000\nRoute: South; Trips: 9,100\n',
    ],
    ['csv', 'Route,Trips,Change\nNorth,1.2E+06,3.25-', 'Route: North; Trips: 1200000; Change: -3.25\n'],
    ['csv', 'Route,Year,Fare\nNorth,2025.0,3.0', 'Route: North; Year: 2025; Fare: 3.0\n'],
    [
      'csv',
      ',2024,,2025,\nRoute,Trips,Fare,Trips,Fare\n,,£,,£\nNorth,1,2,3,4',
      'Route: North; 2024 Trips: 1; 2024 Fare (£): 2; 2025 Trips: 3; 2025 Fare (£): 4\n',
    ],
    [
      'csv',
      'Saved,2026\nRoute,Trips,Fare,Cars\nNorth,n/a,n/a,n/a\nSouth,1,2,3',
      'Saved | 2026\nRoute: North; Trips: n/a; Fare: n/a; Cars: n/a\nRoute: South; Trips: 1; Fare: 2; Cars: 3\n',
    ],
    ['csv', 'North,12\nSouth,14', 'North | 12\nSouth | 14\n'],
  ] as const)('reads %s %j', async (format, table, text) =>
    expect(await read(format, table)).toEqual({ text, layout: 'lines' }),
  );

  it('names the row with an open quotation mark', async () => {
    await expect(read('csv', 'a,b\n1,2\n"3,4\n5,6')).rejects.toThrow('not closed in row 3');
  });
});

describe('transcripts', () => {
  it('runs cues on as sentences, by speaker, with their times', async () => {
    const vtt = `WEBVTT\n\nNOTE not said\n\nintro\n00:05.000 --> 00:07.000 align:start\n<v Harbour Master>We carried <i>two</i>\n\n00:07.000 --> 00:09.000\n<v Harbour Master>million &amp; more.\n\n01:00:09.000 --> 01:00:11.000\nReporter: Since when?`;
    const { text, times } = await read('transcript', vtt);
    expect(text).toBe('Harbour Master: We carried two million & more.\n\nReporter: Since when?');
    expect(times!.map((time) => [time.label, sliceSpan(text, time)])).toEqual([
      ['00:00:05', 'Harbour Master: We carried two'],
      ['00:00:07', ' million & more.'],
      ['01:00:09', '\n\nReporter: Since when?'],
    ]);
  });

  it('reads SRT, with a figure alone on a line, and rolling captions once', async () => {
    const srt =
      '1\r\n00:00:01,000 --> 00:00:02,000\r\nthe count was\r\n412\r\n\r\n2\r\n00:00:02,000 --> 00:00:03,000\r\n412\r\nlast year\r\n';
    expect((await read('transcript', srt)).text).toBe('the count was 412 last year');
  });

  it('refuses a file with no cue', async () => {
    await expect(read('transcript', 'Just words.')).rejects.toThrow('not a VTT or SRT transcript');
  });
});
