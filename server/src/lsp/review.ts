import { describeSummary, type Report } from '../engine';
import type { Review, ReviewItem, Standing } from '../protocol';
import { comparePositions, type Item, isAccepted, standingOf } from './items';
import type { Session } from './session';

/** What can block publishing, gravest first, in the words for one and for many. */
const BLOCKERS: [Standing, string, string?][] = [
  ['contradicted', 'contradicted'],
  ['rejected', 'rejected'],
  ['unsupported', 'unsupported'],
  ['escalate', 'for an editor'],
  ['unchecked', 'unchecked'],
  ['finding', 'blocking finding', 'blocking findings'],
  ['unsigned', 'to sign'],
];

export async function reviewOf(session: Session, { uri }: { uri: string }): Promise<Review | null> {
  const { documents, drafts, editor, notices } = session;
  const path = documents.pathOf(uri);
  await drafts.current(path);
  const own = drafts.outcomeOf(path);
  const host = drafts.hostOf(path);
  const outcome = drafts.outcomeOf(host);
  if (!own || !outcome) return null;
  const { report } = outcome;
  const common = { uri, version: own.version, quiet: report?.quiet ?? false, spending: notices.spending };
  if (!report)
    return {
      ...common,
      state: 'failed',
      headline: 'check failed',
      summary: [editor.explain(outcome.error)],
      items: [],
    };

  const items = [...report.claims, ...report.findings.filter((finding) => finding.blocking || isAccepted(finding))]
    .flatMap((item) => reviewItemOf(session, report, item) ?? [])
    .sort(
      (a, b) =>
        a.location.uri.localeCompare(b.location.uri) ||
        comparePositions(a.location.range.start, b.location.range.start),
    );
  const summary = [...describeSummary(report.summary), ...report.failures.map(({ message }) => message)];
  return { ...common, ...stateOf(session, report, items), summary, items };
}

export function reviewItemOf({ documents }: Session, report: Report, item: Item): ReviewItem | undefined {
  const { id, path, range, blocking } = item;
  if (!range) return undefined;
  return {
    uri: documents.uriOf(report.path),
    id,
    location: documents.locationOf({ path, range }),
    text: 'status' in item ? item.text : item.message,
    standing: standingOf(item),
    blocking: blocking && !('pending' in item && item.pending),
  };
}

function stateOf(
  { models, notices }: Session,
  report: Report,
  items: ReviewItem[],
): Pick<Review, 'state' | 'headline'> {
  const { claims, pending, publishable, matched, signed, hedged, ignored } = report.summary;
  if (pending > 0 && notices.unanswered > 0) return { state: 'asking', headline: 'waiting for your answer' };
  if (pending > 0) return { state: 'checking', headline: `checking ${claims - pending + 1} of ${claims}` };
  if (publishable && claims === 0) return { state: 'no-claims', headline: 'no cited claims' };
  if (publishable) {
    const tallies = Object.entries({ matched, signed, hedged, ignored }).filter(([, count]) => count > 0);
    const counted = tallies.map(([name, count]) => `${count} ${name}`).join(', ');
    return { state: 'publishable', headline: `publishable (${counted})` };
  }
  if (report.failures.some(({ kind }) => kind === 'model-missing'))
    return models.downloading
      ? { state: 'checking', headline: 'downloading the model' }
      : { state: 'needs-model', headline: 'model not downloaded' };
  const blockers = BLOCKERS.flatMap(([standing, one, many = one]) => {
    const count = items.filter((item) => item.blocking && item.standing === standing).length;
    return count > 0 ? [`${count} ${count === 1 ? one : many}`] : [];
  });
  return { state: 'blocked', headline: blockers.join(', ') || 'blocked' };
}
