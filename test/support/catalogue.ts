import type { CitationTarget } from '../../server/src/draft/claim';
import type { CatalogueRequest } from '../../server/src/sources/catalogue';
import { extractDocument } from '../../server/src/sources/extract/extract-document';
import { createSourceLibrary } from '../../server/src/sources/library';
import { memoryCache, memoryFiles } from './memory-files';

/** A project at /p, in memory, whose draft is /p/draft.md. Relative names are under /p. */
export function sourcesProject(contents: Record<string, string | Uint8Array>, request: Partial<CatalogueRequest> = {}) {
  const absolute = Object.entries(contents).map(([name, content]) => [
    name.startsWith('/') ? name : `/p/${name}`,
    content,
  ]);
  const files = memoryFiles(Object.fromEntries(absolute));
  const library = createSourceLibrary({ files, extractor: { extract: extractDocument }, cache: memoryCache() });
  const open = () => library.open({ draftPath: '/p/draft.md', roots: ['/p'], ...request });
  const resolve = async (...targets: (string | CitationTarget)[]) => (await open()).resolve(citing(...targets));
  /** The source's text, or else the cause. */
  const read = async (...targets: (string | CitationTarget)[]) => {
    const resolution = await resolve(...targets);
    return resolution.ok ? resolution.source.text : resolution.cause;
  };
  return { files, library, open, resolve, read };
}

/** A string is a key. */
export function citing(...targets: (string | CitationTarget)[]) {
  return {
    key: typeof targets[0] === 'string' ? targets[0] : 'note',
    targets: targets.map((target): CitationTarget =>
      typeof target === 'string' ? { kind: 'key', key: target } : target,
    ),
  };
}

export function withFrontMatter(text: string) {
  return { frontMatter: { text, offset: 4 } };
}
