import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './files.mjs';

const INTRODUCTION = `Citeproof's bundles hold code from the packages below, each under its own licence.

The onnxruntime packages, and the files in bin/ and dist/ort-*, are ONNX Runtime: Copyright (c) Microsoft Corporation,
MIT licence. The notices for the libraries that it is built from are at
https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt. On Windows it comes with Microsoft's DirectML
and DirectX Shader Compiler libraries, as onnxruntime-node ships them.

unpdf holds a build of PDF.js: Copyright Mozilla Foundation, Apache License 2.0. The character maps in dist/cmaps
are Adobe's, under the licence in that folder.

No model is part of the package. docs/models.md names those that are downloaded, with their licences.`;

/** The licence of each package that one of these files belongs to. The paths are relative to the checkout. */
export function thirdPartyNotices(bundledFiles) {
  const folders = new Set(bundledFiles.map((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0]));
  folders.delete(undefined);
  const notices = new Set([...folders].map((folder) => noticeOf(path.join(ROOT, folder))));
  return `${[INTRODUCTION, ...[...notices].sort((a, b) => a.localeCompare(b, 'en'))].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => fs.readFileSync(path.join(folder, entry.name), 'utf8').trim());
  if (texts.length === 0 && !license) throw new Error(`${name} is bundled, but states no licence.`);
  const credit = author ? `By ${author.name ?? author}. ` : '';
  const body = texts.length > 0 ? texts : [`${credit}The package names its licence, and holds no copy of it.`];
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...body].join('\n\n');
}
