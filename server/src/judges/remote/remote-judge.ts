import type { Assertion } from '../../draft/claim';
import type { Clock, Files } from '../../ports';
import type { Judge, JudgeFailure, JudgeRequest } from '../judge';
import type { RemoteJudgeName } from './settings';

/** What the remote judges need from the outside world. */
export interface RemoteHost {
  fetch: (url: string, init: RequestInit) => Promise<Response>;
  files: Files;
  clock: Clock;
  /** The key kept under a name, in secret storage or else the environment. It is asked anew for each request. */
  key(name: string): string | undefined;
  /** For the user's eyes: a wait that has begun, or an answer that could not be recorded. */
  onNotice?: (notice: Notice) => void;
}

export interface Notice {
  message: string;
  /** Set when the notice is of a wait. */
  waitMs?: number;
}

/** As with `judge`, every method rejects only when its signal is aborted. */
export interface RemoteJudge extends Judge {
  readonly name: RemoteJudgeName;
  readonly model: string;
  readonly url: string;
  /** Whether a request may cost money. Such a judge runs on save or on request, not on each keystroke. */
  readonly paid: boolean;
  /** False while answers are replayed or recorded: a cached verdict would hide the file, or be left out of it. */
  readonly cacheable: boolean;
  /** What the user must agree to before the first request. `undefined` if nothing is ever sent. */
  readonly disclosure: Disclosure | undefined;
  /** What would fail every claim, found without a request: no key, or a missing or damaged replay file. */
  problem(): Promise<JudgeFailure | undefined>;
  /** Asks the service about one invented claim, so none of the user's text is sent. */
  test(signal?: AbortSignal): Promise<{ ok: true; message: string } | JudgeFailure>;
  /** Generative judges only. The sentence is not yet checked. `rejected` holds earlier ones that failed the check. */
  readonly rewrite?: (
    request: JudgeRequest,
    rejected: string[],
    signal?: AbortSignal,
  ) => Promise<{ ok: true; sentence: string | undefined } | JudgeFailure>;
  /** Claude only. Each address came from a search result; the most promising is first, and none is yet checked. */
  readonly searchWeb?: (
    claim: Assertion,
    signal?: AbortSignal,
  ) => Promise<{ ok: true; hits: SearchHit[] } | JudgeFailure>;
}

export interface Disclosure {
  /** The origin that receives the text. Consent is remembered under it. */
  destination: string;
  /** What goes where, and what it costs. */
  message: string;
  /** The same for a web search, where the judge can make one. */
  searchMessage?: string;
}

export interface SearchHit {
  url: string;
  title?: string;
}
