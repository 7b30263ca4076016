import { absenceAsProof } from './absence-as-proof';
import { betterSourceDisagrees } from './better-source-disagrees';
import { estimateAsFact } from './estimate-as-fact';
import type { CheckedClaim, ClaimRule, Hint, HintContext, HintKind } from './hint';
import { illustrativeData } from './illustrative-data';
import { leaningAfterRemoval } from './leaning-after-removal';
import { selfAssessment } from './self-assessment';
import { staleSource } from './stale-source';
import { uncitedClaim } from './uncited-claim';
import { undatedSource } from './undated-source';
import { weakSource } from './weak-source';

/** The gravest first, because a claim gets one hint at most. */
const CLAIM_RULES: ClaimRule[] = [
  betterSourceDisagrees,
  illustrativeData,
  absenceAsProof,
  estimateAsFact,
  selfAssessment,
  staleSource,
  undatedSource,
  weakSource,
];

export const HINT_KINDS: readonly HintKind[] = [uncitedClaim, leaningAfterRemoval, ...CLAIM_RULES];

/** A claim that is contradicted or unchecked has a graver fault, and gets no hint. */
export async function hintForClaim(
  claim: CheckedClaim,
  context: HintContext,
  isOn: (code: string) => boolean,
): Promise<Hint | undefined> {
  if (claim.verdict.status === 'contradicted' || claim.verdict.status === 'unchecked') return undefined;
  for (const rule of CLAIM_RULES) {
    const found = isOn(rule.code) ? await rule.check(claim, context) : undefined;
    if (found) return { code: rule.code, ...found };
  }
  return undefined;
}
