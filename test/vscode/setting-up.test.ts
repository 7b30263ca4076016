import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { type JudgeService, startJudgeService } from '../support/judge-service';
import { serve } from '../support/loopback';
import { describeInVsCode } from './session';

const KEY = 'sk-stored-in-the-editor';
let service: JudgeService | undefined;
afterAll(() => service?.close());

async function firstRun() {
  service = await startJudgeService({ key: KEY });
  const projectSettings = { 'citeproof.judge': 'systemone', 'citeproof.judgeUrl': service.url };
  return {
    files: {
      'story/draft.md': 'The committee approved a second berth [1]. The quay dates from the age of sail [2].\n',
      'story/sources.yaml': '1: The committee approved a second berth.\n2: { title: A printed history }\n',
      'library.md': 'The tide table is printed daily [@tides].\n',
      'sources.yaml': 'tides: { title: Tide almanac, file: ../library/tides.txt }\n',
      '../library/tides.txt': 'The tide table is printed daily, in the preliminary figures for each port.\n',
      '.vscode/settings.json': JSON.stringify(projectSettings),
    },
    env: { CITEPROOF_MODEL_DIR: path.join(os.tmpdir(), 'citeproof-no-models') },
    settings: {
      'citeproof.trace.server': 'verbose',
      'citeproof.allowedHosts': ['127.0.0.1'],
      'citeproof.lookup': false,
    },
    open: 'story/draft.md',
  };
}

describeInVsCode('a writer sets up, with no model on the machine', firstRun, (current) => {
  it("is asked before the download, and the project's choice of judge is ignored", async () => {
    const code = current();
    expect(await code.settledStatus()).toBe('model not downloaded');
    await code.statusBar.click();
    const question = code.notification(/download of \d+ MB/).first();
    await question.waitFor();
    await code.screenshot('download');
    await question.getByRole('button', { name: 'Not now' }).click();
    expect(service!.requests).toEqual([]);
  });

  it('sets up a judge, and is asked before any text of the draft is sent', async () => {
    const code = current();
    await code.command('Citeproof: Set Up a Judge');
    await code.pick('System One');
    await code.pick('For every claim');
    await code.answer('base address', service!.url);
    await code.answer("model's name", '');
    await code.answer('secret storage', KEY);
    const allow = code.page.getByRole('button', { name: 'Always allow' });
    await code.statusIs('waiting for your answer');
    await code.notification('answered').waitFor();
    await code.statusBar.click();
    await allow.waitFor();
    expect(service!.requests).not.toEqual([]);
    await code.screenshot('consent');
    expect(JSON.stringify(service!.requests)).not.toContain('berth');
    await allow.click();
    await code.command('Notifications: Clear All Notifications');
    await expect.poll(() => code.marks()).toEqual(['✓']);
  });

  it('pastes the passage of a printed source', async () => {
    const code = current();
    await code.quickFix('[2]', /^Paste/);
    await code.answer('The passage of 2', 'The quay dates from the age of sail.');
    await code.statusIs('publishable (2 matched)');
    await expect.poll(() => code.read('story/sources.yaml')).toContain('age of sail');
  });

  it("allows a folder outside the workspace, in the user's own settings", async () => {
    const code = current();
    await code.openFile('library.md');
    await code.statusIs('1 unchecked');
    await code.quickFix('printed', /^Allow/);
    await code.statusIs('publishable (1 matched)');
    const settings = JSON.parse(await fs.readFile(code.server.machineSettingsFile, 'utf8'));
    expect(settings['citeproof.allowedFolders']).toEqual([expect.stringMatching(/library$/)]);
  });

  it('takes the second look that the status bar offers', async () => {
    const code = current();
    const offer = code.page.locator('.statusbar-item', { hasText: 'Second look?' });
    await offer.click();
    await code.pick('tide table', 'preliminary figures');
    await code.panel.locator('.question', { hasText: 'preliminary figures' }).waitFor();
    await code.screenshot('second-look');
    expect(await offer.isVisible()).toBe(false);
    await code.closeTab('Evidence');
  });

  it('completes a key, renames it, and goes to its entry', async () => {
    const code = current();
    const { keyboard } = code.page;
    await code.clickOn('printed');
    await keyboard.press('ControlOrMeta+End');
    await keyboard.type('See also [@');
    await code.page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'Tide almanac' }).waitFor();
    await keyboard.press('Enter');
    await code.lineWith('See also [@tides]').waitFor();
    await code.clickOn('tides');
    await keyboard.press('F2');
    await code.page.locator('.rename-box input').fill('almanac');
    await keyboard.press('Enter');
    await code.lineWith('See also [@almanac]').waitFor();
    await keyboard.press('F12');
    await code.lineWith('almanac: { title').waitFor();
  });

  it('is offered to have links checked, and fetches one', async () => {
    const code = current();
    const article = `<article><p>The harbour had a busy year. ${'Boats came and went all day. '.repeat(30)}</p></article>`;
    const site = await serve((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(article));
    await code.write('story/links.md', `The harbour had [a busy year](${site.url}/news).\n`);
    await code.openFile('story/links.md');
    await code.notification('not checked').getByRole('button', { name: 'Check links' }).click();
    await code.statusIs('1 unchecked');
    expect(site.requests).toEqual([]);
    await code.quickFix('harbour', /^Fetch/);
    await code.statusIs('publishable (1 matched)');
  });

  it('finds the key in no log and no setting', async () => {
    const { logFolder, userSettingsFile } = current().server;
    const logs = (await fs.readdir(logFolder, { recursive: true })).filter((name) => name.endsWith('.log'));
    const files = [userSettingsFile, ...logs.map((name) => path.join(logFolder, name))];
    const written = (await Promise.all(files.map((file) => fs.readFile(file, 'utf8')))).join();
    expect(written).toContain(service!.url);
    expect(written).not.toContain(KEY);
  });

  it('opens the example beside the walkthrough, whose later steps act on it', async () => {
    const code = current();
    await code.command('Welcome: Open Walkthrough');
    await code.pick('Check a Draft with Citeproof');
    const open = code.page.getByRole('button', { name: 'Open the Example', exact: true });
    await code.panel.getByRole('heading', { name: 'A draft and its sources' }).waitFor();
    await code.screenshot('walkthrough');
    await open.click();
    await code.lineWith('Island ferry').waitFor();
    await code.statusIs(/1 contradicted/);
    await code.page.locator('.getting-started-step', { hasText: 'Mend a sentence' }).click();
    await code.page.getByRole('button', { name: 'Go to Next Problem', exact: true }).click();
    await code.page.locator('.monaco-hover:not(.hidden)', { hasText: 'citeproof' }).waitFor();
    await code.screenshot('walkthrough-beside');
  });
});
