import path from 'node:path';
import type { Files } from '../ports';

const SOURCES_FILE_NAMES = ['sources.json', 'sources.yaml', 'sources.yml'];
const QUARTO_PROJECT_NAMES = ['_quarto.yml', '_quarto.yaml'];

/** The sources file beside a draft, or in the nearest folder above it. */
export function findSourcesFile(files: Pick<Files, 'stat'>, draftPath: string): Promise<string | undefined> {
  return findAbove(files, draftPath, SOURCES_FILE_NAMES);
}

export function findQuartoProject(files: Pick<Files, 'stat'>, draftPath: string): Promise<string | undefined> {
  return findAbove(files, draftPath, QUARTO_PROJECT_NAMES);
}

async function findAbove(files: Pick<Files, 'stat'>, from: string, names: string[]): Promise<string | undefined> {
  const folder = path.dirname(from);
  if (folder === from) return undefined;
  const candidates = names.map((name) => path.join(folder, name));
  const infos = await Promise.all(candidates.map((file) => files.stat(file).catch(() => undefined)));
  return candidates.find((_, i) => infos[i]?.kind === 'file') ?? findAbove(files, folder, names);
}
