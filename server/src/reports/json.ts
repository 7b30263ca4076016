import type { Report, ReportedClaim, ReportedEvidence, ReportedFinding } from '../engine';
import { displayPath, type Run } from './run';
import { describeRun } from './wording';

/** Other programs rely on this shape: fields may be added, never changed. docs/command-line.md describes it. */
export function jsonReport(run: Run): Record<string, unknown> {
  const { reports, folder } = run;
  const { publishable, ...counts } = run.summary;
  return {
    publishable,
    claims: reports.flatMap((report) => report.claims.map((claim) => jsonClaim(claim, folder))),
    findings: reports.flatMap((report) => report.findings.map((finding) => jsonFinding(finding, folder))),
    pointers: reports.flatMap((report) =>
      report.pointers.map(({ id, path, cites, text, range }) => ({
        id,
        file: displayPath(path, folder),
        cites,
        text,
        range,
      })),
    ),
    files: reports.map((report) => jsonFile(report, folder)),
    summary: { ...counts, text: describeRun(run).join(' ') },
    failures: run.failures,
    spending: run.spending,
    version: run.version,
  };
}

function jsonClaim(claim: ReportedClaim, folder: string): object {
  return {
    id: claim.id,
    file: displayPath(claim.path, folder),
    cites: claim.cites,
    text: claim.text,
    range: claim.range,
    status: claim.status,
    supported: claim.supported,
    contradicted: claim.contradicted,
    judge: claim.judge,
    reasons: claim.reasons,
    evidence: claim.evidence.map((evidence) => jsonEvidence(evidence, folder)),
    blocking: claim.blocking,
    ignored: claim.ignored,
    cause: claim.cause,
    causeCode: claim.causeCode,
    signOff: claim.signOff,
    confidential: claim.confidential,
  };
}

function jsonFinding(finding: ReportedFinding, folder: string): object {
  return {
    id: finding.id,
    code: finding.code,
    severity: finding.severity,
    blocking: finding.blocking,
    file: displayPath(finding.path, folder),
    message: finding.message,
    range: finding.range,
    claim: finding.claim,
    evidence: finding.evidence.map((evidence) => jsonEvidence(evidence, folder)),
    signOff: finding.signOff,
  };
}

function jsonEvidence(evidence: ReportedEvidence, folder: string): object {
  const { source, quote, start, end, page, time, line, location } = evidence;
  return { source, quote, start, end, page, time, file: location && displayPath(location.path, folder), line };
}

function jsonFile(report: Report, folder: string): object {
  return {
    file: displayPath(report.path, folder),
    publishable: report.summary.publishable && report.failures.length === 0,
    excluded: report.excluded,
    sources: Object.values(report.sources).map(({ key, title, authors, date, url, path, confidential }) => ({
      key,
      title,
      authors,
      date,
      url,
      file: path && displayPath(path, folder),
      confidential,
    })),
  };
}
