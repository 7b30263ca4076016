import type { Report, ReportedClaim, ReportedFinding, SourceSummary } from '../engine';

export const WITHHELD = 'The details are withheld, because the source is confidential.';

/** A copy that may be passed on. It keeps the verdicts, and of a confidential source only its key. */
export function withholdConfidential(report: Report): Report {
  const secretClaims = new Set(report.claims.filter((claim) => claim.confidential).map(({ id }) => id));
  return {
    ...report,
    claims: report.claims.map(withholdFromClaim),
    findings: report.findings.map((finding) => withholdFromFinding(finding, secretClaims)),
    sources: Object.fromEntries(Object.entries(report.sources).map(([key, source]) => [key, withholdSource(source)])),
  };
}

function withholdFromClaim(claim: ReportedClaim): ReportedClaim {
  if (!claim.confidential) return claim;
  // A cause may name the source's file or address. Its code says enough.
  return { ...claim, reasons: [WITHHELD], cause: claim.cause && WITHHELD, evidence: [] };
}

/** A finding on such a claim, such as a dead link, may name the source's address. */
function withholdFromFinding(finding: ReportedFinding, secretClaims: Set<string>): ReportedFinding {
  const secret = finding.confidential || (finding.claim !== undefined && secretClaims.has(finding.claim));
  return secret ? { ...finding, message: WITHHELD, evidence: [] } : finding;
}

/** A title or a file's name can identify an informant as surely as their words. */
function withholdSource(source: SourceSummary): SourceSummary {
  return source.confidential ? { key: source.key, confidential: true } : source;
}
