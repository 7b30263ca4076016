import {
  describeClaim,
  type Range,
  type Report,
  type ReportedClaim,
  type ReportedEvidence,
  type ReportedFinding,
  type ReportedSignOff,
  type Severity,
} from '../engine';

/** A claim or a finding, in the one shape that the formats list. */
export interface Entry {
  id: string;
  /** A claim's status, or a finding's code. */
  code: string;
  /** A claim that needs nobody's attention has none. */
  severity: Severity | undefined;
  blocking: boolean;
  path: string;
  range: Range | undefined;
  /** All that there is to say, for a format that has room for one message. */
  message: string;
  /** The same in separate sentences, for a format that shows the code beside them. */
  reasons: string[];
  evidence: ReportedEvidence[];
  signOff: ReportedSignOff | undefined;
  claim?: ReportedClaim;
}

/** The draft's own entries come first, in document order, and then those of each other file. */
export function entriesOf(report: Report): Entry[] {
  const entries = [...report.claims.map(claimEntry), ...report.findings.map(findingEntry)];
  const files = [...new Set([report.path, ...entries.map((entry) => entry.path)])];
  return entries.sort(
    (a, b) =>
      files.indexOf(a.path) - files.indexOf(b.path) ||
      (a.range?.start.line ?? 0) - (b.range?.start.line ?? 0) ||
      (a.range?.start.character ?? 0) - (b.range?.start.character ?? 0),
  );
}

export function isAccepted({ signOff }: { signOff?: ReportedSignOff }): boolean {
  return signOff?.decision === 'accept' && !signOff.lapsed;
}

function claimEntry(claim: ReportedClaim): Entry {
  const { id, status, blocking, path, range, evidence, signOff } = claim;
  const severity = blocking ? CLAIM_SEVERITIES[status] : undefined;
  const message = describeClaim(claim);
  const awaitsSignOff = status === 'supported' && blocking && !signOff;
  const reasons = claim.reportedOnce ? [SEE_THE_FINDING] : awaitsSignOff ? [message] : claim.reasons;
  return { id, code: status, severity, blocking, path, range, message, reasons, evidence, signOff, claim };
}

const SEE_THE_FINDING = 'Its source cannot be used. The cause is given once, in a finding.';

const CLAIM_SEVERITIES: Record<ReportedClaim['status'], Severity> = {
  contradicted: 'error',
  unsupported: 'warning',
  unchecked: 'warning',
  escalate: 'information',
  // It blocks when an editor rejected it, or the project wants greens signed.
  supported: 'warning',
};

function findingEntry(finding: ReportedFinding): Entry {
  const { id, code, blocking, path, range, message, evidence, signOff } = finding;
  const severity = isAccepted(finding) ? undefined : finding.severity;
  return { id, code, severity, blocking, path, range, message, reasons: [message], evidence, signOff };
}
