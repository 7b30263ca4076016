import type { Citation } from '../draft/claim';
import type { Severity } from '../findings/severity';
import type { Range } from '../text/line-index';
import type { Span } from '../text/span';
import type { Evidence, Status } from '../verdict/verdict';

export type { Position, Range } from '../text/line-index';

export interface Location {
  path: string;
  range: Range;
}

/** All that is known of one draft or claims file. It is plain data, and every path in it is absolute. */
export interface Report {
  path: string;
  kind: 'draft' | 'claims-file';
  /** The text that was checked. Spans index it. */
  text: string;
  /** The project's folder. */
  project: string;
  /** No citations and no sources file, or a file that the project excludes: there is nothing to show. */
  quiet: boolean;
  /** The project's configuration leaves this file out, so it was not checked. */
  excluded?: boolean;
  /** In document order. Those of an included file carry that file's path. */
  claims: ReportedClaim[];
  /** Citations that only point ("see also"). Their sources only have to exist. */
  pointers: ReportedPointer[];
  /** Some may lie in other files, such as the sources file. */
  findings: ReportedFinding[];
  /** The cited sources, by `ReportedEvidence.source`. */
  sources: Record<string, SourceSummary>;
  summary: Summary;
  /** Files, present or not, whose change calls for `invalidate` and a new check. */
  dependencies: string[];
  /** Why the check could not run in full: a broken sources file, a missing model, a bad key. The command line exits 2. */
  failures: RunFailure[];
}

export interface ReportedClaim {
  id: string;
  path: string;
  cites: string[];
  text: string;
  /** A row of a claims file has neither. */
  span?: Span;
  range?: Range;
  citations: Citation[];
  /** While this is set the status is `unchecked`, and means nothing yet. */
  pending: boolean;
  status: Status;
  supported: number | null;
  contradicted: number | null;
  judge: string;
  reasons: string[];
  evidence: ReportedEvidence[];
  /** Why it is `unchecked`. It is also the first of the reasons. */
  cause?: string;
  /** The same for programs: `unknown-key`, `never-fetched`, `timeout`. */
  causeCode?: string;
  /** A finding says the cause once for all the claims that share it, so an editor draws no squiggle on this one. */
  reportedOnce?: boolean;
  /** It cites a confidential source: its evidence and its reasons may hold that source's words. */
  confidential?: boolean;
  ignored: boolean;
  signOff?: ReportedSignOff;
  /** Whether it stands in the way of publishing. */
  blocking: boolean;
}

export interface ReportedEvidence extends Evidence {
  /** The passage in a text file, else the start of the source's file, else its entry. */
  location?: Location;
  /** From 1, where the source is a text file that is read as it stands. */
  line?: number;
}

export interface ReportedPointer {
  id: string;
  path: string;
  cites: string[];
  text: string;
  span: Span;
  range: Range;
}

export interface ReportedFinding {
  /** What a sign-off names. It survives moves. */
  id: string;
  code: string;
  severity: Severity;
  /** False once it is signed off. */
  blocking: boolean;
  path: string;
  message: string;
  span: Span;
  range: Range;
  /** The claim that it is about, if any. */
  claim?: string;
  evidence: ReportedEvidence[];
  /** Its message or evidence may hold the words of a confidential source. */
  confidential?: boolean;
  signOff?: ReportedSignOff;
}

export interface ReportedSignOff {
  decision: 'accept' | 'reject';
  by: string;
  /** ISO 8601. */
  at: string;
  reason?: string;
  /** Why it no longer holds. A lapsed sign-off decides nothing. */
  lapsed?: string;
}

export interface SourceSummary {
  key: string;
  title?: string;
  authors?: string[];
  date?: string;
  url?: string;
  path?: string;
  confidential?: boolean;
  /** Where it is declared. */
  entry?: Location;
}

export interface Summary {
  /** Also true of a draft with no cited claims, which must show no tick: look at `claims`. */
  publishable: boolean;
  claims: number;
  pending: number;
  /** Every claim that is not pending, by status. A sign-off changes no status. */
  counts: Record<Status, number>;
  /** Supported, and neither signed, rejected nor ignored. */
  matched: number;
  signed: number;
  rejected: number;
  ignored: number;
  /** Sentences that were hedged and lost their citation. */
  hedged: number;
  pointers: number;
  linksNotChecked: number;
  blockingClaims: number;
  blockingFindings: number;
  /** The draft's sentences, and how many of them hold a cited claim. */
  coverage: { sentences: number; cited: number };
}

export interface RunFailure {
  kind: 'broken-file' | 'model-missing' | 'bad-key' | 'over-budget' | 'judge';
  message: string;
}
