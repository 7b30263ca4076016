import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { built } from '../support/built';
import type { Workbench } from '../support/workbench';
import { describeInVsCode } from './session';

// Each claim stands in the source word for word, differs by a figure, or is on another subject. None is a close call.
const DRAFT = `# A busy year on the water

Ferry crossings rose to 2.6 million in 2025 [1]. The average crossing took 40 minutes [1].

Islanders are happier with their mornings [1].

The harbour café sells the best soup in town [1].

Anglers like the new slipway [1].
`;

const FILES = {
  'draft.md': DRAFT,
  'sources.yaml': '1: { title: Harbour report, date: 2026-01-20, file: report.txt }\n',
  'report.txt':
    'Ferry crossings rose to 2.6 million in 2025. The average crossing took 14 minutes. The harbour employs a pilot.\n',
  '.vscode/settings.json': '{}',
  'notes.md': 'Nothing is cited here.\n',
};

function checkByCommandLine({ folder }: Workbench) {
  const args = [built('cli'), 'check', 'draft.md', '--format', 'json', '--no-cache'];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  return { status, ...JSON.parse(stdout) };
}

describeInVsCode('a writer takes a draft from red to publishable', { files: FILES, open: 'draft.md' }, (current) => {
  it('sees squiggles, a coloured marker, a quiet mark and what blocks the draft', async () => {
    const code = current();
    expect(await code.settledStatus()).toBe('1 contradicted, 3 unsupported');
    await code.squiggles('error').first().waitFor();
    await code.squiggles('warning').first().waitFor();
    await expect.poll(() => code.marks()).toEqual(['✓']);
    await expect.poll(async () => (await code.colourOf('[1]')) === (await code.colourOf('Ferry'))).toBe(false);
  });

  it('reads the quote and its source in the hover', async () => {
    const hover = await current().hoverOver('average crossing', 'Contradicted');
    expect(hover).toMatch(/The average crossing took 14 minutes\.\s+— \[1\] Harbour report, 2026-01-20/);
  });

  it('corrects one claim, hedges one and removes one, each in one undo step', async () => {
    const code = current();
    await code.quickFix('40 minutes', /^Correct/);
    await code.statusIs('Citeproof: 3 unsupported');
    await code.quickFix('happier', /^Hedge/);
    await code.lineWith('may be happier').waitFor();
    await code.statusIs('Citeproof: 2 unsupported');
    await code.quickFix('best soup', /^Remove(?!.*\[\])/);
    await code.lineWith('best soup').waitFor({ state: 'detached' });
    await code.page.keyboard.press('ControlOrMeta+z');
    await code.lineWith('best soup').waitFor();
    await code.page.keyboard.press('ControlOrMeta+Shift+z');
    await code.lineWith('best soup').waitFor({ state: 'detached' });
  });

  it('goes to the last problem by a click, and signs it off with one keystroke', async () => {
    const code = current();
    await code.statusIs('1 unsupported');
    await code.statusBar.click();
    await code.page.locator('.monaco-hover:not(.hidden)', { hasText: 'Unsupported' }).waitFor();
    await code.page.keyboard.press('Alt+Shift+Enter');
    await code.answer('Your name', 'Night desk');
    await code.statusIs('publishable (2 matched, 1 signed, 1 hedged)');
    await expect.poll(() => code.marks()).toEqual(['✓', '✓', '✎']);
  });

  it('finds that the command line agrees, once the draft is saved', async () => {
    const code = current();
    expect(checkByCommandLine(code)).toMatchObject({ status: 1, publishable: false });
    await code.save();
    expect(checkByCommandLine(code)).toMatchObject({ status: 0, publishable: true, claims: { length: 3 } });
  });

  it('signs off one claim after another, with the name remembered', async () => {
    const code = current();
    const { keyboard } = code.page;
    await code.clickOn('busy year');
    await keyboard.press('ControlOrMeta+End');
    await keyboard.insertText('\nGulls nest on the old crane [1]. Swimmers avoid the east beach [1].');
    await code.statusIs('2 unsupported');
    await code.clickOn('Gulls');
    await keyboard.press('Alt+Shift+Enter');
    await code.statusIs('1 unsupported');
    await code.cursorIsAt('Ln 9, Col 34');
    await keyboard.press('Alt+Shift+Enter');
    await code.statusIs('publishable (2 matched, 3 signed, 1 hedged)');
  });

  it('waits for a save, if so set, and shows no verdict on text that it has not checked', async () => {
    const code = current();
    await code.write('.vscode/settings.json', JSON.stringify({ 'citeproof.checkOn': 'save' }));
    await code.page.keyboard.press('ControlOrMeta+End');
    // The setting takes a moment to arrive, and until then each key is checked.
    await expect
      .poll(() => code.page.keyboard.press('Space').then(() => code.settledStatus()))
      .toBe('edited since the last check');
    await expect.poll(() => code.marks()).toEqual([]);
    await code.save();
    await code.statusIs('publishable');
  });

  it('pauses, and sees no tick on a draft that cites nothing', async () => {
    const code = current();
    await code.command('Citeproof: Pause Checking');
    await code.statusIs('paused');
    await code.statusBar.click();
    await code.statusIs('publishable');
    await code.openFile('notes.md');
    await code.statusIs('no cited claims');
    expect(await code.statusBar.locator('.codicon-pass').count()).toBe(0);
    expect(code.outsideRequests).toEqual([]);
  });
});
