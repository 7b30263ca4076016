import type { Passage } from '../evidence/passage';
import type { Span } from '../text/span';

/** Words that a claim gives as a direct quote. The span indexes the claim's text, inside the quotation marks. */
export type Quotation =
  | { state: 'verbatim'; span: Span; evidence: Passage }
  | { state: 'misquoted'; span: Span; evidence: Passage; sourceWords: string }
  | { state: 'absent'; span: Span };
