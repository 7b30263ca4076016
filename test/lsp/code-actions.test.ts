import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import type { CodeAction } from 'vscode-languageserver-protocol';
import { GREEN, openDesk, RED, REPORT, RICH_EDITS, SOURCES, UNSUPPORTED } from './desk';

const titles = (actions: CodeAction[]) => actions.map(({ title }) => title);

describe('quick fixes', () => {
  it('corrects a figure by a plain edit, and offers no hedge for it', async () => {
    const desk = await openDesk(RED);
    await desk.checked('draft.md');
    const actions = await desk.codeActions('draft.md', 'crossing');
    expect(actions[0]).toMatchObject({ kind: 'quickfix', isPreferred: true, diagnostics: [{ code: 'contradicted' }] });
    expect(titles(actions).join()).not.toContain('Hedge');
    desk.applyEdit(actions[0]!.edit!);
    expect(desk.text('draft.md')).toBe(RED.replace('40', '14'));
    expect((await desk.checked('draft.md')).publishable).toBe(true);
  });

  it('hedges, removes, and removes leaving a mark that blocks', async () => {
    const desk = await openDesk(`${GREEN} ${UNSUPPORTED} The quay is new [1]. The café is open [1].\n`);
    await desk.checked('draft.md');
    for (const [words, title] of [
      ['Islanders', /^Hedge/],
      ['quay', /^Remove(?!.*\[\])/],
    ] as const) {
      await desk.quickFix('draft.md', words, title);
      await desk.checked('draft.md');
    }
    await desk.quickFix('draft.md', 'café', /^Remove.*\[\]/);
    expect(desk.text('draft.md')).toMatch(
      /\[1\]\. Islanders may be happier with the harbour.*citeproof: hedged.* \[\]\n$/,
    );
    expect((await desk.checked('draft.md')).publishable).toBe(false);
    desk.replace('draft.md', ' []', '');
    expect((await desk.checked('draft.md')).publishable).toBe(true);
  });

  it("restores the source's words in a misquote", async () => {
    const files = { 'report.txt': 'The chair said: "We will not raise the fares before the new berth opens."' };
    const desk = await openDesk('The chair said: "We will not lift the fares before the new berth opens" [1].', {
      files,
    });
    await desk.checked('draft.md');
    expect(desk.diagnostics('draft.md').map(({ code }) => code)).toContain('misquote');
    await desk.quickFix('draft.md', 'lift', /source's words/i);
    expect(desk.text('draft.md')).toContain('not raise the fares');
  });

  it('picks the nearest key, or adds the source', async () => {
    const desk = await openDesk('The committee approved a second berth [@minuets]. Tides are high [@almanac].');
    await desk.checked('draft.md');
    await desk.quickFix('draft.md', 'minuets', /minutes/);
    await desk.checked('draft.md', ({ counts }) => counts.supported === 1);
    await desk.quickFix('draft.md', 'almanac', /^Add/);
    expect(desk.text('sources.yaml')).toMatch(new RegExp(`^${SOURCES}almanac:`));
  });

  it('gives versions, and creates a missing sources file, where the editor can take that', async () => {
    const desk = await openDesk(undefined, { capabilities: RICH_EDITS });
    desk.open('draft.md', RED);
    desk.replace('draft.md', '40', '41');
    await desk.checked('draft.md');
    const [correct] = await desk.codeActions('draft.md', '41');
    expect(correct!.edit!.documentChanges).toMatchObject([{ textDocument: { uri: desk.uri('draft.md'), version: 2 } }]);
    fs.rmSync(path.join(desk.folder, 'sources.yaml'));
    await desk.checked('draft.md', ({ counts }) => counts.unchecked === 1);
    await desk.quickFix('draft.md', '1]', /^Add/);
    expect(desk.appliedEdits.at(-1)!.documentChanges![0]).toMatchObject({ kind: 'create' });
  });

  it('fits the text as it stands, when it is asked for straight after an edit', async () => {
    const desk = await openDesk(RED, { settings: { checkOn: 'save' } });
    await desk.checked('draft.md');
    desk.replace('draft.md', 'The', '# A heading\n\nThe');
    await desk.quickFix('draft.md', '40', /^Correct/);
    expect(desk.text('draft.md')).toBe(`# A heading\n\n${RED.replace('40', '14')}`);
  });

  it('puts no light bulb on a green, and answers only for its own kind', async () => {
    const desk = await openDesk(`${GREEN} ${RED}`);
    await desk.checked('draft.md');
    expect(await desk.codeActions('draft.md', 'crossings', { triggerKind: 2 })).toEqual([]);
    expect(await desk.codeActions('draft.md', '40', { only: ['source.fixAll'] })).toEqual([]);
  });

  it('corrects the selected claims together, through a preview', async () => {
    const desk = await openDesk(`${GREEN.replace('2.6', '6.2')} ${RED}\n`, { capabilities: RICH_EDITS });
    await desk.checked('draft.md');
    const actions = await desk.request<CodeAction[]>('textDocument/codeAction', {
      textDocument: { uri: desk.uri('draft.md') },
      range: { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } },
      context: { diagnostics: [] },
    });
    await desk.request(
      'workspace/executeCommand',
      actions.find(({ title }) => title.startsWith('Correct the 2'))!.command!,
    );
    expect(Object.values(desk.appliedEdits[0]!.changeAnnotations!)).toMatchObject([{ needsConfirmation: true }]);
    expect(desk.text('draft.md')).toBe(`${GREEN} ${RED.replace('40', '14')}\n`);
  });
});

