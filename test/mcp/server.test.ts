import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, it, onTestFinished } from 'vitest';
import { built } from '../support/built';
import { judgedProject, LIBRARY, scratchFolder } from '../support/command-line';

async function connect(files: Record<string, string>) {
  const project = await judgedProject(files);
  const client = new Client({ name: 'test', version: '1' });
  const args = [built('cli'), 'mcp', project.folder, ...project.judgeFlags];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: project.env, stderr: 'ignore' }),
  );
  onTestFinished(() => client.close());
  const call = (name: string, input: Record<string, unknown>): Promise<any> =>
    client.callTool({ name, arguments: input });
  return { ...project, client, call };
}

const statuses = (result) => result.structuredContent.claims.map(({ status }) => status);

it('lets an assistant check a draft, read the evidence and get a correction', async () => {
  const { client, call, read } = await connect(LIBRARY);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['check_draft', 'check_claims', 'read_source', 'suggest_fixes']);

  const checked = await call('check_draft', { path: 'draft.md' });
  expect(statuses(checked)).toEqual(['supported', 'contradicted', 'unsupported']);
  expect(JSON.parse(checked.content[0].text)).toEqual(checked.structuredContent);

  const { id, evidence } = checked.structuredContent.claims[1];
  const { source, start, end, quote } = evidence[0];
  const passage = await call('read_source', { path: 'draft.md', source, start, length: end - start });
  expect(passage.structuredContent).toMatchObject({ text: quote, title: 'Library report' });

  const { fixes } = (await call('suggest_fixes', { path: 'draft.md', id })).structuredContent;
  expect(fixes[0]).toMatchObject({ kind: 'correct', edits: [{ file: 'draft.md', newText: '80' }] });
  expect(read('draft.md')).toBe(LIBRARY['draft.md']);
});

it('keeps unsaved texts apart, and sees a change on disk', async () => {
  const { call, write } = await connect(LIBRARY);
  const texts = ['The library opens on Sundays [1].', 'Parking is free [1].'];
  const results = await Promise.all(texts.map((text) => call('check_draft', { text })));
  expect(results.map(statuses)).toEqual([['supported'], ['unsupported']]);
  write('sources.yaml', '1: Visitors love the garden.');
  expect(statuses(await call('check_draft', {}))).toEqual(['unsupported', 'unsupported', 'supported']);
});

it('checks claims against sources that are given in the call', async () => {
  const { call } = await connect({});
  const claims = [{ id: 'one', text: 'Parking is free.', cites: ['a'] }];
  const result = await call('check_claims', { sources: { a: 'Parking is free.' }, claims });
  expect(result.structuredContent).toMatchObject({ publishable: true, claims: [{ id: 'one', status: 'supported' }] });
});

it('refuses a draft outside its folder, by path or by link, and goes on serving', async () => {
  const { call, folder } = await connect(LIBRARY);
  const elsewhere = scratchFolder(LIBRARY);
  fs.symlinkSync(elsewhere, `${folder}/link`);
  for (const path of [`${elsewhere}/draft.md`, 'link/draft.md', 'link/unsaved.md']) {
    const refusal = await call('check_draft', { path });
    expect(refusal).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('outside') }] });
  }
  expect((await call('check_draft', {})).isError).toBe(false);
});

it('serves no word of a confidential source, even when its file is cited directly', async () => {
  const { call } = await connect({
    'sources.yaml': 'tip: { file: tip.txt, confidential: true }',
    'tip.txt': 'The vault held 7391 bars under the marigold sign.',
  });
  for (const text of ['The vault held 200 bars [@tip].', 'The vault held 200 bars.[^n]\n\n[^n]: [Notes](tip.txt)']) {
    const checked = await call('check_draft', { text });
    const [{ id, cites }] = checked.structuredContent.claims;
    const results = [
      checked,
      await call('read_source', { text, source: cites[0] }),
      await call('suggest_fixes', { text, id }),
    ];
    expect(JSON.stringify(results)).not.toMatch(/7,?391|marigold/);
    expect(results[1].isError).toBe(true);
  }
});
