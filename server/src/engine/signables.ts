import type { CitedSource, Found } from '../findings/finding';
import { whyLapsed } from '../signoffs/lapse';
import type { Signable, SignOff } from '../signoffs/sign-off';
import type { Thresholds } from '../verdict/verdict';
import { idInFile, type Item } from './loaded';
import type { ReportedSignOff } from './report';

export function signableClaim(item: Item, thresholds: Thresholds): Signable {
  const { assertion, verdict, cited } = item.basis;
  return {
    id: idInFile(item),
    text: assertion.text,
    standalone: assertion.standalone,
    status: verdict?.status,
    // Where one source supports and another conflicts, the status is not `contradicted` but the score is.
    conflict:
      verdict?.status === 'contradicted' ||
      (verdict?.status !== 'supported' && (verdict?.contradicted ?? 0) >= thresholds.accept),
    evidence: verdict?.evidence ?? [],
    cited: withTexts(cited),
  };
}

export function signableFinding(id: string, code: string, { subject, evidence = [], about }: Found): Signable {
  const cited = evidence.length > 0 ? withTexts(about?.basis.cited ?? []) : [];
  return {
    id,
    finding: code,
    text: subject,
    conflict: false,
    evidence: evidence.filter(({ source }) => cited.some(({ key }) => key === source)),
    cited,
  };
}

export function reportSignOff(signOff: SignOff, now: Signable): ReportedSignOff {
  const { decision, by, at, reason } = signOff;
  return { decision, by, at, reason, lapsed: whyLapsed(signOff, now) };
}

function withTexts(cited: readonly CitedSource[]): Signable['cited'] {
  return cited.map(({ key, resolution }) => ({
    key,
    source: resolution?.ok ? resolution.source : undefined,
    unread: !resolution,
  }));
}
