// Bundles the product into dist/, which then needs no node_modules.
// usage: node .ci/build.mjs [bundle…]
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT, copyIfChanged, writeAtomically } from './files.mjs';
import { HOST_TARGET, nativeRuntimeFiles, wasmRuntimeFiles } from './runtimes.mjs';

const FOR_NODE = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  outExtension: { '.js': '.cjs' },
  external: ['vscode', '*.node'],
  // The CommonJS build of jsonc-parser hides its imports from bundlers.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  define: { 'import.meta.url': 'IMPORT_META_URL' },
  banner: { js: '"use strict";const IMPORT_META_URL=require("node:url").pathToFileURL(__filename).href;' },
};

const BUNDLES = {
  cli: 'server/src/cli/main.ts',
  server: 'server/src/lsp/main.ts',
  'judge-worker': 'server/src/judges/local/worker.ts',
  'extract-worker': 'server/src/sources/extract/worker.ts',
  extension: 'client/extension.ts',
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BUNDLES);
const outcomes = await Promise.allSettled(names.map(bundle));
for (const { from, to } of [...wasmRuntimeFiles(), ...nativeRuntimeFiles(HOST_TARGET)]) {
  copyIfChanged(from, path.join(ROOT, to));
}
for (const { reason } of outcomes.filter(({ status }) => status === 'rejected')) {
  // esbuild has printed its own errors.
  if (!reason.errors) console.error(reason.message);
  process.exitCode = 1;
}

async function bundle(name) {
  if (!(name in BUNDLES))
    throw new Error(`No bundle is called ${name}. Choose from ${Object.keys(BUNDLES).join(', ')}.`);
  const entry = BUNDLES[name];
  if (!fs.existsSync(path.join(ROOT, entry))) return console.error(`Skipped ${name}: there is no ${entry}.`);
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: { [name]: entry },
    outdir: 'dist',
    bundle: true,
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    legalComments: 'none',
    logLevel: 'warning',
    write: false,
    ...FOR_NODE,
  });
  for (const file of outputFiles) writeAtomically(file.path, file.contents, file.text.startsWith('#!') ? 0o755 : 0o644);
}
