import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT } from './built';

/** Where `.ci/run` installs the programs that Debian lacks, each in a folder of its own name. */
const CI_TOOLS = path.join(os.homedir(), '.cache/citeproof-ci');

/**
 * The path of a program that some tests need, for `describe.skipIf(!path)`. `CHROMIUM`, `CODE_SERVER` and the like
 * override the search. Its absence is reported, and under `.ci/run` it is an error.
 */
export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), path.join(CI_TOOLS, name, 'bin')];
  const named = process.env[name.toUpperCase().replaceAll('-', '_')];
  const found = [named, ...folders.map((folder) => path.join(folder, name))].find(
    (file) => file && fs.statSync(file, { throwIfNoEntry: false })?.isFile(),
  );
  if (found) return found;
  if (process.env.CITEPROOF_SKIP_NO_TEST) throw new Error(`${name} is not installed. Install it in .ci/run.`);
  process.stderr.write(`Skipping the tests that need ${name}, which is not installed.\n`);
  return undefined;
}

/** The path of public data that is kept beside the repository, for `describe.skipIf(!path)`. Its absence is reported. */
export function findSharedData(name: string): string | undefined {
  const file = path.join(ROOT, '../shared', name);
  if (fs.existsSync(file)) return file;
  process.stderr.write(`Skipping the tests that need ../shared/${name}, which is not there.\n`);
  return undefined;
}
