import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { GREEN, openDesk, RED, REPORT, SOURCES, UNSUPPORTED } from './desk';

const NONE = { supported: 0, contradicted: 0, unsupported: 0, escalate: 0, unchecked: 0 };

describe('a client with no capabilities', () => {
  it('is sent a diagnostic for each claim that is not backed, then the status', async () => {
    const desk = await openDesk(`# ⛴️ News\r\n\r\n🎉 ${GREEN} ${RED}\r\n\r\n${UNSUPPORTED}\r\n`);
    expect(await desk.checked('draft.md')).toEqual({
      uri: desk.uri('draft.md'),
      version: 1,
      publishable: false,
      pending: 0,
      counts: { ...NONE, supported: 1, contradicted: 1, unsupported: 1 },
    });
    const [red, unsupported] = desk.diagnostics('draft.md');
    expect(desk.squiggles('draft.md').slice(0, 2)).toEqual([`contradicted: ${RED}`, `unsupported: ${UNSUPPORTED}`]);
    expect(red).toMatchObject({ source: 'citeproof', severity: 1, message: expect.stringMatching(/14 minutes.*40/) });
    expect(unsupported).toMatchObject({ severity: 2, message: expect.stringMatching(/no supporting passage found/i) });
    expect(await desk.stop()).toBe(0);
  });

  it('is given links to the passage and to the manual', async () => {
    const desk = await openDesk(RED);
    await desk.checked('draft.md');
    const [red] = desk.diagnostics('draft.md');
    expect(red!.relatedInformation![0]).toEqual({
      location: {
        uri: desk.uri('report.txt'),
        range: { start: { line: 2, character: 0 }, end: { line: 2, character: 37 } },
      },
      message: '[1] Harbour report, 2026-01-20, line 3: “The average crossing took 14 minutes.”',
    });
    const manual = new URL(red!.codeDescription!.href);
    expect(manual.hash).toBe('#contradicted');
    expect(fs.readFileSync(fileURLToPath(manual), 'utf8')).toMatch(/^#+ `?contradicted/m);
  });

  it('never hears that a draft is publishable while a claim is pending', async () => {
    const desk = await openDesk(GREEN, {
      judge: { delayMs: 200 },
      files: { 'draft.md': 'The harbour had a busy year [1].' },
    });
    expect((await desk.checked('draft.md')).publishable).toBe(true);
    expect(desk.statuses[0]).toMatchObject({ pending: 1, publishable: false });
  });

  it('hears nothing of a README', async () => {
    const desk = await openDesk(undefined);
    fs.rmSync(path.join(desk.folder, 'sources.yaml'));
    desk.open(
      'README.md',
      'Version 2.1 costs $40. See [a](https://a.example), [b](https://b.example), [c](https://c.example).',
    );
    expect((await desk.checked('README.md')).counts).toEqual(NONE);
    await desk.request('textDocument/hover', desk.at('README.md', 'costs'));
    expect([desk.diagnostics('README.md'), desk.messages, desk.judge.requests]).toEqual([[], [], []]);
  });

  it.each(['paper.qmd', 'paper.Rmd', 'page.mdx', 'untitled:Untitled-1'])('has %s checked', async (name) => {
    const desk = await openDesk(undefined);
    desk.open(name, RED, name.startsWith('untitled') ? 'markdown' : 'plaintext');
    expect((await desk.checked(name)).counts.contradicted).toBe(1);
  });

  it('has a draft past the size limit refused, and checked again once it fits', async () => {
    const desk = await openDesk(undefined);
    const padding = 'word '.repeat(6_000_000);
    desk.open('draft.md', `${GREEN}\n\n${padding}`);
    expect((await desk.checked('draft.md')).publishable).toBe(false);
    expect(desk.diagnostics('draft.md')).toMatchObject([{ severity: 1, message: expect.stringMatching(/MB/) }]);
    desk.replace('draft.md', padding, '');
    expect((await desk.checked('draft.md')).publishable).toBe(true);
  });

  it('has the diagnostics of a closed draft cleared', async () => {
    const desk = await openDesk(RED);
    await desk.checked('draft.md');
    desk.close('draft.md');
    await expect.poll(() => desk.diagnostics('draft.md')).toEqual([]);
  });
});

describe('files that change, with no watcher in the editor', () => {
  it('rechecks the claims of a source that changed, went, and came back', async () => {
    const desk = await openDesk(RED);
    await desk.checked('draft.md');
    desk.write('report.txt', REPORT.replace('14', '40'));
    await desk.checked('draft.md', ({ publishable }) => publishable);
    fs.rmSync(path.join(desk.folder, 'report.txt'));
    await desk.checked('draft.md', ({ counts }) => counts.unchecked === 1);
    expect(desk.diagnostics('draft.md')[0]!.message).toContain('report.txt');
    desk.write('report.txt', REPORT);
    await desk.checked('draft.md', ({ counts }) => counts.contradicted === 1);
  });

  it('notices a sources file that did not exist', async () => {
    const desk = await openDesk(undefined);
    fs.rmSync(path.join(desk.folder, 'sources.yaml'));
    desk.open('draft.md', GREEN);
    expect((await desk.checked('draft.md')).counts.unchecked).toBe(1);
    desk.write('sources.json', JSON.stringify({ 1: REPORT }));
    await desk.checked('draft.md', ({ publishable }) => publishable);
  });

  it('marks the place in a broken sources file once for all drafts, and recovers', async () => {
    const desk = await openDesk(GREEN, {
      files: { 'sources.yaml': `${SOURCES}  bad: [unclosed\n`, 'other.md': GREEN },
    });
    desk.open('other.md');
    await desk.checked('other.md');
    expect((await desk.checked('draft.md')).counts.unchecked).toBe(1);
    expect(desk.diagnostics('sources.yaml')).toMatchObject([{ severity: 1, source: 'citeproof' }]);
    expect(desk.diagnostics('sources.yaml')[0]!.range.start.line).toBeGreaterThanOrEqual(7);
    desk.write('sources.yaml', SOURCES);
    for (const name of ['draft.md', 'other.md']) await desk.checked(name, ({ publishable }) => publishable);
    expect(desk.diagnostics('sources.yaml').filter(({ severity }) => severity === 1)).toEqual([]);
  });

  it('takes an open sources file as the editor has it, and as the disk has it once it closes', async () => {
    const desk = await openDesk('The committee approved a third berth [@minutes].');
    expect((await desk.checked('draft.md')).publishable).toBe(false);
    desk.open('sources.yaml');
    desk.replace('sources.yaml', 'second', 'third');
    await desk.checked('draft.md', ({ publishable }) => publishable);
    desk.close('sources.yaml');
    await desk.checked('draft.md', ({ publishable }) => !publishable);
  });

  it('checks an included file by the bibliography of the draft that includes it', async () => {
    const files = {
      'paper.qmd': '---\nsources: own.yaml\n---\n\n{{< include _part.qmd >}}\n',
      'own.yaml': 'tide: The spring tide rose 4 metres.\n',
      '_part.qmd': 'The spring tide rose 9 metres [@tide].\n',
    };
    const desk = await openDesk(undefined, { files });
    desk.open('paper.qmd');
    await desk.checked('paper.qmd');
    desk.open('_part.qmd');
    await desk.checked('_part.qmd');
    expect(desk.diagnostics('_part.qmd').map(({ code }) => code)).toEqual(['contradicted']);
    await desk.quickFix('_part.qmd', '9 metres', /^Correct/);
    await desk.checked('paper.qmd', ({ publishable }) => publishable);
    expect((await desk.checked('_part.qmd')).publishable).toBe(true);
  });
});
