import type { WebProblemCode } from '../web/api';
import { citationsWhere, firstOfEach } from './citation-uses';
import type { FindingRule } from './finding';
import type { Severity } from './severity';
import { archivedCopyFix, sourceFixes } from './source-fixes';

/** What the last fetch found wrong with a work. The checks are the fetch's own, so these differ only in weight. */
export const webProblems: FindingRule[] = [
  rule('retracted', 'error', 'A cited work has been retracted.'),
  rule('dead-link', 'warning', 'A cited address answers that the page is gone.'),
  rule('expression-of-concern', 'warning', 'The publisher has expressed concern about a cited work.'),
  rule('unknown-doi', 'warning', 'No registry knows a cited DOI or arXiv id.'),
  rule('doi-mismatch', 'warning', 'A DOI or arXiv id belongs to a work with another title or year.'),
  rule('corrected', 'information', 'A correction of a cited work has been published.'),
  rule('preprint-copy', 'information', 'Claims were checked against a preprint, not the published version.'),
];

function rule(code: WebProblemCode, severity: Severity, description: string): FindingRule {
  const blocking = code === 'retracted';
  return {
    code,
    description,
    severity,
    inDraft(view) {
      const uses = citationsWhere(view.claims, (cited) => cited.webProblems.some((problem) => problem.code === code));
      // To cite a retracted work for one thing, knowingly, does not clear it for another.
      return (blocking ? uses : firstOfEach(uses)).map(({ about, citation, cited }) => ({
        span: citation.marker,
        message: cited.webProblems.flatMap((problem) => (problem.code === code ? problem.message : [])).join(' '),
        subject: blocking ? `${cited.key}: ${about.claim.text}` : cited.key,
        blocking,
        about,
        fixes: () =>
          code === 'dead-link' ? [archivedCopyFix(view, cited), ...sourceFixes(view, citation, cited)] : [],
      }));
    },
  };
}
