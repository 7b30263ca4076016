import { dirname } from 'node:path';
import type { FrontMatter } from '../draft/front-matter';
import { MOST_UNUSED_TO_REPORT } from '../findings/unused-source';
import { severityOf } from '../findings/kinds';
import type { Entry } from '../sources/entry';
import type { Loaded } from './loaded';
import type { Parts } from './parts';

/** The entries that the draft does not cite, and that no draft beside it or beside their file mentions. */
export async function findUnused(parts: Parts, loaded: Loaded, frontMatter: FrontMatter | undefined): Promise<Entry[]> {
  const { catalogue, project, request } = loaded.surroundings;
  const nociteAll = frontMatter?.yaml.text.includes('@*') ?? false;
  if (nociteAll || severityOf('unused-source', project.config.findings) === 'off') return [];
  const used = new Set(frontMatter?.nocite.map(({ key }) => key));
  for (const { items } of loaded.files) {
    for (const { basis } of items) for (const { entry } of basis.cited) if (entry) used.add(entry.key);
  }
  const byFile = new Map<string, Entry[]>();
  for (const entry of catalogue.entries) {
    if (!used.has(entry.key))
      (byFile.get(entry.definedIn) ?? byFile.set(entry.definedIn, []).get(entry.definedIn))?.push(entry);
  }

  const own = new Set(loaded.files.map(({ path }) => path));
  const unused: Entry[] = [];
  for (const [file, entries] of byFile) {
    if (entries.length > MOST_UNUSED_TO_REPORT) continue;
    const folders = own.has(file) ? [] : new Set([dirname(file), dirname(request.draftPath)]);
    const drafts = (await Promise.all([...folders].map((folder) => parts.neighbours.keysIn(folder)))).flatMap(
      (keys) => [...keys],
    );
    unused.push(...entries.filter(({ key }) => !drafts.some(([path, keys]) => !own.has(path) && keys.has(key))));
  }
  return unused;
}
