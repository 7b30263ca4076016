/** Every message between the language server and an editor that LSP does not define. docs/protocol.md explains them. */
import { type CodeAction, type Location, NotificationType, RequestType } from 'vscode-languageserver-protocol';
import type { Action, JudgeName, Question, Status } from './engine';
import type { Span } from './text/span';

export type { Action, JudgeName, Question, Span, Status };

export const DRAFT_LANGUAGES = ['markdown', 'quarto', 'rmd', 'mdx', 'pandoc'];
export const DRAFT_EXTENSION = /\.(md|markdown|qmd|rmd|mdx)$/i;

/** Client to server, in `initialize`. */
export interface InitializationOptions {
  /** For an editor that cannot answer `workspace/configuration`. */
  settings?: unknown;
  /** When false, only the local judge runs and nothing is fetched. */
  trusted?: boolean;
  /** The client has the evidence panel, and serves `SOURCE_SCHEME`. */
  reviewClient?: boolean;
}

/** Stored keys reach the server as JSON in this variable, because a message could be traced to a log. */
export const SECRETS_VARIABLE = 'CITEPROOF_SECRETS';

/** Server to client, after the diagnostics that it sums up. */
export const StatusNotification = new NotificationType<DraftStatus>('citeproof/status');

export interface DraftStatus {
  uri: string;
  /** `null` for a draft that is not open. */
  version: number | null;
  publishable: boolean;
  pending: number;
  counts: Record<Status, number>;
}

/** Client to server. `null` means that the draft is not being checked. */
export const ReviewRequest = new RequestType<{ uri: string }, Review | null, void>('citeproof/review');

export interface Review {
  uri: string;
  version: number | null;
  /** It is no draft, as a README is none: show nothing. */
  quiet: boolean;
  state: 'checking' | 'asking' | 'publishable' | 'blocked' | 'no-claims' | 'needs-model' | 'failed';
  /** A few words: "checking 3 of 12", "2 contradicted, 1 unsupported". */
  headline: string;
  /** The counts and their caveat, or why the check failed. */
  summary: string[];
  /** What remote judges cost in the last run. */
  spending?: string;
  /** In document order. */
  items: ReviewItem[];
}

/** Where a claim or a finding stands once sign-offs are taken in. */
export type Standing = Status | 'finding' | 'rejected' | 'unsigned' | 'pending' | 'signed' | 'ignored';

export const STANDING_LABELS: Record<Standing, string> = {
  contradicted: 'Contradicted',
  rejected: 'Rejected by an editor',
  unsupported: 'Unsupported',
  escalate: 'Needs an editor',
  unchecked: 'Unchecked',
  finding: 'Blocking finding',
  unsigned: 'Awaits a sign-off',
  pending: 'Being checked',
  supported: 'Supported',
  signed: 'Signed off',
  ignored: 'Ignored',
};

/** The claims that each bulk fix takes. Claims are never hedged in bulk. */
export const FIXABLE_IN_BULK: Record<BulkFixKind, Standing[]> = {
  correct: ['contradicted'],
  remove: ['contradicted', 'unsupported', 'escalate'],
};

export type BulkFixKind = 'correct' | 'remove';

/** Names a claim or a finding. `uri` is the draft's. */
export interface ItemId {
  uri: string;
  id: string;
}

/** A claim, or a finding that blocks publishing or did so until it was signed off. */
export interface ReviewItem extends ItemId {
  location: Location;
  /** The claim's prose, or the finding's message. */
  text: string;
  standing: Standing;
  blocking: boolean;
}

/** Client to server. `null` means that the item is gone. */
export const EvidenceRequest = new RequestType<EvidenceQuery, ItemEvidence | null, void>('citeproof/evidence');

export interface EvidenceQuery extends ItemId {
  /** A hedge is judged before it is offered, so an answer without the fixes comes sooner. */
  withoutFixes?: boolean;
}

export interface ItemEvidence extends ReviewItem {
  reasons: string[];
  /** Who judged, and who signed. */
  record: string[];
  passages: PassageInContext[];
  /** Their edits hold for this version of the draft only. */
  fixes: CodeAction[];
  version: number | null;
}

export interface PassageInContext {
  /** The source's title and date, and the page, time or line. */
  label: string;
  before: string;
  quote: string;
  after: string;
  location?: Location;
}

/** The scheme of a read-only document with the text that was read out of a PDF, a web page or a Word file. */
export const SOURCE_SCHEME = 'citeproof-source';

/** The JSON in the query of such a document's address. The span is the passage to mark. */
export interface SourceQuery extends Span {
  uri: string;
  key: string;
}

/** Client to server. `null` means that the source cannot be read. */
export const SourceTextRequest = new RequestType<SourceQuery, string | null, void>('citeproof/sourceText');

/** Client to server: the name under which to store a key for this judge. `null` means that it takes none. */
export const KeySlotRequest = new RequestType<
  { name: Exclude<JudgeName, 'local'>; url?: string },
  { name: string; required: boolean } | null,
  void
>('citeproof/keySlot');

/** What the writer gave for an action that needs more than a click. */
export interface ActionInput {
  by?: string;
  reason?: string;
  text?: string;
  file?: string;
}

/** For `workspace/executeCommand`, each with its one argument and its result. A failure is shown, and gives `null`. */
export interface Commands {
  act: [{ action: Action } & ActionInput, { edited: string[] }];
  reveal: [Location, void];
  check: [{ uri: string; unpaid?: boolean }, void];
  checkWorkspace: [{ unpaid?: boolean }, void];
  pause: [object, void];
  resume: [object, void];
  fetch: [{ uri: string }, void];
  checkLinks: [{ uri: string }, void];
  initSources: [{ uri: string }, void];
  bulkFix: [{ kind: BulkFixKind; claims: ItemId[] }, void];
  secondLook: [{ uri: string }, Question[]];
  downloadModels: [object, void];
  testJudge: [{ judge: JudgeName }, { ok: boolean; message: string }];
  forgetConsent: [object, void];
  diagnose: [object, void];
}

export function commandId(name: keyof Commands): string {
  return `citeproof.server.${name}`;
}
