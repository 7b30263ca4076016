import { failedCitations, onlyPoints } from './citation-uses';
import type { FindingRule } from './finding';
import { sourceFixes } from './source-fixes';

export const unknownSource: FindingRule = {
  code: 'unknown-source',
  description: 'A citation names a key that no source has.',
  severity: 'warning',
  inDraft: (view) =>
    failedCitations(view.claims, ['unknown-key']).map(({ about, citation, cited, failure }) => ({
      span: citation.keySpan,
      message: failure.message,
      subject: `${citation.key}: ${about.claim.text}`,
      // A claim is unchecked, and blocks by itself.
      blocking: onlyPoints(about.claim, citation),
      about,
      fixes: () => sourceFixes(view, citation, cited),
    })),
};
