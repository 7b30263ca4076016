import { isPublishable } from '../verdict/publishable';
import { STATUSES, type Status } from '../verdict/verdict';
import type { Summary } from './report';

const TALLIES = [
  'claims',
  'pending',
  'matched',
  'signed',
  'rejected',
  'ignored',
  'hedged',
  'pointers',
  'linksNotChecked',
  'blockingClaims',
  'blockingFindings',
] as const;

/** The summary of several drafts together. Of none, it is all zeros. */
export function mergeSummaries(summaries: readonly Summary[]): Summary {
  const total = (count: (summary: Summary) => number): number => summaries.reduce((sum, one) => sum + count(one), 0);
  const tallies = Object.fromEntries(TALLIES.map((name) => [name, total((summary) => summary[name])]));
  const counts = Object.fromEntries(STATUSES.map((status) => [status, total((summary) => summary.counts[status])]));
  const merged = {
    ...(tallies as Pick<Summary, (typeof TALLIES)[number]>),
    counts: counts as Record<Status, number>,
    coverage: {
      sentences: total(({ coverage }) => coverage.sentences),
      cited: total(({ coverage }) => coverage.cited),
    },
  };
  return { publishable: isPublishable(merged), ...merged };
}

/** Sentences for the writer, the headline first. The word "publishable" never stands without the rest. */
export function describeSummary(summary: Summary): string[] {
  const { claims, counts, coverage } = summary;
  const statuses = STATUSES.filter((status) => counts[status] > 0).map((status) => `${counts[status]} ${status}`);
  return [
    headline(summary),
    statuses.length > 0 && `${count(claims, 'cited claim')}: ${statuses.join(', ')}.`,
    (claims > 0 || summary.hedged > 0) &&
      `${summary.matched} matched to a source, ${summary.signed} signed off, ` +
        `${summary.hedged} hedged without a source, ${summary.ignored} ignored.`,
    summary.rejected > 0 && `${count(summary.rejected, 'claim')} rejected by an editor.`,
    summary.pointers > 0 && `${count(summary.pointers, 'citation')} only pointing to a source, so not judged.`,
    summary.linksNotChecked > 0 && `${count(summary.linksNotChecked, 'link')} not checked.`,
    claims > 0 &&
      coverage.sentences > 0 &&
      `Cited claims cover ${coverage.cited} of ${count(coverage.sentences, 'sentence')} ` +
        `(${Math.floor((100 * coverage.cited) / coverage.sentences)}%).${coverage.cited < coverage.sentences ? ' The rest was not checked.' : ''}`,
    claims > 0 && 'Matching a source does not make a claim true.',
  ].filter((line) => line !== false);
}

function headline({ claims, pending, publishable, blockingClaims, blockingFindings }: Summary): string {
  if (pending > 0) return `Checking ${claims - pending + 1} of ${claims}.`;
  if (publishable) return claims > 0 ? 'Publishable.' : 'No cited claims.';
  const blockers = [
    blockingClaims > 0 && count(blockingClaims, 'claim'),
    blockingFindings > 0 && count(blockingFindings, 'finding'),
  ].filter((blocker) => blocker !== false);
  return `Not publishable: ${blockers.join(' and ')} to deal with.`;
}

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
