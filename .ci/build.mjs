// Bundles the product into dist/, which then needs no node_modules.
// usage: node .ci/build.mjs [bundle…]
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT, copyIfChanged, writeAtomically } from './files.mjs';
import { thirdPartyNotices } from './notices.mjs';
import { HOST_TARGET, nativeRuntimeFiles, wasmRuntimeFiles } from './runtimes.mjs';

const BUNDLES = {
  cli: 'server/src/cli/main.ts',
  server: 'server/src/lsp/main.ts',
  'judge-worker': 'server/src/judges/local/worker.ts',
  'extract-worker': 'server/src/sources/extract/worker.ts',
  extension: 'client/extension.ts',
  panel: 'client/panel/page.ts',
};

// Node parses a whole script before it runs any of it. Most runs need none of these, so each has a file of its own.
const LAZY_LIBRARIES = /^(openai|@anthropic-ai\/sdk|undici|unicode2latex|compromise\/\w+)$/;

const OPTIONS = {
  absWorkingDir: ROOT,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['vscode', '*.node'],
  alias: {
    // Its CommonJS build hides its imports from bundlers.
    'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
    // Its Node build prints every token on standard output if LOG_TOKENS is set, and is slower for asking.
    yaml: './node_modules/yaml/browser/index.js',
  },
  define: { 'import.meta.url': 'IMPORT_META_URL' },
  banner: { js: '"use strict";const IMPORT_META_URL=require("node:url").pathToFileURL(__filename).href;' },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: 'none',
  logLevel: 'warning',
  metafile: true,
  write: false,
};

const FOR_BROWSER = { panel: { platform: 'browser', format: 'iife', target: 'es2022', outExtension: {}, banner: {} } };

const libraries = new Map();
const chosen = process.argv.slice(2);
const outcomes = await Promise.allSettled((chosen.length > 0 ? chosen : Object.keys(BUNDLES)).map(bundle));
for (const { from, to } of [...characterMaps(), ...wasmRuntimeFiles(), ...nativeRuntimeFiles(HOST_TARGET)]) {
  copyIfChanged(from, path.join(ROOT, to));
}
writeAtomically(path.join(ROOT, 'dist/build-id'), buildId());

const errors = outcomes.filter(({ status }) => status === 'rejected').map(({ reason }) => reason);
// esbuild has printed its own errors.
for (const error of errors) if (!error.errors) console.error(error.message);
if (errors.length > 0) {
  process.exitCode = 1;
} else if (chosen.length === 0) {
  const notices = thirdPartyNotices(outcomes.flatMap(({ value }) => value));
  writeAtomically(path.join(ROOT, 'dist/THIRD-PARTY-NOTICES.txt'), notices);
}

/** Gives the files that went into it. */
async function bundle(name) {
  const entry = BUNDLES[name];
  if (!entry) throw new Error(`No bundle is called ${name}. Choose from ${Object.keys(BUNDLES).join(', ')}.`);
  const needed = new Set();
  const inputs = await emit(name, entry, [keepLibrariesApart(needed)]);
  for (const library of needed) if (!libraries.has(library)) libraries.set(library, emit(fileOf(library), library, []));
  return [inputs, await Promise.all([...needed].map((library) => libraries.get(library)))].flat(2);
}

function keepLibrariesApart(needed) {
  function setup({ onResolve, onLoad }) {
    onResolve({ filter: LAZY_LIBRARIES }, ({ path: library }) => ({ path: library, namespace: 'lazy' }));
    onResolve({ filter: /./, namespace: 'lazy' }, ({ path: file }) => ({ path: file, external: true }));
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path: library }) => {
      needed.add(library);
      return { contents: `module.exports = require('./${fileOf(library)}.cjs');` };
    });
  }
  return { name: 'lazy-libraries', setup };
}

function fileOf(library) {
  return `lib/${library.replace('@', '').replace('/', '-')}`;
}

async function emit(name, entry, plugins) {
  const options = { ...OPTIONS, ...FOR_BROWSER[name], entryPoints: { [name]: entry }, plugins };
  const { outputFiles, metafile } = await build(options);
  for (const file of outputFiles) writeAtomically(file.path, file.contents, file.text.startsWith('#!') ? 0o755 : 0o644);
  return Object.keys(metafile.inputs);
}

/** PDF.js needs these for Chinese, Japanese and Korean text whose fonts are not embedded. */
function characterMaps() {
  const folder = path.join(ROOT, 'node_modules/pdfjs-dist/cmaps');
  return fs.readdirSync(folder).map((name) => ({ from: path.join(folder, name), to: path.join('dist/cmaps', name) }));
}

/** It is part of every cache key, so that no verdict outlives the code that gave it. */
function buildId() {
  const code = fs.readdirSync(path.join(ROOT, 'server/src'), { recursive: true, withFileTypes: true });
  const files = code.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
  const hash = createHash('sha256');
  for (const file of [...files.sort(), path.join(ROOT, 'package-lock.json')]) hash.update(fs.readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}
