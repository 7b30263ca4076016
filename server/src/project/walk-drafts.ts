import { join } from 'node:path';
import { isDraftPath } from '../draft/format';
import type { Files } from '../ports';

// What package managers and site generators make. Hidden folders are left out too.
const GENERATED = new Set([
  'node_modules',
  'bower_components',
  '_site',
  '_book',
  '_freeze',
  '_extensions',
  'renv',
  'venv',
]);

/** The Markdown files in a folder and below, in order of name. A link to a folder is not followed. */
export async function walkDrafts(files: Files, folder: string, maxFolders = Infinity): Promise<string[]> {
  const drafts: string[] = [];
  let foldersSeen = 0;

  async function walk(current: string, real: string): Promise<void> {
    if (++foldersSeen > maxFolders) return;
    const names = (await files.list(current)).filter((name) => !name.startsWith('.') && !GENERATED.has(name));
    names.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
    const infos = await Promise.all(names.map((name) => files.stat(join(current, name)).catch(() => undefined)));
    for (const [index, name] of names.entries()) {
      const path = join(current, name);
      if (infos[index]?.kind === 'file' && isDraftPath(path)) drafts.push(path);
      else if (infos[index]?.kind === 'folder' && (await files.realPath(path)) === join(real, name)) {
        await walk(path, join(real, name));
      }
    }
  }

  await walk(folder, await files.realPath(folder));
  return drafts;
}
