import { failedCitations, onlyPoints } from './citation-uses';
import type { FindingRule } from './finding';
import { sourceFixes } from './source-fixes';

/** A page that is blocked, or a file that cannot be read, is at least known to exist. */
const NOT_KNOWN_TO_EXIST = ['missing-file', 'not-allowed', 'never-fetched', 'fetch-failed', 'dead-link'] as const;

export const unverifiedPointer: FindingRule = {
  code: 'unverified-pointer',
  description: 'A citation points to a file or an address that is not known to exist.',
  severity: 'warning',
  inDraft: (view) =>
    failedCitations(view.claims, NOT_KNOWN_TO_EXIST)
      .filter(({ about, citation }) => onlyPoints(about.claim, citation))
      .map(({ about, citation, cited, failure }) => ({
        span: citation.marker,
        message: `This citation only points to its source, which must exist. ${failure.message}`,
        subject: `${citation.key}: ${about.claim.text}`,
        blocking: true,
        about,
        fixes: () => sourceFixes(view, citation, cited),
      })),
};
