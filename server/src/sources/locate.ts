import path from 'node:path';
import type { Files } from '../ports';
import { looseName } from './file-view';

const SOURCES_FILE_NAMES = ['sources.json', 'sources.yaml', 'sources.yml'];
const QUARTO_PROJECT_NAMES = ['_quarto.yml', '_quarto.yaml'];

type Finder = Pick<Files, 'stat' | 'list'>;

/** The sources file beside a draft, or in the nearest folder above it. */
export function findSourcesFile(files: Finder, draftPath: string): Promise<string | undefined> {
  return findAbove(files, draftPath, SOURCES_FILE_NAMES);
}

export function findQuartoProject(files: Finder, draftPath: string): Promise<string | undefined> {
  return findAbove(files, draftPath, QUARTO_PROJECT_NAMES);
}

/** The nearest file with one of the names, in any letter case, so that Linux finds what Windows and macOS do. */
export async function findAbove(files: Finder, from: string, names: string[]): Promise<string | undefined> {
  const folder = path.dirname(from);
  if (folder === from) return undefined;
  const exact = await firstFile(files, folder, names);
  if (exact) return exact;
  const listed = await files.list(folder).catch((): string[] => []);
  const alike = listed.filter((name) => names.includes(looseName(name)));
  return (await firstFile(files, folder, alike.toSorted())) ?? findAbove(files, folder, names);
}

async function firstFile(files: Finder, folder: string, names: string[]): Promise<string | undefined> {
  const candidates = names.map((name) => path.join(folder, name));
  const infos = await Promise.all(candidates.map((file) => files.stat(file).catch(() => undefined)));
  return candidates.find((_, i) => infos[i]?.kind === 'file');
}
