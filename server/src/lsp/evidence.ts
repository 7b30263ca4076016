import { describeSignOff, type Report, type ReportedEvidence } from '../engine';
import type { EvidenceQuery, ItemEvidence, PassageInContext, SourceQuery } from '../protocol';
import { actionsFor } from './code-actions';
import { type Item, itemOf } from './items';
import { labelOf, locationOfPassage } from './passages';
import { reviewItemOf } from './review';
import type { Session } from './session';

/** How much of the source is shown on each side of a passage. */
const CONTEXT_LENGTH = 200;

/** All that the evidence panel shows of one claim or finding. */
export async function evidenceFor(
  session: Session,
  { uri, id, withoutFixes }: EvidenceQuery,
  signal: AbortSignal,
): Promise<ItemEvidence | null> {
  const path = session.documents.pathOf(uri);
  const report = await session.drafts.currentOrChecked(path);
  const item = report && itemOf(report, id);
  const reviewItem = report && item && reviewItemOf(session, report, item);
  if (!report || !item || !reviewItem) return null;
  const version = session.documents.at(item.path)?.version ?? null;
  const [fixes, ...passages] = await Promise.all([
    withoutFixes ? [] : actionsFor(session, { report, item }, signal),
    ...item.evidence.map((evidence) => inContext(session, report, evidence)),
  ]);
  return {
    ...reviewItem,
    reasons: 'status' in item ? item.reasons : [],
    record: recordOf(item),
    passages,
    fixes,
    version,
  };
}

export async function sourceText(
  { documents, drafts, engine }: Session,
  { uri, key }: SourceQuery,
): Promise<string | null> {
  const report = await drafts.currentOrChecked(documents.pathOf(uri));
  return (report && (await engine.source(report, key))?.text) ?? null;
}

function recordOf(item: Item): string[] {
  const lines = item.signOff ? [describeSignOff(item.signOff)] : [];
  if (!('status' in item) || item.supported === null || item.contradicted === null) return lines;
  const scores = `supported ${item.supported.toFixed(2)}, contradicted ${item.contradicted.toFixed(2)}`;
  return [...lines, `The ${item.judge} judge's scores: ${scores}.`];
}

async function inContext(session: Session, report: Report, evidence: ReportedEvidence): Promise<PassageInContext> {
  const { start, end, quote } = evidence;
  const whole = (await session.engine.source(report, evidence.source))?.text ?? '';
  // The source may have changed since the check, and then its offsets mean nothing.
  const text = whole.slice(start, end) === quote ? whole : '';
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const after = text.slice(end, end + CONTEXT_LENGTH);
  return {
    label: labelOf(report, evidence),
    before: before && start > CONTEXT_LENGTH ? before.replace(/^\S{0,40}\s*/, '… ') : before.trimStart(),
    quote,
    after: text.length > end + CONTEXT_LENGTH ? after.replace(/\s\S{0,40}$|$/, ' …') : after.trimEnd(),
    location: locationOfPassage(session, report, evidence),
  };
}
