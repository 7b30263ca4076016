import type { CitationTarget } from '../draft/claim';
import type { Entry } from './entry';
import type { Source } from './source';

export type Resolution = { ok: true; source: Source; entry?: Entry } | (SourceFailure & { entry?: Entry });

/** Why a citation has no text to be checked against. */
export interface SourceFailure {
  ok: false;
  /**
   * - `unknown-key`: add the source, or pick one of `nearestKeys`.
   * - `broken-sources`: mend the catalogue's problem, in `path`.
   * - `no-text`: the entry is there, with nothing to read. Paste the passage or attach a file.
   * - `missing-file`, `unreadable`: attach another file, or paste the passage.
   * - `not-allowed`: allow `folder`.
   * - `never-fetched`, `fetch-failed`: fetch `target`.
   * - `dead-link`, `blocked`: use an archived copy, or attach a saved one.
   */
  cause:
    | 'unknown-key'
    | 'broken-sources'
    | 'no-text'
    | 'missing-file'
    | 'unreadable'
    | 'not-allowed'
    | 'never-fetched'
    | 'fetch-failed'
    | 'dead-link'
    | 'blocked';
  /** The cause and the mend, for the writer. */
  message: string;
  /** The unknown key. */
  key?: string;
  nearestKeys?: string[];
  path?: string;
  folder?: string;
  target?: WebTarget;
}

export type WebTarget = Extract<CitationTarget, { kind: 'url' | 'doi' | 'arxiv' }>;

/** A source's text and what it says of itself, before it is given a key. */
export type SourceText = Omit<Source, 'key'>;

export type Reading = { ok: true; content: SourceText } | SourceFailure;

/** Reads what was fetched before. It uses no network, and should be cheap when nothing has changed. */
export type SnapshotReader = (target: WebTarget) => Promise<Reading>;
