import type { Citation } from '../draft/claim';
import type { Replacement } from '../text/span';
import type { CatalogueProblem, Entry } from './entry';
import type { Resolution, SnapshotReader, WebTarget } from './resolution';

/** Keeps parsed bibliographies and source texts between checks. Make one, and share it among drafts. */
export interface SourceLibrary {
  /** Call it for each check. While no file has changed it costs a few `stat`s, and gives the same entries and texts. */
  open(request: CatalogueRequest): Promise<Catalogue>;
  /** A file is read again when its size or time changes. This forces it, for a change that alters neither. */
  forget(path: string): void;
}

export interface CatalogueRequest {
  /** The draft, or the claims file. */
  draftPath: string;
  /** The YAML between the fences, and where it starts in the draft. */
  frontMatter?: { text: string; offset: number };
  /** The user's own choice, which overrides the front matter and the search. */
  sourcesFile?: string;
  /** The text of a claims file. Its `sources` are used in place of a sources file, unless the user chose one. */
  claimsFileText?: string;
  /** The workspace's folders, or the project's. Notes are looked for in them. */
  roots: string[];
  /** What the user has allowed besides. */
  allowedFolders?: string[];
  /** More places to look for `<key>.pdf`. They too must lie in a root or an allowed folder. */
  sourceFolders?: string[];
  readSnapshot?: SnapshotReader;
}

/** All that one draft can cite, at one moment. */
export interface Catalogue {
  /** One for each key. Where the sources file adds to a bibliography's entry, they are merged, at the latter's place. */
  entries: readonly Entry[];
  /** Every place where a key is defined, for renaming. */
  definitionsOf(key: string): Entry[];
  problems: readonly CatalogueProblem[];
  sourcesFile?: string;
  /** The decoded text of a file that holds entries or problems, unless that is the draft itself. */
  textOf(path: string): string | undefined;
  /** The entry that a citation names, by key, author and year, DOI or address. It reads no file. */
  entryFor(citation: Cited): Entry | undefined;
  /** False for `(Ode 2019)` where it does not match exactly one entry. Such a citation is only prose. */
  counts(citation: Cited): boolean;
  /** What fetching should get for a citation, best first. None if its entry brings its own text. It reads no file. */
  webTargetsOf(citation: Cited): WebTarget[];
  /** The source takes the citation's key. It never rejects, and opens only the cited file. */
  resolve(citation: Cited): Promise<Resolution>;
  /** Each path that was read or looked for so far, resolving included. Check again when one changes, comes or goes. */
  dependencies(): string[];
  /**
   * The edit of the sources file that gives a key these fields, making the entry or the file if need be.
   * `file` is absolute. `undefined` means that the sources file must be mended first.
   */
  editEntry(key: string, fields: NewFields): SourcesEdit | undefined;
}

export type Cited = Pick<Citation, 'key' | 'targets'> & { locator?: { label: string; value: string } };

export interface NewFields {
  title?: string;
  text?: string;
  file?: string;
  url?: string;
}

export interface SourcesEdit {
  path: string;
  /** The file is not there yet, and the replacements apply to an empty text. */
  create: boolean;
  replacements: Replacement[];
}
