import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { type JudgeService, startJudgeService } from '../support/judge-service';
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
      '.vscode/settings.json': JSON.stringify(projectSettings),
    },
    env: { CITEPROOF_MODEL_DIR: path.join(os.tmpdir(), 'citeproof-no-models') },
    settings: { 'citeproof.trace.server': 'verbose' },
    open: 'story/draft.md',
  };
}

describeInVsCode('a writer sets up, with no model on the machine', firstRun, (current) => {
  it("is asked before the download, and the project's choice of judge is ignored", async () => {
    const code = current();
    await code.statusIs('model not downloaded');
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
    await allow.waitFor();
    await expect.poll(() => service!.requests.length).toBeGreaterThan(0);
    await code.screenshot('consent');
    expect(JSON.stringify(service!.requests)).not.toContain('berth');
    await allow.click();
    await expect.poll(() => code.marks()).toEqual(['✓']);
  });

  it('pastes the passage of a printed source', async () => {
    const code = current();
    await code.quickFix('[2]', /^Paste/);
    await code.answer('The passage of 2', 'The quay dates from the age of sail.');
    await code.statusIs('publishable (2 matched)');
    await expect.poll(() => code.read('story/sources.yaml')).toContain('age of sail');
  });

  it('finds the key in no log and no setting', async () => {
    const { logFolder, userSettingsFile } = current().server;
    const logs = (await fs.readdir(logFolder, { recursive: true })).filter((name) => name.endsWith('.log'));
    const files = [userSettingsFile, ...logs.map((name) => path.join(logFolder, name))];
    const written = (await Promise.all(files.map((file) => fs.readFile(file, 'utf8')))).join();
    expect(written).toContain(service!.url);
    expect(written).not.toContain(KEY);
  });

  it('opens the example from the walkthrough', async () => {
    const code = current();
    await code.command('Welcome: Open Walkthrough');
    await code.pick('Check a Draft with Citeproof');
    const open = code.page.getByRole('button', { name: 'Open the Example' });
    await open.waitFor();
    await code.screenshot('walkthrough');
    await open.click();
    await code.lineWith('Island ferry').waitFor();
    await code.statusIs(/1 contradicted/);
  });
});
