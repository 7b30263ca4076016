import { editFix } from '../fixes/fix';
import { removePlaceholder } from '../fixes/remove';
import type { FindingRule } from './finding';

const SURROUNDING_CHARACTERS = 200;
const SURROUNDING_WORDS = 5;

export const placeholder: FindingRule = {
  code: 'placeholder',
  description: 'A `[]` marks the place of a claim that was removed.',
  severity: 'warning',
  inDraft: ({ draft, file }) =>
    draft.placeholders.map((span) => {
      const before = draft.text.slice(Math.max(0, span.start - SURROUNDING_CHARACTERS), span.start);
      return {
        span,
        message: 'This [] marks where a claim was removed. Write something in its place, or delete it.',
        subject: `${before.trim().split(/\s+/).slice(-SURROUNDING_WORDS).join(' ')} []`,
        blocking: true,
        fixes: () => [editFix('Remove the []', 'remove', file, removePlaceholder(draft, span))],
      };
    }),
};
