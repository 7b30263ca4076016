import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { userFolders } from '../../server/src/host/user-folders';
import { built } from '../support/built';
import { LspClient, type LspClientOptions } from '../support/lsp-client';
import { GREEN, RED, REPORT } from './desk';

const DRAFT = `${GREEN} ${RED}\n\nGulls nest on the old crane [1].\n`;

async function openDraft(options?: LspClientOptions) {
  const client = await LspClient.start({ files: { 'sources.json': JSON.stringify({ 1: REPORT }) }, ...options });
  onTestFinished(async () => {
    await client.stop();
  });
  client.open('draft.md', DRAFT);
  return client;
}

describe('an editor that knows only LSP and sets nothing, on the real model', () => {
  beforeAll(() => void execFileSync(process.execPath, [built('cli'), 'download'], { stdio: 'pipe' }));

  it('takes a draft to publishable by plain edits, and hears when a source changes', async () => {
    const client = await openDraft();
    expect((await client.checked('draft.md')).counts).toMatchObject({ supported: 1, contradicted: 1, unsupported: 1 });
    await client.quickFix('draft.md', 'Gulls', /^Hedge/);
    await client.checked('draft.md');
    await client.quickFix('draft.md', '40', /^Remove/);
    expect((await client.checked('draft.md')).publishable).toBe(true);
    client.write('sources.json', JSON.stringify({ 1: REPORT.replace('2.6', '1.9') }));
    expect((await client.checked('draft.md', ({ publishable }) => !publishable)).counts.contradicted).toBe(1);
  });

  it("finds the support in another of the project's sources, and cites that", async () => {
    const sources = { 1: REPORT, 2: 'Gulls nest on the old crane.' };
    const client = await openDraft({
      files: { 'sources.json': JSON.stringify(sources) },
      answer: ({ actions }) => actions?.[0]?.title,
    });
    await client.checked('draft.md');
    await client.quickFix('draft.md', 'Gulls', /^Find a source/);
    expect(client.text('draft.md')).toBe(DRAFT.replace('crane [1]', 'crane [2]'));
  });

  it('cannot ask about the download, and gets its verdicts once the models arrive another way', async () => {
    const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'citeproof-arriving-'));
    onTestFinished(() => fs.rmSync(scratch, { recursive: true }));
    const client = await openDraft({ env: { CITEPROOF_MODEL_DIR: path.join(scratch, 'models') } });
    expect(await client.checked('draft.md')).toMatchObject({ publishable: false, counts: { unchecked: 3 } });
    fs.symlinkSync(userFolders(process.env).models, path.join(scratch, 'models'), 'junction');
    expect((await client.checked('draft.md', ({ counts }) => counts.unchecked === 0)).counts.supported).toBe(1);
  });
});
