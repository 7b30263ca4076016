import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const WORKERS = ['judge-worker', 'extract-worker'];
const STARTED_BY: Record<string, string[]> = { cli: WORKERS, server: WORKERS };
const checked = new Set<string>();

/** The path of `dist/<name>.cjs`. It and the workers that it starts are built first, if they are older than the code. */
export function built(name: 'cli' | 'server' | 'extension' | 'judge-worker' | 'extract-worker') {
  if (!checked.has(name)) {
    const changed = lastChange();
    const stale = [name, ...(STARTED_BY[name] ?? [])].filter((bundle) => modified(bundlePath(bundle)) < changed);
    if (stale.length > 0) execFileSync(process.execPath, ['.ci/build.mjs', ...stale], { cwd: ROOT, stdio: 'pipe' });
    checked.add(name);
  }
  return bundlePath(name);
}

function bundlePath(name: string) {
  return path.join(ROOT, 'dist', `${name}.cjs`);
}

function lastChange() {
  const code = ['server', 'client', '.ci']
    .map((folder) => path.join(ROOT, folder))
    .filter((folder) => fs.existsSync(folder))
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, String(name))));
  return Math.max(...[...code, path.join(ROOT, 'package.json')].map(modified));
}

function modified(file: string) {
  return fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
