import { UserError, type Report, type SignOffRequest } from '../../engine';
import { describeRun } from '../../reports/wording';
import { checkDraft, checkOnlyDraft, shown, type SourcesFlag } from '../drafts';
import { EXIT, type ExitStatus } from '../exit-status';
import type { Session } from '../session';
import { runOf } from './check';

export interface SignFlags extends SourcesFlag {
  claim: string[];
  by?: string;
  reason?: string;
  reject?: boolean;
  revoke?: boolean;
}

export async function sign(session: Session, paths: string[], flags: SignFlags): Promise<ExitStatus> {
  const { engine, terminal } = session;
  const request = flags.revoke ? undefined : requestOf(flags);
  const report = await checkOnlyDraft(session, paths, flags);
  // Every id is looked up first, so that a slip in one signs none.
  const subjects = [...new Set(flags.claim)].map((id) => ({ id, subject: describeSubject(report, id) }));
  for (const { id, subject } of subjects) {
    if (request) await engine.sign(report, id, request);
    else await engine.revoke(report, id);
    const done = !request ? 'Revoked the decision on' : flags.reject ? 'Rejected' : 'Signed off';
    terminal.print(`${done} ${id} ${subject}`);
  }
  const after = await checkDraft(session, report.path, flags);
  for (const line of describeRun(runOf(session, [after]))) terminal.print(line);
  return EXIT.ok;
}

export function unknownId(report: Report, id: string): UserError {
  return new UserError(
    `Nothing in ${shown(report.path)} has the id "${id}". An id changes with its sentence: citeproof check lists them.`,
  );
}

function requestOf({ by, reason, reject }: SignFlags): SignOffRequest {
  if (!by?.trim()) throw new UserError('Say who decides, with --by NAME.');
  return { by: by.trim(), reason, decision: reject ? 'reject' : 'accept' };
}

function describeSubject(report: Report, id: string): string {
  const claim = report.claims.find((candidate) => candidate.id === id);
  if (claim) return `(${claim.status}): ${claim.text}`;
  const finding = report.findings.find((candidate) => candidate.id === id);
  if (finding) return `(${finding.code})`;
  throw unknownId(report, id);
}
