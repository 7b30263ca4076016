import type { Passage } from '../evidence/passage';
import type { Replacement, Span } from '../text/span';

/** What arithmetic says of one claim. Spans and replacements index the claim's text. */
export interface Comparison {
  /** `agree` needs every figure and direction to agree, and at least one. One sure conflict makes `conflict`. */
  outcome: 'agree' | 'conflict' | 'silent';
  figures: FigureCheck[];
  /** The outcome is `agree` and the paired passages hold all else that the claim says, so no model is needed. */
  settled: boolean;
  /** Put in, these restate the agreeing figures in the source's words, so that a model need not count. */
  restatements: Replacement[];
}

/** One figure, date or direction of the claim. */
export interface FigureCheck {
  span: Span;
  /**
   * - `agrees`, `conflicts`: surely paired with a figure for the same thing and time.
   * - `unpaired`: the source holds or implies it, but perhaps of something else. Also a direction with no pair.
   * - `absent`: the source neither holds nor implies it, or does so only for another year. Never green.
   */
  state: 'agrees' | 'conflicts' | 'unpaired' | 'absent';
  /** A sentence that shows the sum: "The source says 14 minutes, the draft 40." */
  reason?: string;
  evidence: Passage[];
  /** Puts in the source's figure or direction, in the draft's style. */
  correction?: Replacement;
  /** The source's figure is too near to call this wrong and too far to call it right. Neither green nor red. */
  borderline?: boolean;
  /**
   * A different figure that seems to be for the same thing, though the wording leaves doubt. If a judge finds the claim
   * supported once this correction is put in, the pairing holds and the claim is contradicted.
   */
  rival?: { reason: string; evidence: Passage[]; correction: Replacement };
}
