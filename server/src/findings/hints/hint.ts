import type { RankedPassage } from '../../evidence/passage';
import type { Source } from '../../sources/source';
import type { Replacement } from '../../text/span';
import type { Evidence, Verdict } from '../../verdict/verdict';

/** A finding that never blocks publishing. It is about one sentence or claim, as a whole. */
export interface Hint {
  code: string;
  message: string;
  evidence: Evidence[];
  /** Its replacements index the claim's text. */
  fix?: { title: string; replacements: Replacement[] };
}

export interface HintKind {
  code: string;
  description: string;
  onByDefault: boolean;
}

export interface CheckedClaim {
  text: string;
  verdict: Pick<Verdict, 'status' | 'supported' | 'evidence'>;
  /** The cited sources that could be read. */
  sources: Source[];
}

export interface HintContext {
  today: Date;
  /** The project's kinds of source, best first. */
  sourceRanks: readonly string[];
  /** The project's readable sources of these kinds, each with its passages ranked for the claim. */
  sourcesOfKinds(kinds: string[], claimText: string): Promise<{ source: Source; passages: RankedPassage[] }[]>;
}

export interface ClaimRule extends HintKind {
  check(
    claim: CheckedClaim,
    context: HintContext,
  ): Omit<Hint, 'code'> | undefined | Promise<Omit<Hint, 'code'> | undefined>;
}
