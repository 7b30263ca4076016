import type { Report, ReportedClaim, ReportedFinding, SourceSummary } from '../engine';

export const WITHHELD = 'The details are withheld, because the source is confidential.';

/** A copy that may be passed on. It keeps the verdicts, and of a confidential source only its key. */
export function withholdConfidential(report: Report): Report {
  return {
    ...report,
    claims: report.claims.map(withholdFromClaim),
    findings: report.findings.map(withholdFromFinding),
    sources: Object.fromEntries(Object.entries(report.sources).map(([key, source]) => [key, withholdSource(source)])),
  };
}

function withholdFromClaim(claim: ReportedClaim): ReportedClaim {
  if (!claim.confidential) return claim;
  return { ...claim, reasons: [claim.cause ?? WITHHELD], evidence: [] };
}

function withholdFromFinding(finding: ReportedFinding): ReportedFinding {
  return finding.confidential ? { ...finding, message: WITHHELD, evidence: [] } : finding;
}

/** A title or a file's name can identify an informant as surely as their words. */
function withholdSource(source: SourceSummary): SourceSummary {
  return source.confidential ? { key: source.key, confidential: true } : source;
}
