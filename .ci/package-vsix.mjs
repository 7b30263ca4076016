// Builds one .vsix for each target, and prints its path.
// usage: node .ci/package-vsix.mjs [--out FOLDER] [all | universal | linux-x64 | darwin-arm64 | …]
// With no target it builds for this machine.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from './files.mjs';
import { HOST_TARGET, nativeRuntimeFiles, wasmRuntimeFiles } from './runtimes.mjs';

const NATIVE_TARGETS = ['linux-x64', 'linux-arm64', 'darwin-arm64', 'win32-x64', 'win32-arm64'];
const TARGETS = [...NATIVE_TARGETS, 'darwin-x64', 'linux-armhf', 'alpine-x64', 'alpine-arm64', 'universal'];
const CONTENTS = ['README.md', 'LICENSE', 'dist', 'docs', 'examples', 'media', 'syntaxes', 'server/schemas'];

const { values, positionals } = parseArgs({
  options: { out: { type: 'string', default: '.' } },
  allowPositionals: true,
});
const ownTarget = TARGETS.includes(HOST_TARGET) ? HOST_TARGET : 'universal';
const targets = positionals.includes('all') ? TARGETS : positionals.length > 0 ? positionals : [ownTarget];
const unknown = targets.find((target) => !TARGETS.includes(target));
if (unknown) {
  console.error(`No target is called ${unknown}. Choose from all, ${TARGETS.join(', ')}.`);
  process.exit(2);
}

runNode([path.join(ROOT, '.ci/build.mjs')], ROOT);
fs.mkdirSync(values.out, { recursive: true });
for (const target of targets) console.log(packageFor(target, path.resolve(values.out)));

function packageFor(target, outFolder) {
  const stage = fs.mkdtempSync(path.join(os.tmpdir(), 'citeproof-vsix-'));
  try {
    const { name, version } = stageExtension(stage, target);
    const vsix = path.join(outFolder, `${name}-${version}-${target}.vsix`);
    const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links', '--out', vsix];
    if (target !== 'universal') flags.push('--target', target);
    runNode([path.join(ROOT, 'node_modules/@vscode/vsce/vsce'), 'package', ...flags], stage);
    return vsix;
  } finally {
    fs.rmSync(stage, { recursive: true, force: true });
  }
}

/** The wasm runtime goes into every target, because a native library can fail to load on an old system. */
function stageExtension(stage, target) {
  for (const entry of [...CONTENTS, '.vscodeignore'].filter((name) => fs.existsSync(path.join(ROOT, name)))) {
    fs.cpSync(path.join(ROOT, entry), path.join(stage, entry), { recursive: true });
  }
  for (const { from, to } of [...wasmRuntimeFiles(), ...nativeRuntimeFiles(target)]) {
    fs.cpSync(from, path.join(stage, to));
  }
  const manifest = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  // vsce refuses `files` beside a .vscodeignore, and the rest is of use only in a checkout.
  for (const field of ['files', 'scripts', 'devDependencies']) delete manifest[field];
  fs.writeFileSync(path.join(stage, 'package.json'), JSON.stringify(manifest, null, 2));
  return manifest;
}

function runNode(args, cwd) {
  try {
    execFileSync(process.execPath, args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
  } catch (error) {
    process.exitCode = 1;
    throw new Error(`${path.basename(args[0])} failed.`, { cause: error });
  }
}
