/** What a run sent to remote judges. In a dry run, an estimate of what it would have sent. */
export interface Spending {
  requests: number;
  /** Answers that came from the replay file, for nothing. */
  replayed: number;
  inputTokens: number;
  outputTokens: number;
  searches: number;
  dollars: number;
  /** Models that may be charged for and have no price, so that `dollars` leaves them out. */
  unpriced: string[];
  dryRun: boolean;
}

/** `undefined` when no remote judge was asked, unless that is a dry run's finding. */
export function describeSpending(spending: Spending): string | undefined {
  const { requests, replayed, inputTokens, outputTokens, searches, dryRun } = spending;
  if (requests === 0 && replayed === 0 && !dryRun) return undefined;
  const about = dryRun ? 'about ' : '';
  const sent = [
    counted(requests, 'request', 'requests'),
    `${about}${counted(inputTokens, 'token', 'tokens')} in and ${outputTokens.toLocaleString('en')} out`,
    ...(searches > 0 ? [counted(searches, 'web search', 'web searches')] : []),
    describeCost(spending),
  ];
  const opening = dryRun ? 'Dry run, so nothing was sent. A real run would take' : 'Remote judges:';
  const free = replayed > 0 ? ` ${counted(replayed, 'answer was', 'answers were')} replayed.` : '';
  return `${opening} ${requests === 0 ? 'no requests' : sent.join(', ')}.${free}`;
}

/** Small sums keep two digits that count, since a claim often costs far less than a cent. */
export function formatDollars(dollars: number): string {
  const digits = dollars > 0 && dollars < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return dollars.toLocaleString('en', { style: 'currency', currency: 'USD', ...digits });
}

function describeCost({ dollars, unpriced, dryRun }: Spending): string {
  const cost = `${dryRun && dollars > 0 ? 'about ' : ''}${formatDollars(dollars)}`;
  if (unpriced.length === 0) return cost;
  return `${dollars > 0 ? `${cost} and ` : ''}an unknown cost (no price is set for ${unpriced.join(' or ')})`;
}

function counted(count: number, one: string, many: string): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}
