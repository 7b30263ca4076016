import path from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/built';
import type { Workbench } from '../support/workbench';
import { describeInVsCode } from './session';

const MARKUP = '<img src=x onerror=alert(1)> <b>bold</b> [run](command:workbench.action.closeWindow)';

const OPTIONS = {
  copy: Object.fromEntries(['ferry', 'paper', 'news'].map((name) => [name, path.join(ROOT, 'examples', name)])),
  files: { '.vscode/settings.json': '{}' },
  settings: { 'citeproof.signer': 'Night desk', 'breadcrumbs.enabled': false, 'editor.fontSize': 15 },
  open: 'ferry/draft.md',
};

/** Whether a claim that its source does not back is unsupported or left to an editor can be a close call. */
const OPEN = 'Unsupported, or needs an editor';

const VERDICTS = {
  Contradicted: ['45 minutes', '3.2 kilometres', '91% of the young trees'],
  [OPEN]: ['dozens of jobs', 'neglected sluice', 'reduce burglary'],
  Unchecked: ['avenue of limes', 'raised premiums', 'promised to finish', 'electric vessel'],
  'Blocking finding': ['probably safe'],
  Supported: ['3,200 street trees', '11 degrees', 'shaded side', '12% less', '£18.4 million', '412 homes', 'soft clay'],
};

const button = (code: Workbench, name: RegExp) => code.panel.getByRole('button', { name });

describeInVsCode('an editor reviews the examples', OPTIONS, (current) => {
  it('sees the verdicts of the first example', async () => {
    const code = current();
    expect(await code.settledStatus()).toMatch(/^1 contradicted, .*1 unchecked$/);
    await code.hoverOver('45 minutes', 'The average crossing took 25 minutes.');
    await code.page.locator('.monaco-hover:not(.hidden)', { hasText: 'Quick Fix' }).waitFor();
    await code.screenshot('editor');
  });

  it("follows a diagnostic's code to the manual", async () => {
    const code = current();
    await code.page.locator('.monaco-hover:not(.hidden) .code-link').first().click();
    await code.panel.getByRole('heading', { name: 'contradicted' }).waitFor();
    await code.closeTab('findings.md');
  });

  it("finds the paper's and the news piece's verdicts in the claims view", async () => {
    const code = current();
    await code.page
      .locator('.activitybar')
      .getByRole('tab', { name: /Citeproof/ })
      .click();
    const judged = async () => {
      const { 'Being checked': _, ...groups } = await code.claimsByStatus();
      return Object.values(groups).flat();
    };
    await expect.poll(judged, { timeout: 300_000, interval: 1000 }).toEqual(holding(...Object.values(VERDICTS).flat()));
    const groups = await code.claimsByStatus();
    const open = [...(groups.Unsupported ?? []), ...(groups['Needs an editor'] ?? [])];
    for (const [label, fragments] of Object.entries(VERDICTS))
      expect(label === OPEN ? open : groups[label], label).toEqual(holding(...fragments));
  });

  it('reads a claim beside its source in each kind of theme', async () => {
    const code = current();
    await code.claimRow('45 minutes').click();
    await code.panel.locator('mark', { hasText: 'The average crossing took 25 minutes.' }).waitFor();
    await code.screenshot('review');
    const themes = {
      dark: 'Dark Modern',
      'high-contrast': 'Default High Contrast',
      light: 'Light Modern',
    };
    for (const [kind, theme] of Object.entries(themes)) {
      await code.chooseTheme(theme);
      await code.panel.locator(`body.vscode-${kind} mark`).first().waitFor();
      await code.screenshot(`panel-${kind}`);
    }
  });

  it('corrects and signs off in the panel by keyboard alone', async () => {
    const code = current();
    const { keyboard } = code.page;
    await code.clickOn('45 minutes');
    await keyboard.press('Alt+Shift+E');
    await code.tabTo(button(code, /^Correct/));
    await keyboard.press('Enter');
    await code.panel.getByRole('heading', { name: 'Supported' }).waitFor();
    await code.tabTo(button(code, /^Next problem/));
    await keyboard.press('Enter');
    await code.panel.locator('.claim', { hasText: 'dozens of jobs' }).waitFor();
    await code.tabTo(code.panel.getByRole('textbox'));
    await keyboard.type('Confirmed by phone');
    await code.tabTo(button(code, /^Sign off/));
    await keyboard.press('Enter');
    await code.panel.getByText(/Signed off by Night desk.*Confirmed by phone/).waitFor();
  });

  it("opens a PDF's text at the passage", async () => {
    const code = current();
    await code.claimRow('91% of the young trees').click();
    await code.panel.locator('mark', { hasText: '78%' }).waitFor();
    await code.panel.locator('figcaption button').first().click();
    await code.lineWith('78%').waitFor();
    await code.page.locator('.tab.active', { hasText: '.txt' }).waitFor();
    await code.screenshot('source');
  });

  it('corrects claims of two drafts through a preview', async () => {
    const code = current();
    await code.claimRow(/^Contradicted/).click({ button: 'right' });
    await code.page.getByRole('menuitem', { name: /Correct Figures/ }).hover();
    await code.page.keyboard.press('Enter');
    const boxes = code.page.locator('.bulk-edit-panel .monaco-list-row[aria-level="1"] .edit-checkbox');
    await boxes.first().waitFor();
    await code.screenshot('preview');
    expect(await code.claimRow('3.2 kilometres').count()).toBe(1);
    for (const box of await boxes.all()) await box.check();
    await code.page.locator('.bulk-edit-panel').getByRole('button', { name: 'Apply' }).click();
    await expect
      .poll(async () => (await code.claimsByStatus()).Supported, { interval: 1000 })
      .toEqual(holding('2.3 kilometres', '78% of the young trees'));
  });

  it("restores the source's words in a misquote", async () => {
    const code = current();
    await code.openFile('news/article.md');
    await code.quickFix('perfectly', /source's words/);
    await code.lineWith('probably').waitFor();
    await expect.poll(() => code.settledStatus()).not.toContain('blocking finding');
  });

  it('sees markup in a draft, a source and a reason as text', async () => {
    const code = current();
    const sources = { 1: { title: MARKUP, text: `${MARKUP} The tide rose 4 metres.` } };
    await code.write('sources.json', JSON.stringify(sources));
    await code.write('markup.md', 'The tide \\<i>rose\\</i> 9 metres [1].\n');
    await code.openFile('markup.md');
    await code.statusIs(/^\s*Citeproof: 1 \D+$/);
    expect(await code.hoverOver('9 metres', '— [1]')).toContain(MARKUP);
    expect(await code.page.locator('.monaco-hover :is(img, b, a[data-href*=closeWindow])').count()).toBe(0);
    await code.clickOn('tide');
    await code.page.keyboard.press('Alt+Shift+E');
    await code.panel.locator('.claim', { hasText: '<i>rose</i>' }).waitFor();
    await code.panel.getByRole('textbox').fill(MARKUP);
    await button(code, /^Sign off/).click();
    await code.panel.getByText(/Signed off by/).waitFor();
    expect((await code.panel.locator('main').innerText()).split(MARKUP).length).toBeGreaterThan(3);
    expect(await code.panel.locator('main :is(img, b, i, a)').count()).toBe(0);
    await code.screenshot('markup');
  });
});

function holding(...fragments: string[]) {
  return expect.arrayContaining(fragments.map((fragment) => expect.stringContaining(fragment)));
}
