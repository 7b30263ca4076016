import { dirname } from 'node:path';
import type { Draft } from '../draft/draft';
import { isDraftPath } from '../draft/format';
import { renameKey as renameInDraft } from '../fixes/citations';
import { fileEdit, type FileEdit } from '../fixes/fix';
import { findProject } from '../project/project';
import type { Entry } from '../sources/entry';
import type { Replacement, Span } from '../text/span';
import type { KeyUses } from './api';
import { load } from './load';
import type { Loaded, LoadedFile } from './loaded';
import type { Parts } from './parts';
import { summariseCited } from './places';
import type { Location, SourceSummary } from './report';
import { UserError } from './user-error';

/** What every kind of marker, and every format of bibliography, can spell without quoting. */
const SAFE_KEY = /^[\p{L}\p{N}_]+(?:[-:.][\p{L}\p{N}_]+)*$/u;

interface KeyInProject {
  key: string;
  at: Location;
  /** A draft that can cite it. */
  loaded: Loaded;
}

export async function listSources(parts: Parts, path: string): Promise<SourceSummary[]> {
  const { surroundings } = await loadAsKnown(parts, path);
  return surroundings.catalogue.entries.map((entry) =>
    summariseCited({ key: entry.key, entry, webProblems: [] }, surroundings),
  );
}

export async function keyAt(parts: Parts, path: string, offset: number): Promise<KeyUses | undefined> {
  const found = await findKey(parts, path, offset);
  if (!found) return undefined;
  const { key, at, loaded } = found;
  const entry = entryOf(loaded, key);
  const uses = (await filesSharing(parts, found)).flatMap((file) =>
    file.draft
      .keyUses()
      .flatMap((use) => (use.key === key ? { path: file.path, range: file.lines.rangeOf(use.span) } : [])),
  );
  return { key, at, entry: entry && loaded.surroundings.locate(entry.definedIn, entry.keySpan), uses };
}

export async function renameKey(parts: Parts, path: string, offset: number, written: string): Promise<FileEdit[]> {
  const found = await findKey(parts, path, offset);
  if (!found) throw new UserError("There is no source's key here to rename.");
  const { key, loaded } = found;
  const newKey = written.trim().replace(/^@/, '');
  if (newKey === key) return [];
  if (!SAFE_KEY.test(newKey)) throw new UserError('A key may hold letters, digits and _, with - : or . between them.');
  const drafts = await filesSharing(parts, found);
  if (entryOf(loaded, newKey) || drafts.some(({ draft }) => draft.footnotes().some(({ label }) => label === newKey))) {
    throw new UserError(`The key "${newKey}" is already in use.`);
  }

  const edits = new Map<string, { text: string; replacements: Replacement[] }>();
  for (const file of drafts)
    edits.set(file.path, { text: file.text, replacements: renameInDraft(file.draft, key, newKey) });
  for (const { definedIn, keySpan } of loaded.surroundings.catalogue.definitionsOf(key)) {
    const { text, replacements } = edits.get(definedIn) ?? {
      text: loaded.surroundings.textOf(definedIn),
      replacements: [],
    };
    // In JSON, an id that was a bare number needs quotation marks once it is a word.
    const isBareJson = /\.json$/i.test(definedIn) && text[keySpan.start - 1] !== '"';
    edits.set(definedIn, {
      text,
      replacements: [...replacements, { span: keySpan, text: isBareJson ? `"${newKey}"` : newKey }],
    });
  }
  return [...edits].flatMap(([file, { text, replacements }]) =>
    replacements.length > 0 ? fileEdit({ path: file, text }, replacements) : [],
  );
}

async function findKey(parts: Parts, path: string, offset: number): Promise<KeyInProject | undefined> {
  const touches = ({ start, end }: Span): boolean => start <= offset && offset <= end;
  const loaded =
    isDraftPath(path) || parts.sessions.paths().includes(path)
      ? await loadAsKnown(parts, path)
      : await draftUsing(parts, path);
  if (!loaded) return undefined;
  const entry = loaded.surroundings.catalogue.entries
    .flatMap(({ key }) => loaded.surroundings.catalogue.definitionsOf(key))
    .find(({ definedIn, keySpan }) => definedIn === path && touches(keySpan));
  if (entry) return { key: entry.key, at: loaded.surroundings.locate(path, entry.keySpan), loaded };
  const [{ draft, lines, items }] = loaded.files;
  if (loaded.path !== path || !draft) return undefined;
  const cited = items.flatMap(({ claim, basis }) =>
    claim.citations.map(({ keySpan }, index) => ({ key: basis.cited[index]?.entry?.key, span: keySpan })),
  );
  const use = [...draft.keyUses(), ...cited].find(({ key, span }) => key !== undefined && touches(span));
  return use?.key === undefined ? undefined : { key: use.key, at: { path, range: lines.rangeOf(use.span) }, loaded };
}

/** A draft whose entries this file defines: an open one if there is one. */
async function draftUsing(parts: Parts, file: string): Promise<Loaded | undefined> {
  const { folder } = await findProject(parts.buffers.files, file);
  const roots = [folder, ...(parts.options.workspaceFolders ?? []), dirname(file)];
  const near = async (): Promise<string[]> =>
    (await Promise.all(roots.map((root) => parts.neighbours.keysIn(root)))).flatMap((keys) => [...keys.keys()]);
  for (const drafts of [async () => parts.sessions.paths().reverse(), near]) {
    for (const path of new Set(await drafts())) {
      const loaded = await loadIfReadable(parts, path);
      if (loaded?.surroundings.catalogue.textOf(file) !== undefined) return loaded;
    }
  }
  return undefined;
}

/** The files of the project in which the key means the same source. */
async function filesSharing(parts: Parts, { key, loaded }: KeyInProject): Promise<(LoadedFile & { draft: Draft })[]> {
  const files = new Map(loaded.files.map((file) => [file.path, file]));
  const definedIn = entryOf(loaded, key)?.definedIn;
  parts.neighbours.forget();
  const folders =
    definedIn === undefined
      ? []
      : new Set([loaded.surroundings.project.folder, dirname(loaded.path), ...(parts.options.workspaceFolders ?? [])]);
  for (const folder of folders) {
    for (const [path, keys] of await parts.neighbours.keysIn(folder)) {
      const other = keys.has(key) && !files.has(path) ? await loadIfReadable(parts, path) : undefined;
      if (other && entryOf(other, key)?.definedIn === definedIn)
        for (const file of other.files) files.set(file.path, file);
    }
  }
  return [...files.values()].filter((file): file is LoadedFile & { draft: Draft } => file.draft !== undefined);
}

function entryOf({ surroundings }: Loaded, key: string): Entry | undefined {
  return surroundings.catalogue.entryFor({ key, targets: [{ kind: 'key', key }] });
}

function loadAsKnown(parts: Parts, path: string): Promise<Loaded> {
  return load(parts, path, { trigger: 'edit' });
}

async function loadIfReadable(parts: Parts, path: string): Promise<Loaded | undefined> {
  try {
    return await loadAsKnown(parts, path);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
