import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { judgedProject, LIBRARY, project } from '../support/command-line';
import { serve } from '../support/loopback';

const STACK_FRAME = /^\s*(\| )?at .*:\d+:\d+/m;
const GOOD = { ...LIBRARY, 'draft.md': 'The library opens on Sundays [1].\n' };

describe('citeproof check', () => {
  it('prints the place, the sentence, the reason and the quote, without colour, and exits 1', async () => {
    const { status, stdout } = await (await judgedProject(LIBRARY)).judged('check', 'draft.md');
    expect(stdout).toMatch(
      /draft\.md:3:35: contradicted .*\n +claim +The reading room has 30 seats\. \[1\]\n +reason .*80.*30.*\n +quote +“.*80 seats\.” \[1\] Library report, 2026-01-09/,
    );
    expect(stdout).toContain('draft.md:5:1: unsupported');
    expect(stdout).toContain('Not publishable');
    expect(stdout).not.toContain('\u001b');
    expect(status).toBe(1);
  });

  it('leaves out the supported claims with --quiet, and exits 0 with --exit-zero', async () => {
    const { status, stdout } = await (await judgedProject(LIBRARY)).judged('check', '.', '--quiet', '--exit-zero');
    expect(stdout).not.toContain(': supported');
    expect(stdout).toContain(': contradicted');
    expect(status).toBe(0);
  });

  it('exits 0 on a publishable draft, and says what that means', async () => {
    const { status, stdout } = await (await judgedProject(GOOD)).judged('check', 'draft.md');
    expect(stdout).toMatch(/Publishable[^]*does not make a claim true/);
    expect(status).toBe(0);
  });

  it('exits 0 on a draft with no cited claims, and downloads nothing', async () => {
    const { run } = await judgedProject({ 'README.md': '# Hello\n\nNothing is cited here.\n' });
    expect(await run('check', 'README.md')).toEqual({ status: 0, stdout: 'No cited claims.\n', stderr: '' });
  });

  it('keeps the JSON contract', async () => {
    const source = 'The library opens on Sundays. The reading room has 80 seats.';
    const draft = '# T\r\n\r\n😀 Yes. The reading room has 30 seats [1]. It is new [9].\r\n';
    const { json } = await judgedProject({ 'a/sources.json': JSON.stringify({ 1: source }), 'a/draft.md': draft });
    const report = await json('a/draft.md');
    expect(report.publishable).toBe(false);
    expect(report.claims).toMatchObject([
      {
        id: expect.stringMatching(/^[0-9a-f]{8}/),
        file: 'a/draft.md',
        cites: ['1'],
        text: 'The reading room has 30 seats.',
        range: { start: { line: 2, character: 8 }, end: { line: 2, character: 42 } },
        status: 'contradicted',
        supported: expect.any(Number),
        contradicted: expect.any(Number),
        judge: 'systemone',
      },
      { status: 'unchecked', supported: null, contradicted: null, evidence: [] },
    ]);
    const [{ start, end, quote }] = report.claims[0].evidence;
    expect(source.slice(start, end)).toBe(quote);
    expect(report.findings).toContainEqual(
      expect.objectContaining({ code: 'unknown-source', severity: 'warning', blocking: false, file: 'a/draft.md' }),
    );
  });

  it("prints only JSON when the user's shell has a variable that the YAML library takes for a debug switch", async () => {
    const files = { ...LIBRARY, 'draft.md': 'It is new [9].\n' };
    const { run } = project(files, { LOG_TOKENS: '1', LOG_STREAM: '1' });
    const { stdout } = await run('check', 'draft.md', '--format', 'json');
    expect(JSON.parse(stdout).claims).toMatchObject([{ status: 'unchecked' }]);
  });

  it('checks a draft once, however often it is named', async () => {
    const report = await (await judgedProject(GOOD)).json('.', 'draft.md', './draft.md');
    expect(report.claims).toHaveLength(1);
  });

  it('takes the sources from --sources', async () => {
    const { json } = await judgedProject({ ...GOOD, 'other.json': '{"1": "Parking is free."}' });
    expect((await json('draft.md', '--sources', 'other.json')).claims[0].status).toBe('unsupported');
  });

  it('asks the judge once, unless --no-cache is given', async () => {
    const { judged, inputs } = await judgedProject(GOOD);
    await judged('check', '.', '--no-cache');
    await judged('check', '.');
    await judged('check', '.');
    expect(inputs).toHaveLength(2);
    await judged('check', '.', '--no-cache');
    expect(inputs).toHaveLength(3);
  });

  it('reads a source outside the project only from an allowed folder', async () => {
    const { json } = await judgedProject({
      'story/draft.md': GOOD['draft.md'],
      'story/sources.yaml': '1: { file: ../shelf/report.txt }',
      'shelf/report.txt': 'The library opens on Sundays.',
    });
    expect((await json('story')).claims[0].status).toBe('unchecked');
    expect((await json('story', '--allow-folder', 'shelf')).claims[0].status).toBe('supported');
  });

  it('writes the report to --output, but never over a file that it reads', async () => {
    const { judged, read } = await judgedProject(GOOD);
    expect(await judged('check', '.', '-f', 'json', '-o', 'out/report.json')).toMatchObject({ status: 0, stdout: '' });
    expect(JSON.parse(read('out/report.json')).publishable).toBe(true);
    for (const input of ['draft.md', 'sources.yaml']) {
      expect((await judged('check', '.', '-o', input)).status).toBe(2);
      expect(read(input)).toBe(GOOD[input]);
    }
  });

  it('spells out the control characters of a draft, a source and a file name', async () => {
    const { judged } = await judgedProject({
      'sources.json': JSON.stringify({
        1: { title: '\u001b]0;title\u0007', text: 'The bell \u009b2J rings at noon.' },
      }),
      'dr\u001b[31maft.md': 'The bell \u001b[2J rings \u202eat noon [1].\n',
    });
    for (const format of ['text', 'json', 'sarif', 'github']) {
      const { stdout, stderr } = await judged('check', '.', '--format', format);
      expect(stdout).toContain('\\u001b');
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    }
  });
});

