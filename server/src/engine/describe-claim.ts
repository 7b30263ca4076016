import type { Status } from '../verdict/verdict';
import type { ReportedClaim, ReportedSignOff } from './report';

const LEADS: Record<Status, string> = {
  supported: 'Supported by the source.',
  contradicted: 'Contradicted by the source.',
  unsupported: 'No supporting passage found.',
  escalate: 'Needs an editor.',
  unchecked: 'Not checked.',
};

/** The status and why, as one paragraph of plain text. */
export function describeClaim(claim: ReportedClaim): string {
  if (claim.pending) return 'Not checked yet.';
  const lead = LEADS[claim.status];
  const reasonsSayIt = claim.reasons.some((reason) => reason.toLowerCase().startsWith(lead.slice(0, -1).toLowerCase()));
  const awaitsSignOff = claim.status === 'supported' && claim.blocking && (!claim.signOff || claim.signOff.lapsed);
  return [
    reasonsSayIt ? '' : lead,
    ...claim.reasons,
    claim.signOff ? describeSignOff(claim.signOff) : '',
    awaitsSignOff ? 'This project requires a sign-off on it.' : '',
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeSignOff({ decision, by, at, reason, lapsed }: ReportedSignOff): string {
  const signed = `by ${by} on ${at.slice(0, 10)}`;
  if (lapsed) return `The ${decision === 'accept' ? 'sign-off' : 'rejection'} ${signed} has lapsed. ${lapsed}`;
  return `${decision === 'accept' ? 'Signed off' : 'Rejected'} ${signed}${reason ? `: “${reason}”` : '.'}`;
}
