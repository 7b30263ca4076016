import type { DraftProblem } from '../draft/draft';
import { sha256 } from '../text/hash';
import { sliceSpan } from '../text/span';
import type { FindingRule } from './finding';

/** These are found as the draft is parsed. */
export const draftProblems: FindingRule[] = [
  rule('unreadable-block', 'A stretch of the draft could not be read, so its claims were not checked.'),
  rule('bad-front-matter', "The draft's front matter cannot be read."),
  rule('bad-comment', 'A comment addressed to Citeproof is not one that it knows.'),
  rule('stray-marker', 'A marker stands in a block of its own, so it covers no sentence.'),
];

function rule(code: DraftProblem['code'], description: string): FindingRule {
  return {
    code,
    description,
    severity: 'warning',
    inDraft: ({ draft }) =>
      draft.problems
        .filter((problem) => problem.code === code)
        .map(({ span, message }) => ({
          span,
          message,
          subject: sha256(sliceSpan(draft.text, span)),
          blocking: code === 'unreadable-block',
        })),
  };
}