describe('when the check cannot run', () => {
  it.each([
    [['check', 'absent.md'], 'absent.md'],
    [['check', 'empty'], 'no Markdown draft in empty'],
    [['check', 'draft.md', '--sources', 'absent.yaml'], 'absent.yaml'],
    [['check', 'sources.yaml'], 'is not a draft'],
    [['check'], 'missing required argument'],
    [['chek', 'draft.md'], 'Did you mean check'],
    [['check', 'draft.md', '--format', 'pdf'], 'text, json, html, sarif, github'],
    [['check', 'draft.md', '--judge', 'chat', '--judge-url', 'nowhere'], '--judge-url'],
    [['check', 'draft.md', '--samples', '0'], '--samples'],
    [['check', 'draft.md', '--budget', 'lots'], '--budget'],
    [['check', 'draft.md', '--replay-mode', 'only'], 'without --replay'],
    [['check', 'draft.md', '--judge', 'claude'], 'ANTHROPIC_API_KEY'],
    [[], 'Usage: citeproof'],
  ])('%j exits 2 and says %j', async (args, message) => {
    const { runHere } = await judgedProject({ ...GOOD, 'empty/notes.txt': '' });
    const { status, stdout, stderr } = await runHere(...args);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(STACK_FRAME);
    expect(stdout).not.toMatch(/^Publishable|No cited claims/m);
    expect(status).toBe(2);
  });

  it('names the place in a broken sources file, once, whatever --exit-zero says', async () => {
    const files = { 'a.md': GOOD['draft.md'], 'b.md': GOOD['draft.md'], 'sources.json': '{\n"1": "Open.",\n"2": }' };
    const { judged } = await judgedProject(files);
    const { status, stdout, stderr } = await judged('check', '.', '--format', 'json', '--exit-zero');
    const { publishable, claims, findings } = JSON.parse(stdout);
    expect(publishable).toBe(false);
    expect(claims.map((claim) => claim.status)).toEqual(['unchecked', 'unchecked']);
    expect(findings.filter(({ file }) => file === 'sources.json')).toMatchObject([{ range: { start: { line: 2 } } }]);
    expect(stderr.match(/^citeproof: .*sources\.json/gm)).toHaveLength(1);
    expect(status).toBe(2);
  });

  it('still checks the other drafts when one is too large', async () => {
    const { judged } = await judgedProject({ ...GOOD, 'huge.md': Buffer.alloc(30_000_000, 'word [1]. ') });
    const { status, stdout, stderr } = await judged('check', '.');
    expect(stdout).toMatch(/draft\.md:1:1: supported[^]*Not publishable/);
    expect(stderr).toContain('huge.md');
    expect(status).toBe(2);
  });

  it('tries the download once, and says why it failed', async () => {
    const claim = 'Visitors love the garden [1].\n';
    const { run } = await judgedProject({ ...LIBRARY, 'draft.md': claim, 'second.md': claim });
    const { status, stdout, stderr } = await run('check', '.');
    expect(stderr.match(/Downloading .*MB/g)).toHaveLength(1);
    expect(stderr).toContain('404');
    expect(stderr).not.toMatch(STACK_FRAME);
    expect(stdout).toContain('draft.md: unchecked (1 of 1');
    expect(status).toBe(2);
  });
});

describe('as a process', () => {
  it('prints its version and its help on standard output', async () => {
    const { run } = project({});
    expect(await run('--version')).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
    expect(await run('check', '--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--sources') });
  });

  it('writes no colour into a pipe, on a build server too', async () => {
    const { run } = project({ 'README.md': 'Nothing is cited here.\n' }, { CI: 'true', NO_COLOR: '' });
    expect((await run('check', 'README.md')).stdout).toBe('No cited claims.\n');
  });

  it('keeps its exit status, and stays silent, when the reader goes away', async () => {
    const { start } = project({ ...LIBRARY, 'draft.md': 'It is new [9].\n' });
    const { child, finished } = start('check', '.');
    child.stdout.destroy();
    expect(await finished).toMatchObject({ status: 1, stderr: '' });
  });

  it('stops on Ctrl-C with status 130 and no verdict', async () => {
    const silentJudge = await serve(() => {});
    const { start } = await judgedProject(GOOD);
    const { child, finished } = start('check', '.', '--judge', 'systemone', '--judge-url', `${silentJudge.url}/v1`);
    await expect.poll(() => silentJudge.requests.length).toBe(1);
    child.kill('SIGINT');
    expect(await finished).toMatchObject({ status: 130, stdout: '', stderr: expect.stringContaining('Stopped.') });
  });

  it('checks again with --watch when a source, a draft or the folder changes', async () => {
    const { start, judgeFlags, write, folder } = await judgedProject(GOOD);
    const { output } = start('check', '.', '--watch', ...judgeFlags);
    const sees = async (expected: RegExp) => {
      await expect.poll(() => output.stdout).toMatch(expected);
      output.stdout = '';
    };
    await sees(/draft\.md:1:1: supported/);
    write('sources.yaml', '1: Parking is free.');
    await sees(/draft\.md:1:1: unsupported/);
    write('draft.md', 'Parking is free [1].');
    await sees(/draft\.md:1:1: supported/);
    fs.mkdirSync(path.join(folder, 'later'));
    write('later/new.md', 'Tea is free [1].');
    await sees(/later\/new\.md:1:1: unsupported/);
  });
});
