import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { judgedProject, LIBRARY } from '../support/command-line';
import { findProgram } from '../support/prerequisites';

const executablePath = findProgram('chromium');
const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';

async function openReport({ judged, folder }: Awaited<ReturnType<typeof judgedProject>>) {
  await judged('check', '.', '--format', 'html', '--output', 'report.html');
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(`${folder}/report.html`).href);
  return { page, requests };
}

describe.skipIf(!executablePath)('the HTML report, in Chromium', () => {
  it('colours each claim, and shows its quote, source, judge and sign-off', async () => {
    const library = await judgedProject(LIBRARY);
    const { id } = (await library.json('.')).claims[2];
    await library.judged('sign', 'draft.md', '--claim', id, '--by', 'Desk editor');
    const { page } = await openReport(library);

    const marks = page.locator('.prose mark');
    expect(await marks.allInnerTexts()).toEqual([
      'The library opens on Sundays [1].',
      'The reading room has 30 seats [1].',
      'Visitors love the garden [1].',
    ]);
    const colours = await marks.evaluateAll((all) => all.map((mark) => getComputedStyle(mark).backgroundColor));
    expect(new Set(colours).size).toBe(3);
    await page.locator('.label.contradicted').click();
    expect(await page.locator(':target').innerText()).toMatch(/80 seats[^]*Library report, 2026-01-09[^]*systemone/);
    expect(await page.locator('.card.signed').innerText()).toContain('Signed off by Desk editor');
  });

  it('shows markup in a draft, a source and a reason as text, and loads nothing', async () => {
    const hostile = await judgedProject({
      'sources.json': JSON.stringify({ 1: { title: MARKUP, text: `The garden is shut ${MARKUP}.` } }),
      'draft.md': `${MARKUP}\n\nThe [garden](javascript:alert(3)) is lovely [1]. ![plan](plan.png)\n`,
    });
    const { id } = (await hostile.json('.')).claims[0];
    await hostile.judged('sign', 'draft.md', '--claim', id, '--by', MARKUP, '--reason', MARKUP);
    const { page, requests } = await openReport(hostile);

    for (const place of ['.prose', '.card blockquote', 'figcaption', '.sign-off', '.sources']) {
      expect(await page.locator(place).first().innerText()).toContain(MARKUP);
    }
    expect(await page.locator('img, script, a:not([href^="#"])').count()).toBe(0);
    expect(requests).toHaveLength(1);
  });
});
