import { describeSummary, type Report, type ReportedEvidence } from '../engine';
import { displayPath, type Run } from './run';

/** The headline comes first. */
export function describeRun({ reports, summary, failures, spending, folder }: Run): string[] {
  const [headline = '', ...details] = describeSummary(summary);
  const excluded = reports
    .filter((report) => report.excluded)
    .map((report) => `Not checked: the project's configuration excludes ${displayPath(report.path, folder)}.`);
  if (failures.length > 0) return ['Not publishable: the check could not run in full.', ...details, ...excluded];
  if (spending.dryRun && spending.requests > 0) return ['A dry run: the remote judge was not asked.', ...details];
  return excluded.length === reports.length ? excluded : [headline, ...details, ...excluded];
}

/** Where a quote is from: "[minutes] Council minutes, 2026-02-03, p. 4". */
export function describeOrigin(evidence: ReportedEvidence, report: Report, folder: string): string {
  const source = report.sources[evidence.source];
  const line = evidence.line && evidence.location && `${displayPath(evidence.location.path, folder)}:${evidence.line}`;
  const details = [source?.title, source?.date, evidence.page && `p. ${evidence.page}`, evidence.time, line];
  return `[${evidence.source}] ${details.filter(Boolean).join(', ')}`.trimEnd();
}
