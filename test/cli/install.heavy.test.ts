import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../support/built';
import { scratchFolder, startProgram, userEnvironment } from '../support/command-line';
import { findProgram } from '../support/prerequisites';

const NPM_FLAGS = ['--no-audit', '--no-fund', '--prefer-offline'];
const canClone = findProgram('git') && fs.existsSync(path.join(ROOT, '.git'));

async function npm(cwd: string, ...args: string[]) {
  // The checkout's own npm settings must not reach the project that installs it.
  const env = Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(onnx|local|allow)|package|lifecycle)/.test(name),
  );
  const { status, stderr } = await startProgram('npm', [...args, ...NPM_FLAGS], cwd, Object.fromEntries(env)).finished;
  expect(status, stderr).toBe(0);
}

async function expectToWork(command: string) {
  const folder = scratchFolder({
    'sources.yaml': '1: The council approved the new bridge.',
    'draft.md': 'The bridge was approved by the council [1]. Cyclists prefer the old tunnel [1].',
  });
  const run = (...args: string[]) => startProgram(command, args, folder, userEnvironment()).finished;
  const { status, stdout, stderr } = await run('check', 'draft.md', '--format', 'json');
  expect(status, stderr).toBe(1);
  expect(JSON.parse(stdout).claims).toMatchObject([
    { status: 'supported', judge: 'local', supported: expect.any(Number) },
    { status: 'unsupported' },
  ]);
  expect((await run('doctor')).stdout).toMatch(/Runtime.*native/i);
}

describe('installed outside the checkout', () => {
  it('runs from the tarball of npm pack, with no other package', async () => {
    const prefix = scratchFolder();
    await npm(ROOT, 'pack', '--pack-destination', prefix);
    const [tarball] = fs.readdirSync(prefix);
    await npm(prefix, 'install', '--global', '--offline', '--prefix', prefix, `./${tarball}`);
    const notices = fs.readFileSync(`${prefix}/lib/node_modules/citeproof/dist/THIRD-PARTY-NOTICES.txt`, 'utf8');
    expect(notices).toMatch(/^zod \d/m);
    await expectToWork(`${prefix}/bin/citeproof`);
  });

  it.skipIf(!canClone)('runs from a git URL', async () => {
    const folder = scratchFolder({ 'package.json': '{ "private": true }' });
    await npm(folder, 'install', `git+${pathToFileURL(ROOT).href}`);
    await expectToWork(`${folder}/node_modules/.bin/citeproof`);
  });
});
