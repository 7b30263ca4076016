import type { FindingRule } from './finding';

export const brokenInclude: FindingRule = {
  code: 'broken-include',
  description: 'A file that the draft includes cannot be read, so its claims were not checked.',
  severity: 'error',
  inDraft: ({ brokenIncludes, draft }) =>
    brokenIncludes.map(({ span, message }) => ({
      span,
      message,
      subject: draft.text.slice(span.start, span.end),
      blocking: true,
    })),
};
