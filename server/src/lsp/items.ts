import type { Range } from 'vscode-languageserver';
import { type Report, type ReportedClaim, type ReportedFinding, UserError } from '../engine';
import type { Standing } from '../protocol';
import type { Session } from './session';

export type Item = ReportedClaim | ReportedFinding;

export interface FoundItem {
  report: Report;
  item: Item;
}

/** The claims, then the findings, that touch a range of a draft or a sources file. */
export async function itemsAt({ drafts, checking }: Session, file: string, range: Range): Promise<FoundItem[]> {
  await checking.ready();
  const host = drafts.hostOf(file);
  const paths = drafts.dependentsOf(file).filter((path) => path !== file || host === file);
  const found = new Map<string, FoundItem>();
  for (const path of paths) {
    const report = await drafts.current(path);
    if (!report || report.quiet) continue;
    for (const item of [...report.claims, ...report.findings])
      if (item.path === file && item.range && touch(item.range, range)) found.set(item.id, { report, item });
  }
  return [...found.values()];
}

export function itemOf(report: Report, id: string): Item | undefined {
  return report.claims.find((claim) => claim.id === id) ?? report.findings.find((finding) => finding.id === id);
}

/** The report that a command works on. */
export async function requireReport({ drafts, checking }: Session, path: string): Promise<Report> {
  await checking.ready();
  const host = drafts.hostOf(path);
  const report = await drafts.currentOrChecked(host);
  if (report) return report;
  const outcome = drafts.outcomeOf(host);
  throw outcome && !outcome.report ? outcome.error : new UserError('The draft changed meanwhile. Try again.');
}

export function isAccepted({ signOff }: Item): boolean {
  return signOff?.decision === 'accept' && !signOff.lapsed;
}

export function standingOf(item: Item): Standing {
  if (isAccepted(item)) return 'signed';
  if (!('status' in item)) return 'finding';
  if (item.ignored) return 'ignored';
  if (item.pending) return 'pending';
  if (item.status !== 'supported' || !item.blocking) return item.status;
  return item.signOff && !item.signOff.lapsed ? 'rejected' : 'unsigned';
}

export function comparePositions(a: Range['start'], b: Range['start']): number {
  return a.line - b.line || a.character - b.character;
}

function touch(a: Range, b: Range): boolean {
  return comparePositions(a.start, b.end) <= 0 && comparePositions(b.start, a.end) <= 0;
}
