import { join } from 'node:path';
import { type Diagnostic, type DiagnosticRelatedInformation, DiagnosticSeverity, Range } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import {
  describeClaim,
  describeSignOff,
  docsPageOf,
  type Report,
  type ReportedClaim,
  type ReportedEvidence,
  type ReportedFinding,
  type Severity,
  type Status,
} from '../engine';
import { isAccepted } from './items';
import { labelOf, locationOfPassage, shortened } from './passages';
import type { Session } from './session';

const SOURCE = 'citeproof';
const RELATED_QUOTE_LENGTH = 300;

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** A supported claim has a diagnostic only when an editor rejected it, or has yet to sign it. */
const STATUS_SEVERITIES: Record<Status, Severity> = {
  contradicted: 'error',
  unsupported: 'warning',
  unchecked: 'warning',
  escalate: 'information',
  supported: 'information',
};

/** By the file that they lie in: the draft, one that it includes, or a sources file. */
export function diagnosticsOf(session: Session, report: Report): Map<string, Diagnostic[]> {
  const byFile = new Map<string, Diagnostic[]>();
  if (report.quiet) return byFile;
  for (const item of [...report.claims, ...report.findings]) {
    const diagnostic = diagnosticOf(session, report, item);
    if (diagnostic && !byFile.get(item.path)?.push(diagnostic)) byFile.set(item.path, [diagnostic]);
  }
  return byFile;
}

export function diagnosticOf(
  session: Session,
  report: Report,
  item: ReportedClaim | ReportedFinding,
): Diagnostic | undefined {
  const said = 'status' in item ? sayOfClaim(item) : sayOfFinding(item);
  if (!said || !item.range) return undefined;
  const relatedInformation = linksTo(session, report, item.evidence);
  return {
    range: item.range,
    source: SOURCE,
    code: said.code,
    codeDescription: { href: docsAddress(docsPageOf(said.code)) },
    severity: SEVERITIES[said.severity],
    message: said.message,
    ...(relatedInformation.length > 0 && { relatedInformation }),
  };
}

export function failureDiagnostic(message: string): Diagnostic {
  return {
    range: Range.create(0, 0, 1, 0),
    source: SOURCE,
    code: 'check-failed',
    codeDescription: { href: docsAddress('vs-code.md#check-failed') },
    severity: DiagnosticSeverity.Error,
    message,
  };
}

interface Said {
  code: string;
  severity: Severity;
  message: string;
}

function sayOfClaim(claim: ReportedClaim): Said | undefined {
  if (claim.pending || !claim.blocking || claim.reportedOnce) return undefined;
  const rejected = claim.status === 'supported' && claim.signOff?.decision === 'reject' && !claim.signOff.lapsed;
  const severity = rejected ? 'warning' : STATUS_SEVERITIES[claim.status];
  return { code: claim.status, severity, message: describeClaim(claim) };
}

function sayOfFinding(finding: ReportedFinding): Said | undefined {
  const { code, severity, message, signOff } = finding;
  if (isAccepted(finding)) return undefined;
  return { code, severity, message: signOff ? `${message} ${describeSignOff(signOff)}` : message };
}

/** VS Code shows these above our own hover, which has the quotes already. So it gets one bare link for each source. */
function linksTo(session: Session, report: Report, passages: ReportedEvidence[]): DiagnosticRelatedInformation[] {
  const bare = session.editor.reviews;
  return passages.flatMap((evidence) => {
    if (bare && passages.find(({ source }) => source === evidence.source) !== evidence) return [];
    const location = locationOfPassage(session, report, evidence);
    const quoted = `${labelOf(report, evidence)}: “${shortened(evidence.quote, RELATED_QUOTE_LENGTH)}”`;
    return location ? { location, message: bare ? 'the passage' : quoted } : [];
  });
}

/** The manual ships beside the bundle. */
function docsAddress(pageAndAnchor: string): string {
  const [page = '', fragment] = pageAndAnchor.split('#');
  return URI.file(join(__dirname, '../docs', page))
    .with({ fragment })
    .toString();
}
