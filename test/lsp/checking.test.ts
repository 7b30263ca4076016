import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { TextDocumentSaveReason } from 'vscode-languageserver-protocol';
import { DEBOUNCE_MS } from '../../server/src/lsp/drafts';
import { GREEN, openDesk, RED, REPORT } from './desk';

const LONG_ENOUGH_MS = 3 * DEBOUNCE_MS;

describe('when a draft is checked', () => {
  it('checks only the last of a burst of edits', async () => {
    const desk = await openDesk(RED);
    await desk.checked('draft.md');
    for (let minutes = 40; minutes > 14; minutes--) desk.replace('draft.md', `${minutes}`, `${minutes - 1}`);
    expect(await desk.checked('draft.md')).toMatchObject({ version: 27, publishable: true });
    expect(new Set(desk.statuses.map(({ version }) => version))).toEqual(new Set([1, 27]));
  });

  it('drops a check that an edit made stale', async () => {
    const desk = await openDesk('The sea is calm [1].', {
      judge: { fault: ({ claim }) => (claim.includes('calm') ? 'hang' : undefined) },
    });
    await expect.poll(() => desk.judge.requests.length).toBe(1);
    desk.replace('draft.md', 'The sea is calm', 'The harbour had a busy year');
    expect(await desk.checked('draft.md')).toMatchObject({ version: 2, publishable: true });
  });

  it('judges the claim at the edit first, even when the editor sends the whole text', async () => {
    const desk = await openDesk(GREEN, { settings: { concurrency: 1 } });
    await desk.checked('draft.md');
    desk.judge.requests.length = 0;
    const claims = ['red', 'green', 'blue', 'white', 'black']
      .map((colour) => `The ferry is ${colour} [1].`)
      .join('\n\n');
    const send = (version: number, text: string) =>
      desk.notify('textDocument/didChange', {
        textDocument: { uri: desk.uri('draft.md'), version },
        contentChanges: [{ text }],
      });
    send(2, claims);
    send(3, claims.replace('white', 'grey'));
    await expect.poll(() => desk.judge.requests[0]?.claim).toBe('The ferry is grey.');
  });

  it('waits for a save, if so set', async () => {
    const desk = await openDesk(RED, { settings: { checkOn: 'save' } });
    await desk.checked('draft.md');
    desk.replace('draft.md', '40', '14');
    desk.write('report.txt', `${REPORT}It rained.`);
    desk.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: desk.uri('report.txt'), type: 2 }] });
    await sleep(LONG_ENOUGH_MS);
    expect(desk.statuses.at(-1)!.version).toBe(1);
    desk.save('draft.md');
    expect((await desk.checked('draft.md')).publishable).toBe(true);
  });

  it('waits for a command, if so set', async () => {
    const desk = await openDesk(RED, { settings: { checkOn: 'command' } });
    desk.save('draft.md');
    await sleep(LONG_ENOUGH_MS);
    expect(desk.statuses).toEqual([]);
    await desk.execute('check', { uri: desk.uri('draft.md') });
    expect((await desk.checked('draft.md')).counts.contradicted).toBe(1);
  });

  it('answers a command only once there are verdicts, even if an edit replaced its check', async () => {
    const desk = await openDesk(undefined, { judge: { delayMs: 300 } });
    desk.open('draft.md', 'The harbour had a quiet year [1].');
    const answered = desk.execute('check', { uri: desk.uri('draft.md') });
    await desk.until(() => desk.messages.length > 0);
    desk.replace('draft.md', 'quiet', 'busy');
    await answered;
    expect(desk.statuses.at(-1)).toMatchObject({ version: 2, pending: 0, publishable: true });
  });

  it('is silent while paused, and catches up', async () => {
    const desk = await openDesk(`${RED} ${GREEN}`);
    await desk.checked('draft.md');
    await desk.execute('pause', {});
    desk.replace('draft.md', '2.6', '9.9');
    await sleep(LONG_ENOUGH_MS);
    expect(desk.diagnostics('draft.md')).toEqual([]);
    await desk.execute('resume', {});
    expect((await desk.checked('draft.md')).counts.contradicted).toBe(2);
  });

  it('asks a paid judge on a save by hand, and neither on typing nor on an automatic save', async () => {
    const settings = { judgeModel: 'dear', prices: { dear: { input: 5 } } };
    const desk = await openDesk('The harbour had a year [1].', { settings });
    desk.replace('draft.md', 'a year', 'a busy year');
    for (const reason of [TextDocumentSaveReason.AfterDelay, TextDocumentSaveReason.FocusOut]) {
      desk.notify('textDocument/willSave', { textDocument: { uri: desk.uri('draft.md') }, reason });
      desk.save('draft.md');
    }
    await desk.execute('check', { uri: desk.uri('draft.md'), unpaid: true });
    expect((await desk.checked('draft.md')).counts.unchecked).toBe(1);
    expect(desk.judge.requests).toEqual([]);
    desk.save('draft.md');
    await desk.checked('draft.md', ({ publishable }) => publishable);
    await expect.poll(() => desk.messages.at(-1)).toMatch(/1 request.*\$/);
  });

  it('follows the drafts of the workspace, open or not', async () => {
    const desk = await openDesk(undefined, { files: { 'a.md': GREEN, 'deep/b.md': RED } });
    await desk.execute('checkWorkspace', {});
    expect(await desk.checked('a.md')).toMatchObject({ version: null, publishable: true });
    expect(desk.squiggles('deep/b.md')).toEqual([`contradicted: ${RED}`]);
    desk.write('a.md', RED);
    await desk.checked('a.md', ({ publishable }) => !publishable);
    fs.rmSync(path.join(desk.folder, 'deep/b.md'));
    await expect.poll(() => desk.diagnostics('deep/b.md')).toEqual([]);
  });

  it('checks again when the settings change, and names one that is wrong', async () => {
    const desk = await openDesk('The harbour had a busy year [1].');
    await desk.checked('draft.md');
    desk.notify('workspace/didChangeConfiguration', { settings: { citeproof: { judgeUrl: 'not an address' } } });
    await desk.checked('draft.md', ({ counts }) => counts.unchecked === 1);
    expect(desk.messages).toContainEqual(expect.stringMatching(/citeproof\.judgeUrl.*only the local judge/));
  });
});
