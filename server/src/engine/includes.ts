import { basename, dirname, join } from 'node:path';
import { formatOf, isDraftPath } from '../draft/format';
import { createDraftParser } from '../draft/parser';
import { createFileView } from '../sources/file-view';
import { findQuartoProject } from '../sources/locate';
import { resolveWritten } from '../sources/paths';
import type { Buffers } from './buffers';
import { MAX_DRAFT_BYTES } from './limits';
import type { Surroundings } from './surroundings';
import { UserError } from './user-error';

const MAY_INCLUDE = /\{\{<\s{0,9}include\s/;

/** Rejects with a `UserError` if the file is missing, or lies where the user has not allowed. */
export async function readInclude(
  buffers: Buffers,
  surroundings: Surroundings,
  from: string,
  written: string,
): Promise<{ path: string; text: string }> {
  const view = createFileView(buffers.files, surroundings.permitted);
  const candidates = await candidatesFor(buffers, surroundings.request.draftPath, from, written);
  if (!candidates.every((path) => surroundings.dependsOn(path))) surroundings.depend(candidates);
  const found = await Promise.all(candidates.map((path) => view.stat(path)));
  const path = candidates.find((_, index) => found[index]);
  if (!path) throw new UserError(`${written} was not found. Mend the path.`);
  const folder = await view.folderToAllow(path);
  if (folder) throw new UserError(`${written} lies outside the project. Move it in, or allow the folder ${folder}.`);
  // Code that is included to be shown holds no claims.
  return { path, text: isDraftPath(path) ? await surroundings.readIncluded(path) : '' };
}

/** The files that a draft includes directly, by the names that it gives. They may not exist. */
export async function includedBy(buffers: Buffers, path: string, text: string): Promise<string[]> {
  if (!MAY_INCLUDE.test(text)) return [];
  const { includes } = createDraftParser().parse(text, { format: formatOf(path), linksAsCitations: false });
  return (await Promise.all(includes.map((include) => candidatesFor(buffers, path, path, include.path)))).flat();
}

/**
 * The draft that includes this file, whose front matter names the sources. By Quarto's custom an included file, or its
 * folder, has a name that starts with an underscore.
 */
export async function findIncluder(
  buffers: Buffers,
  path: string,
): Promise<{ path: string; text: string } | undefined> {
  const folder = dirname(path);
  if (!basename(path).startsWith('_') && !basename(folder).startsWith('_')) return undefined;
  for (const place of [folder, dirname(folder)]) {
    const names = await buffers.files.list(place).catch((): string[] => []);
    for (const other of names.map((name) => join(place, name))) {
      if (other === path || !isDraftPath(other) || formatOf(other) !== 'quarto') continue;
      const text = await buffers.readText(other, MAX_DRAFT_BYTES).catch(() => '');
      if (text.includes(basename(path)) && (await includedBy(buffers, other, text)).includes(path))
        return { path: other, text };
    }
  }
  return undefined;
}

/** Quarto reads a path from the top draft's folder, or from its project's if the path starts with a slash. */
async function candidatesFor(buffers: Buffers, top: string, from: string, written: string): Promise<string[]> {
  if (written.startsWith('/')) return [join(dirname((await findQuartoProject(buffers.files, top)) ?? top), written)];
  return [...new Set([top, from].map((path) => resolveWritten(dirname(path), written)))];
}
