import { findProject, isExcluded } from '../project/project';
import { walkDrafts } from '../project/walk-drafts';
import { readFrontMatter } from '../draft/front-matter';
import { dirname } from 'node:path';
import { once } from '../sources/file-view';
import { fileError } from './buffers';
import { includedBy } from './includes';
import { MAX_DRAFT_BYTES } from './limits';
import type { Parts } from './parts';
import { attachedFilesOf } from './quiet';
import { openSurroundings } from './surroundings';
import { UserError } from './user-error';

export async function listDrafts(parts: Parts, path: string): Promise<string[]> {
  const { files } = parts.buffers;
  const explain = (error: unknown): Promise<never> =>
    Promise.reject(fileError((error as NodeJS.ErrnoException).path ?? path, 'read', error));
  const info = await files.stat(path).catch(explain);
  if (!info) throw new UserError(`${path} does not exist.`);
  if (info.kind !== 'folder') return [path];

  const all = await walkDrafts(files, path).catch(explain);
  const projectOf = once((folder) =>
    findProject(
      files,
      all.find((draft) => dirname(draft) === folder)!,
    ),
  );
  const sourcesNamedBy = new Map<string, Set<string>>();
  const includes = new Map<string, string[]>();
  for (const draft of all) {
    if (isExcluded(await projectOf(dirname(draft)), draft)) continue;
    // One that cannot be read stays in the list, so that checking it says why.
    const text = await parts.buffers.readText(draft, MAX_DRAFT_BYTES).catch(() => '');
    includes.set(draft, await includedBy(parts.buffers, draft, text));
    const frontMatter = readFrontMatter(text)?.yaml;
    const sameSources = JSON.stringify([dirname(draft), frontMatter?.text]);
    if (sourcesNamedBy.has(sameSources)) continue;
    const { catalogue } = await openSurroundings(parts, { draftPath: draft, text, frontMatter });
    sourcesNamedBy.set(sameSources, attachedFilesOf(catalogue));
  }

  // A source's own citations are not the writer's, unless the project lists the file as a draft.
  const attached = [...new Set(sourcesNamedBy.values())];
  for (const draft of includes.keys()) {
    const isListed = (await projectOf(dirname(draft))).config.include !== undefined;
    if (!isListed && attached.some((sources) => sources.has(draft))) includes.delete(draft);
  }
  return withoutIncluded(includes);
}

/** Of drafts that include each other, the first stays. */
function withoutIncluded(includes: Map<string, string[]>): string[] {
  const drafts = [...includes.keys()];
  const included = new Set([...includes.values()].flat());
  const covered = new Set<string>();
  const cover = (draft: string): void => {
    if (covered.has(draft)) return;
    covered.add(draft);
    includes.get(draft)?.forEach(cover);
  };
  const tops = new Set<string>();
  for (const draft of [...drafts.filter((one) => !included.has(one)), ...drafts]) {
    if (!covered.has(draft)) tops.add(draft);
    cover(draft);
  }
  return drafts.filter((draft) => tops.has(draft));
}
