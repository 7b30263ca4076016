import type { Draft, DraftClaim } from '../draft/draft';
import type { Fix } from '../fixes/fix';
import type { Project } from '../project/project';
import type { StoredSignOffs } from '../signoffs/store';
import type { Catalogue } from '../sources/catalogue';
import type { Entry } from '../sources/entry';
import type { Resolution } from '../sources/resolution';
import type { Span } from '../text/span';
import type { Evidence, Verdict } from '../verdict/verdict';
import type { WebProblem } from '../web/api';
import type { Severity } from './severity';

export interface FindingKind {
  code: string;
  description: string;
  /** What it is unless the project says otherwise. */
  severity: Severity | 'off';
  /** Neither a project nor a sign-off can wave it through: it says that the check itself is incomplete. */
  fixed?: boolean;
}

/** A finding is one file that exports one of these: its code, its check and its fixes. */
export interface FindingRule extends FindingKind {
  /** Runs on every edit, so it must be cheap. */
  inDraft?(draft: CheckedDraft): Found[];
  /** Runs for claims files too. */
  inProject?(project: CheckedProject): Found[];
}

/** One occurrence of a finding. */
export interface Found {
  /** The default is the draft. The span indexes this file's text. */
  file?: { path: string; text: string };
  span: Span;
  message: string;
  /** What it is about, in words that survive a move. Its id and its sign-off rest on this. */
  subject: string;
  blocking?: boolean;
  /** The claim that it is about. */
  about?: CheckedClaim;
  evidence?: Evidence[];
  /** Called only when the writer asks. */
  fixes?: () => (Fix | undefined)[] | Promise<(Fix | undefined)[]>;
}

/** A draft, or a file that it includes. */
export interface CheckedDraft {
  /** The draft that is being checked. An action names this one. */
  reportPath: string;
  file: { path: string; text: string };
  draft: Draft;
  /** The claims and pointers that have a faulty source, a locator, a misquote or a hint, and are not ignored. */
  claims: readonly CheckedClaim[];
  catalogue: Catalogue;
  project: Project;
  brokenIncludes: { span: Span; message: string }[];
}

export interface CheckedClaim {
  claim: DraftClaim;
  basis: {
    /** One for each of the claim's citations. */
    cited: readonly CitedSource[];
    /** Missing while it is pending, and for a pointer. */
    verdict?: Verdict;
  };
}

export interface CitedSource {
  key: string;
  entry?: Entry;
  /** Missing where nothing needed the text: for a pointer to an entry, or an ignored claim. */
  resolution?: Resolution;
  webProblems: WebProblem[];
}

export interface CheckedProject {
  /** The text of a file that defines entries, be it the draft itself. */
  fileOf(path: string): { path: string; text: string };
  catalogue: Catalogue;
  project: Project;
  signOffs: StoredSignOffs;
  /** The entries that neither this draft nor one that shares them cites. */
  unused: readonly Entry[];
}