describe('fixes that are commands', () => {
  it('signs off, revokes, and rejects a green, with no change of status', async () => {
    const desk = await openDesk(`${GREEN} ${UNSUPPORTED}`, { settings: { signer: 'Night desk' } });
    await desk.checked('draft.md');
    await desk.quickFix('draft.md', 'Islanders', /^Sign off/);
    expect(await desk.checked('draft.md', ({ publishable }) => publishable)).toMatchObject({
      counts: { unsupported: 1 },
    });
    expect(desk.diagnostics('draft.md')).toEqual([]);
    await desk.quickFix('draft.md', 'crossings', /^Reject/);
    await desk.checked('draft.md', ({ publishable }) => !publishable);
    expect(desk.diagnostics('draft.md')).toMatchObject([
      { severity: 2, message: expect.stringContaining('Rejected by Night desk') },
    ]);
    await desk.quickFix('draft.md', 'Islanders', /^Revoke/);
    await expect.poll(() => desk.diagnostics('draft.md').length).toBe(2);
  });

  it('shows the passage in a message where the editor cannot open it', async () => {
    const desk = await openDesk(UNSUPPORTED);
    await desk.checked('draft.md');
    await desk.quickFix('draft.md', 'Islanders', /^Read/);
    expect(desk.messages.at(-1)).toMatch(/Harbour report.*busy year/);
  });

  it('reads a source outside the workspace only after its folder is allowed', async () => {
    const files = { 'sources.yaml': '1: { file: ../library/report.txt }', '../library/report.txt': REPORT };
    const desk = await openDesk(GREEN, { files });
    expect((await desk.checked('draft.md')).counts.unchecked).toBe(1);
    await desk.quickFix('draft.md', '1]', /^Allow/);
    await desk.checked('draft.md', ({ publishable }) => publishable);
  });

  it('reports a source with no text once, and takes its passage', async () => {
    const desk = await openDesk(`${GREEN} ${RED}`, { files: { 'sources.yaml': '1: { title: A printed book }\n' } });
    await desk.checked('draft.md');
    expect(desk.diagnostics('draft.md')).toHaveLength(1);
    const paste = (await desk.codeActions('draft.md', '1]')).find(({ title }) => title.startsWith('Paste'));
    await desk.execute('act', { ...paste!.command!.arguments![0], text: REPORT });
    await desk.checked('draft.md', ({ counts }) => counts.supported === 1 && counts.contradicted === 1);
  });

  it('refuses a command that it does not know, or a wrong argument, and carries on', async () => {
    const desk = await openDesk(GREEN);
    await expect(desk.request('workspace/executeCommand', { command: 'toString' })).rejects.toThrow('no command');
    await expect(desk.execute('check', {} as never)).rejects.toThrow('uri');
    await desk.execute('act', { action: { type: 'revoke', draft: desk.uri('gone.md'), id: '0' } });
    expect(desk.messages.at(-1)).toMatch(/gone\.md/);
    expect((await desk.checked('draft.md')).publishable).toBe(true);
  });
});
