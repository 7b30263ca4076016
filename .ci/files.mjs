import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** A test or an editor may be starting the old file while a build writes the new one. */
export function writeAtomically(file, content, mode) {
  const temporary = `${file}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(temporary, content, { mode });
  fs.renameSync(temporary, file);
}

export function copyIfChanged(from, to) {
  const original = fs.statSync(from);
  const copy = fs.statSync(to, { throwIfNoEntry: false });
  if (copy?.size === original.size && copy.mtimeMs >= original.mtimeMs) return;
  writeAtomically(to, fs.readFileSync(from), original.mode);
}
