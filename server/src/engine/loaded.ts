import type { Draft, DraftClaim } from '../draft/draft';
import type { SentenceHinter } from '../findings/hints/sentence-hints';
import type { Ledger } from '../signoffs/ledger';
import type { Entry } from '../sources/entry';
import type { LineIndex } from '../text/line-index';
import type { Span } from '../text/span';
import type { Basis } from './basis';
import type { Session } from './sessions';
import type { Surroundings } from './surroundings';

/** A draft or a claims file that has been read, with its sources. Its verdicts come later. */
export interface Loaded {
  path: string;
  /** As the caller chose it. */
  sourcesFile?: string;
  session: Session;
  surroundings: Surroundings;
  /** The file itself comes first, then those that it includes. */
  files: [LoadedFile, ...LoadedFile[]];
  /** In document order, without the pointers. */
  claims: Item[];
  pointers: DraftItem[];
  unused: Entry[];
  /** Why there is nothing to show, if so. */
  silence?: 'excluded' | 'no-draft';
}

export interface LoadedFile {
  path: string;
  text: string;
  lines: LineIndex;
  ledger: Ledger;
  /** A claims file has none. */
  draft?: Draft;
  /** Its own claims and pointers. */
  items: DraftItem[];
  /** Worked out for the first report. No verdict changes them. */
  sentenceHints?: ReturnType<SentenceHinter>;
  brokenIncludes: { span: Span; message: string }[];
}

export interface Item {
  /** Unique in the report. */
  id: string;
  file: LoadedFile;
  basis: Basis;
  /** A row of a claims file has none. */
  claim?: DraftClaim;
}

export interface DraftItem extends Item {
  claim: DraftClaim;
}

/** What a sign-off names: the id within its own file, so that an included file checked alone agrees. */
export function idInFile({ id, claim }: Item): string {
  return claim?.id ?? id;
}
