import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { built } from '../support/built';
import { describeInVsCode } from './session';

const DRAFT = `# A busy year on the water

Ferry crossings rose to 2.6 million in 2025 [1]. The average crossing took 40 minutes [1].

Islanders are happier with their mornings [1].

The harbour café sells the best soup in town [1].

Anglers like the new slipway [1]. Gulls nest on the old crane [1].
`;

const FILES = {
  'draft.md': DRAFT,
  'sources.yaml': '1: { title: Harbour report, date: 2026-01-20, file: report.txt }\n',
  'report.txt':
    'Ferry crossings rose to 2.6 million in 2025. The average crossing took 14 minutes. The harbour employs a pilot.\n',
  'notes.md': 'Nothing is cited here.\n',
};

describeInVsCode('a writer takes a draft from red to publishable', { files: FILES, open: 'draft.md' }, (current) => {
  it('sees squiggles, a coloured marker, a quiet mark and what blocks the draft', async () => {
    const code = current();
    await code.statusIs(/1 contradicted/);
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
    await code.squiggles('error').first().waitFor({ state: 'detached' });
    await code.quickFix('happier', /^Hedge/);
    await code.lineWith('may be happier').waitFor();
    await code.quickFix('best soup', /^Remove(?!.*\[\])/);
    await code.lineWith('best soup').waitFor({ state: 'detached' });
    await code.page.keyboard.press('ControlOrMeta+z');
    await code.lineWith('best soup').waitFor();
    await code.page.keyboard.press('ControlOrMeta+Shift+z');
    await code.lineWith('best soup').waitFor({ state: 'detached' });
  });

  it('goes to the next problem by a click, and signs off each with one keystroke', async () => {
    const code = current();
    await code.statusIs(/2 unsupported/);
    await code.statusBar.click();
    await code.page.locator('.monaco-hover:not(.hidden)', { hasText: 'Unsupported' }).waitFor();
    await code.page.keyboard.press('Alt+Shift+Enter');
    await code.answer('Your name', 'Night desk');
    await code.statusIs(/1 unsupported/);
    await code.cursorIsAt('Ln 7, Col 35');
    await code.page.keyboard.press('Alt+Shift+Enter');
    await code.statusIs('publishable (2 matched, 2 signed, 1 hedged)');
    await expect.poll(() => code.marks()).toEqual(['✓', '✓', '✎', '✎']);
  });

  it('finds that the command line agrees', async () => {
    const code = current();
    await code.save();
    const output = execFileSync(
      process.execPath,
      [built('cli'), 'check', 'draft.md', '--format', 'json', '--no-cache'],
      { cwd: code.folder },
    );
    expect(JSON.parse(output.toString())).toMatchObject({ publishable: true, claims: { length: 4 } });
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
