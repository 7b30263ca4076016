import { anyOf } from '../../text/any-of';
import { backingOf, shareOfWords } from './backing';
import type { ClaimRule } from './hint';
import { isHedged } from './wording';

const QUALIFIER =
  '((clear|strong|good|conclusive|convincing|direct|credible|scientific|reliable|firm|significant|consistent|sufficient|enough|any) ){0,2}';
const NO_EVIDENCE = anyOf(
  `\\b(no|little|insufficient|lack of|not|(not|n['’]t|never) (find|found|see|seen)|failed to find) ${QUALIFIER}(evidence|proof|indications?)\\b`,
  '\\b(not|never) (yet )?been (shown|proven|proved|demonstrated|established)\\b',
  '(没有|尚无|未发现|无)(任何|明确|直接)?的?证据',
);
const DENIES =
  /\b(not(?! only)|no|never|none|cannot|neither|unrelated|harmless|safe|ineffective)\b|n['’]t\b|不会|不能|没有|无关|无害/i;
const KEEPS_THE_DOUBT =
  /\b(evidence|proof|indications?|signs?|found|finds?|observed|detected|seen|known|shown|proven|established|significant(ly)?)\b|证据|发现/i;
const LEAST_OVERLAP = 0.4;

export const absenceAsProof: ClaimRule = {
  code: 'absence-as-proof',
  description: '"No evidence of" is cited as proof of absence.',
  onByDefault: true,

  check(claim) {
    if (!DENIES.test(claim.text) || KEEPS_THE_DOUBT.test(claim.text) || isHedged(claim.text)) return undefined;
    const [closest] = backingOf(claim);
    const cue = closest && NO_EVIDENCE.exec(closest.evidence.quote);
    if (!cue) return undefined;
    // What was not found must be what the claim denies, and not some other part of a long sentence.
    const clause = closest.evidence.quote
      .split(/;|, (?:but|and|although|while) /)
      .find((part) => part.includes(cue[0]));
    if (shareOfWords(claim.text, clause ?? '') < LEAST_OVERLAP) return undefined;
    return {
      message: `The source says “${cue[0]}”, which does not show that there is nothing to find. Say what it says: that none was found.`,
      evidence: [closest.evidence],
    };
  },
};
