import path from 'node:path';
import type { Files } from '../ports';
import { decodeText } from '../text/decode';
import { sha256 } from '../text/hash';
import type { CatalogueRequest } from './catalogue';
import type { EntryList } from './entry';
import { faultBeforeReading, faultOfFolder, faultOfReadError, MAX_DOCUMENT_BYTES } from './file-faults';
import type { FileView } from './file-view';
import { parseBibliography } from './lists/bibliography';
import { type Metadata, type NamedFile, parseMetadata } from './lists/metadata';
import { brokenList, parseSourcesFile } from './lists/sources-file';
import { findQuartoProject, findSourcesFile } from './locate';
import { resolveWritten } from './paths';
import { VersionedMemo, versionOf } from './versioned-memo';

/** Everything that defines entries for one draft. */
export interface EntryLists {
  lists: EntryList[];
  /** It may be named but not there yet. */
  sourcesFile?: string;
  texts: Map<string, string>;
}

export interface EntryListLoader {
  load(request: CatalogueRequest, view: FileView): Promise<EntryLists>;
  forget(file: string): void;
}

interface Parsed<T> {
  text: string;
  result: T;
}

const KEPT_CHARACTERS = 60_000_000;
const START = { start: 0, end: 0 };

export function createEntryListLoader(files: Files): EntryListLoader {
  const lists = new VersionedMemo<Parsed<EntryList>>(KEPT_CHARACTERS, ({ text }) => text.length);
  const metadata = new VersionedMemo<Parsed<Metadata>>(KEPT_CHARACTERS, ({ text }) => text.length);

  async function load(request: CatalogueRequest, view: FileView): Promise<EntryLists> {
    const { draftPath, frontMatter, claimsFileText } = request;
    const texts = new Map<string, string>();

    /** A string is the fault that kept the file from being read. */
    async function read<T>(
      file: string,
      memo: VersionedMemo<Parsed<T>>,
      parse: (text: string, file: string) => T | Promise<T>,
    ): Promise<T | string> {
      const info = await view.stat(file);
      if (!info) return 'was not found. Mend the path, or make the file.';
      const fault = faultBeforeReading(info, MAX_DOCUMENT_BYTES);
      if (fault) return fault;
      try {
        const { text, result } = await memo.get(file, `${parse.name}:${versionOf(info)}`, async () => {
          const text = decodeText(await files.read(file));
          return { text, result: await parse(text, file) };
        });
        texts.set(file, text);
        return result;
      } catch (error) {
        return faultOfReadError(error);
      }
    }

    async function readNamed(
      named: NamedFile,
      parse: typeof parseBibliography | typeof parseSourcesFile,
    ): Promise<EntryList> {
      const found = await view.find(pathOf(named));
      const folder = found && (await view.folderToAllow(found));
      const list = folder ? faultOfFolder(folder) : await read(found ?? pathOf(named), lists, parse);
      if (typeof list !== 'string') return list;
      const message = `${named.path} ${list}`;
      return {
        entries: [],
        problems: [{ code: 'broken-sources', file: named.namedIn, span: named.span, message, folder }],
      };
    }

    async function readSourcesFile(file: string): Promise<EntryList> {
      // One that was found by its name may still be a link to anywhere.
      const folder = file === request.sourcesFile ? undefined : await folderBehindLink(file);
      const list = folder ? faultOfFolder(folder) : await read(file, lists, parseSourcesFile);
      if (typeof list !== 'string') return list;
      return {
        entries: [],
        problems: [{ code: 'broken-sources', file, span: START, message: `${file} ${list}`, folder }],
      };
    }

    async function folderBehindLink(file: string): Promise<string | undefined> {
      const folder = await view.folderToAllow(file);
      return folder && folder !== (await files.realPath(path.dirname(file)).catch(() => folder)) ? folder : undefined;
    }

    async function readQuartoProject(): Promise<Metadata | undefined> {
      const file = await findQuartoProject(view, draftPath);
      if (!file) return undefined;
      const project = await read(file, metadata, parseProjectFile);
      if (typeof project !== 'string') return project;
      return { bibliographies: [], inline: brokenList(file, START, `${file} ${project}`) };
    }

    if (claimsFileText !== undefined && !request.sourcesFile) {
      const parse = async (): Promise<Parsed<EntryList>> => ({
        text: claimsFileText,
        result: parseSourcesFile(claimsFileText, draftPath),
      });
      const { result } = await lists.get(draftPath, sha256(claimsFileText), parse);
      if (result.entries.length + result.problems.length > 0) return { lists: [result], texts };
    }

    const own =
      frontMatter &&
      (await metadata.get(draftPath, `${frontMatter.offset}:${frontMatter.text}`, async () => ({
        text: frontMatter.text,
        result: parseMetadata(frontMatter.text, frontMatter.offset, draftPath),
      })));
    const declared = [own?.result, await readQuartoProject()].filter((found) => found !== undefined);
    const named = request.sourcesFile ? undefined : declared.find((found) => found.sourcesFile)?.sourcesFile;
    const sourcesFile = request.sourcesFile ?? (named ? pathOf(named) : await findSourcesFile(view, draftPath));
    const bibliographies = new Map(declared.flatMap((found) => found.bibliographies).map((one) => [pathOf(one), one]));
    const loaded = await Promise.all([
      ...(sourcesFile ? [named ? readNamed(named, parseSourcesFile) : readSourcesFile(sourcesFile)] : []),
      ...declared.map(async ({ inline }) => inline),
      ...Array.from(bibliographies.values(), (one) => readNamed(one, parseBibliography)),
    ]);
    return { lists: loaded.filter((list) => list.entries.length + list.problems.length > 0), sourcesFile, texts };
  }

  return {
    load,
    forget(file) {
      lists.forget(file);
      metadata.forget(file);
    },
  };
}

function parseProjectFile(text: string, file: string): Metadata {
  return parseMetadata(text, 0, file);
}

function pathOf(named: NamedFile): string {
  return resolveWritten(path.dirname(named.namedIn), named.path);
}
