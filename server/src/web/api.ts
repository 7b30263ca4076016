import type { EntryFields } from '../sources/entry';
import type { Reading, WebTarget } from '../sources/resolution';

/** The snapshots of each project, and the fetching that makes them. Only `fetch` uses the network. */
export interface Web {
  /** What was fetched before. While the record is unchanged it costs one `stat`, and gives the same object. */
  read(project: string, target: WebTarget): Promise<Reading>;
  /** What the last fetch and look-up found wrong with a work. It is as cheap as `read`. */
  problemsOf(project: string, work: CitedWork): Promise<WebProblem[]>;
  /** The files, present or not, on which `read` and `problemsOf` depend. */
  recordPaths(project: string, work: CitedWork): string[];
  /** One result for each work that has an address or an identifier. It rejects only when the signal is aborted. */
  fetch(project: string, works: CitedWork[], options: WebFetchOptions): Promise<FetchResult[]>;
  /** Fetches one page under the same guards, and saves nothing. */
  preview(url: string, options: Pick<WebFetchOptions, 'allowedHosts' | 'signal'>): Promise<Reading>;
}

export interface CitedWork {
  key: string;
  /** Where its text can be had, best first. None if its entry brings its own. */
  targets: WebTarget[];
  entry?: Pick<EntryFields, 'doi' | 'arxiv' | 'title' | 'date' | 'confidential'>;
}

export interface WebFetchOptions {
  /** Private hosts that the user has allowed, as `host` or `host:port`. */
  allowedHosts: readonly string[];
  /** Whether the DOI services, arXiv and the Wayback Machine may be asked. */
  lookup: boolean;
  onFetched?: (result: FetchResult) => void;
  signal?: AbortSignal;
}

export interface FetchResult {
  key: string;
  /** The address or identifier. */
  target: string;
  ok: boolean;
  /** The text that claims are checked against is new, or differs. */
  changed: boolean;
  message: string;
}

export type WebProblemCode =
  'dead-link' | 'retracted' | 'expression-of-concern' | 'corrected' | 'unknown-doi' | 'doi-mismatch' | 'preprint-copy';

export interface WebProblem {
  code: WebProblemCode;
  message: string;
  /** For a dead link: the address as the writer wrote it, and the Wayback Machine's copy to put in its place. */
  archived?: { url: string; archivedUrl: string; date: string };
}
