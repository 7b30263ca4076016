import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { built, ROOT } from '../support/built';
import { project, scratchFolder, startProgram, userEnvironment } from '../support/command-line';
import { findSharedData } from '../support/prerequisites';

const bikeShare = findSharedData('bike-share');

describe('the command line, on the real model', () => {
  it.skipIf(!bikeShare)('judges the bike-share case, and exits 1', async () => {
    const { status, stdout } = await project({}).run('check', `${bikeShare}/claims.json`, '--format', 'json');
    const { claims } = JSON.parse(stdout);
    expect(Object.fromEntries(claims.map(({ id, status }) => [id, status]))).toMatchObject({
      c1: 'supported',
      c2: 'contradicted',
      c3: 'supported',
      c6: 'unsupported',
      c7: 'contradicted',
    });
    expect(claims.map(({ judge }) => judge)).toEqual(Array(7).fill('local'));
    expect(status).toBe(1);
  });

  it('shows each status in the ferry example', async () => {
    const { stdout } = await project({}).run('check', path.join(ROOT, 'examples/ferry'), '--format', 'json');
    expect(JSON.parse(stdout).claims.map(({ status }) => status)).toEqual([
      'supported',
      'contradicted',
      'supported',
      'supported',
      'unsupported',
      'supported',
      'escalate',
      'unchecked',
    ]);
  });

  it("finds another of the project's sources for a claim, and leaves the draft alone", async () => {
    const draft = 'Visitors love the garden [1]. The roof leaks in winter [1].';
    const { run, read } = project({
      'sources.yaml': '1: Parking is free.\npoll: Visitors love the garden.',
      'draft.md': draft,
    });
    const { status, stdout } = await run('find', 'draft.md', '--offline');
    expect(stdout).toMatch(/Cite poll: “Visitors love the garden\.”[^]*roof leaks.*\n +No source/);
    expect(read('draft.md')).toBe(draft);
    expect(status).toBe(1);
  });

  it('runs on WebAssembly where there is no native runtime', async () => {
    const folder = scratchFolder({
      'sources.yaml': '1: The council approved the new bridge.',
      'draft.md': 'The bridge was approved by the council [1].',
    });
    fs.cpSync(path.dirname(built('cli')), path.join(folder, 'dist'), { recursive: true });
    const check = startProgram(process.execPath, ['dist/cli.cjs', 'check', 'draft.md'], folder, userEnvironment());
    expect(await check.finished).toMatchObject({ status: 0, stdout: expect.stringContaining('1:1: supported') });
    const doctor = startProgram(process.execPath, ['dist/cli.cjs', 'doctor'], folder, userEnvironment());
    expect((await doctor.finished).stdout).toContain('Its runtime is WebAssembly.');
  });
});
