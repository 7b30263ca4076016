import path from 'node:path';
import {
  mergeSummaries,
  type Report,
  type ReportedClaim,
  type RunFailure,
  type Spending,
  type Summary,
} from '../engine';
import { isInside } from '../sources/file-view';

/** One check of one or more drafts: all that a report format needs. */
export interface Run {
  reports: Report[];
  /** Never publishable while there is a failure. */
  summary: Summary;
  /** Each is listed once, however many drafts it hit. */
  failures: RunFailure[];
  spending: Spending;
  /** Paths are shown relative to this. */
  folder: string;
  version: string;
  checkedAt: Date;
}

/** `failures` are those of the drafts that gave no report at all. */
export function summariseRun(parts: Omit<Run, 'summary'>): Run {
  const reports = withoutRepeatedFindings(parts.reports);
  const failures = [...parts.failures, ...reports.flatMap((report) => report.failures)];
  const summary = mergeSummaries(reports.map((report) => report.summary));
  const blockingFindings = reports.flatMap((report) => report.findings).filter((finding) => finding.blocking).length;
  return {
    ...parts,
    reports,
    summary: { ...summary, blockingFindings, publishable: summary.publishable && failures.length === 0 },
    failures: [...new Map(failures.map((failure) => [failure.message, failure])).values()],
  };
}

/** Whether the claim went unjudged for a cause that is the whole run's, and is told once. */
export function wasPassedOver({ causeCode }: ReportedClaim, { failures, spending }: Run): boolean {
  return (spending.dryRun && causeCode === 'not-allowed') || failures.some(({ kind }) => kind === causeCode);
}

/** With forward slashes on every system. A file outside the folder keeps its absolute path. */
export function displayPath(file: string, folder: string): string {
  return (isInside(folder, file) ? path.relative(folder, file) || '.' : file).split(path.sep).join('/');
}

/** Drafts that share a sources file each report what is wrong in it. */
function withoutRepeatedFindings(reports: Report[]): Report[] {
  const seen = new Set<string>();
  return reports.map((report) => ({
    ...report,
    findings: report.findings.filter(({ path: file, code, span, message }) => {
      if (file === report.path) return true;
      const key = JSON.stringify([file, code, span.start, message]);
      return !seen.has(key) && seen.add(key);
    }),
  }));
}
