import path from 'node:path';
import type { Catalogue, CatalogueRequest, Cited, SourceLibrary } from './catalogue';
import type { Entry, EntryList } from './entry';
import { EntryIndex } from './entry-index';
import { createEntryListLoader } from './entry-lists';
import { createFileFinder } from './file-finder';
import { createFileReader, type FileReaderOptions } from './file-reader';
import { createFileView } from './file-view';
import { isWebTarget, Resolver, webTargetsOf } from './resolver';
import { editSources } from './sources-edit';

export function createSourceLibrary(options: FileReaderOptions): SourceLibrary {
  const loader = createEntryListLoader(options.files);
  const reader = createFileReader(options);
  const noteLocations = new Map<string, string>();
  const indexes = new WeakMap<EntryList, EntryIndex>();

  function indexOf(lists: EntryList[]): EntryIndex {
    const last = lists.at(-1);
    const known = last && indexes.get(last);
    if (known?.lists.length === lists.length && lists.every((list, i) => list === known.lists[i])) return known;
    const index = new EntryIndex(lists);
    if (last) indexes.set(last, index);
    return index;
  }

  async function open(request: CatalogueRequest): Promise<Catalogue> {
    const chosenFolder = request.sourcesFile ? [path.dirname(request.sourcesFile)] : [];
    const view = createFileView(options.files, [...request.roots, ...(request.allowedFolders ?? []), ...chosenFolder]);
    const { lists, sourcesFile, texts } = await loader.load(request, view);
    const index = indexOf(lists);
    const finder = createFileFinder(request, view, noteLocations);
    const resolver = new Resolver({ request, index, view, finder, reader, sourcesFile });
    const entryFor = ({ targets }: Cited): Entry | undefined =>
      targets.map((target) => index.find(target)).find(Boolean);

    return {
      entries: index.entries,
      problems: index.problems,
      sourcesFile,
      definitionsOf: (key) => index.definitionsOf(key),
      textOf: (file) => texts.get(file),
      entryFor,
      counts: ({ targets }) =>
        targets.length === 0 || targets.some((target) => target.kind !== 'author-year' || index.find(target)),
      webTargetsOf(citation) {
        const entry = entryFor(citation);
        if (entry?.text || (entry?.origin === 'sources' && entry.attachments)) return [];
        const targets = [...(entry ? webTargetsOf(entry) : []), ...citation.targets.filter(isWebTarget)];
        return [...new Map(targets.map((target) => [JSON.stringify(target), target])).values()];
      },
      resolve: (citation) => resolver.resolve(citation),
      dependencies: () => [...view.touched],
      editEntry(key, fields) {
        const file = sourcesFile ?? path.join(path.dirname(request.draftPath), 'sources.yaml');
        const isThereButUnread = !texts.has(file) && index.problems.some((one) => one.file === file || one.folder);
        return isThereButUnread ? undefined : editSources(file, texts.get(file), key, fields);
      },
    };
  }

  return {
    open,
    forget(file) {
      loader.forget(file);
      reader.forget(file);
    },
  };
}
