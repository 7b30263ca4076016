import type { Notice } from '../judges/remote/remote-judge';
import type { Spending } from '../judges/remote/spending';
import type { DownloadProgress } from '../models/model-store';
import type { Source } from '../sources/source';
import type { EditFix, FileEdit, Fix } from '../fixes/fix';
import type { Location, Report, ReportedClaim, SourceSummary } from './report';
import type { JudgeName, Settings } from './settings';

/**
 * The one door for the command line, the language server, MCP and the benchmarks. Paths are absolute.
 * A method rejects with a `UserError` when it cannot do its work, and with the signal's reason when it is aborted.
 * A method that takes a report needs the very object that `check` gave, final or partial.
 */
export interface Engine {
  /** Replaces the options that are given. Check again afterwards. */
  configure(options: Partial<Pick<EngineOptions, 'settings' | 'workspaceFolders' | 'trusted' | 'secrets'>>): void;
  /** An editor's unsaved text stands in for the file, which need not exist. `undefined` goes back to the disk. */
  setBuffer(path: string, text: string | undefined): void;
  /** The file changed on disk. Without a path, any may have. */
  invalidate(path?: string): void;

  /** The drafts in a folder and below, as the project includes them, less those that another includes. A file gives itself. */
  listDrafts(path: string): Promise<string[]>;
  /** Checks a draft, or a claims file if the name ends in `.json`. */
  check(path: string, options?: CheckOptions): Promise<Report>;

  /** For a claim or a finding, by its id. It may ask the local judge, and never a remote one. */
  fixes(report: Report, id: string, signal?: AbortSignal): Promise<Fix[]>;
  /** One edit that corrects, or removes, all of these claims that allow it. Claims are never hedged in bulk. */
  bulkFix(report: Report, kind: 'correct' | 'remove', ids: string[]): Promise<EditFix | undefined>;
  /** The edit that gives a source its text: a passage, or the path of a file. */
  supplySource(report: Report, key: string, content: { text: string } | { file: string }): Promise<EditFix>;
  /** The edit that makes a sources file, or adds to it, an entry for each of the draft's unknown keys. */
  initSources(path: string): Promise<EditFix | undefined>;
  /** The edit of the front matter that makes the draft's links count as citations. */
  countLinks(report: Report): Promise<EditFix | undefined>;
  /** Writes the edits to disk. It refuses them all if any file has changed. */
  applyEdits(edits: FileEdit[]): Promise<void>;

  /** For a claim or a finding, by its id. Check again afterwards. */
  sign(report: Report, id: string, signOff: SignOffRequest): Promise<void>;
  revoke(report: Report, id: string): Promise<void>;

  /** A cited source's whole text, for showing a passage in place. */
  source(report: Report, key: string): Promise<Source | undefined>;
  /** Every source that the draft could cite, with no file opened. */
  listSources(path: string): Promise<SourceSummary[]>;
  /** The key at an offset of a draft, a sources file or a bibliography, with its entry and its uses in the project. */
  keyAt(path: string, offset: number): Promise<KeyUses | undefined>;
  renameKey(path: string, offset: number, newKey: string): Promise<FileEdit[]>;

  /** Saves snapshots of the cited addresses, or of those of `keys` alone. */
  fetch(path: string, options?: FetchOptions): Promise<FetchReport>;
  /** Sends one claim to the `escalateTo` judge. Later checks keep its answer. */
  askStrongerJudge(report: Report, id: string, signal?: AbortSignal): Promise<ReportedClaim>;
  /** Searches the project's other sources and, with `web`, the web. Each fix cites a source that was judged to support it. */
  findSource(report: Report, id: string, options: { web: boolean; signal?: AbortSignal }): Promise<FoundSource[]>;
  /** A sentence from the generative judge that has itself been checked as supported. */
  rewrite(report: Report, id: string, signal?: AbortSignal): Promise<EditFix>;
  /** At most three questions about a publishable draft's weakest greens. */
  secondLook(report: Report): Promise<Question[]>;

  /** What `downloadModels` would fetch. No check downloads by itself. */
  missingModels(): Promise<{ repository: string; bytes: number }[]>;
  downloadModels(options?: { signal?: AbortSignal; onProgress?: (progress: DownloadProgress) => void }): Promise<void>;
  /** Asks the judge one made-up question. */
  testJudge(name: JudgeName, signal?: AbortSignal): Promise<{ ok: boolean; message: string }>;
  diagnose(): Promise<Diagnosis>;
  /** What the remote judges were asked in this run. In a dry run, what they would have been asked. */
  spending(): Spending;
  /** Starts the budget and the totals afresh, and tries a refused key again. */
  startRun(): void;
  /** Stops the child processes. */
  dispose(): Promise<void>;
}

export interface EngineOptions {
  settings: Settings;
  /** Sources may be read from these, as from the draft's project and the allowed folders. */
  workspaceFolders?: string[];
  /** When false, only the local judge runs and nothing is fetched. The default is true. */
  trusted?: boolean;
  /** Remote judges are sent nothing, and `spending` says what they would have been sent. */
  dryRun?: boolean;
  /** Asked once for each destination, before text first goes there. Without it, the settings are the consent. */
  consent?: (destination: Destination) => Promise<boolean>;
  /** Keys from secret storage, by the names that `keySlot` gives. They win over the environment's. */
  secrets?: Record<string, string>;
  /** For the user's eyes: a wait that a service asked for, or an answer that could not be recorded. */
  onNotice?: (notice: Notice) => void;
  log?: (line: string) => void;
}

export interface Destination {
  judge: JudgeName;
  host: string;
  /** A sentence that says what goes where. */
  description: string;
}

export interface CheckOptions {
  /** Wins over the sources file that would be found. */
  sourcesFile?: string;
  /** On `edit`, a paid judge is not asked. The default is `request`. */
  trigger?: 'edit' | 'save' | 'request';
  /** The offset of the last edit. Claims are judged in order of their distance from it. */
  focus?: number;
  /** Called with reports that have claims pending: before the first is judged, and as verdicts come in. */
  onProgress?: (report: Report) => void;
  signal?: AbortSignal;
}

export interface SignOffRequest {
  by: string;
  reason?: string;
  decision: 'accept' | 'reject';
}

export interface KeyUses {
  key: string;
  /** The key under the cursor. */
  at: Location;
  entry?: Location;
  uses: Location[];
}

export interface FetchOptions {
  sourcesFile?: string;
  keys?: string[];
  onFetched?: (outcome: FetchedSource) => void;
  signal?: AbortSignal;
}

export interface FetchReport {
  sources: FetchedSource[];
  /** Claims whose status differs now that a snapshot was replaced. */
  changed: { before: ReportedClaim; after: ReportedClaim }[];
}

export interface FetchedSource {
  key: string;
  /** The address or DOI. */
  target: string;
  ok: boolean;
  message: string;
}

export interface FoundSource {
  /** A key of the project, or an address. */
  source: string;
  title?: string;
  quote: string;
  confidential?: boolean;
  /** A row of a claims file has none. */
  fix?: EditFix;
}

export interface Question {
  claim: string;
  question: string;
}

export interface Diagnosis {
  /** In the order to print. `ok` is false where something needs mending, and `value` then says how. */
  lines: { label: string; value: string; ok: boolean }[];
}
