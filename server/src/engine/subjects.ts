import type { Draft } from '../draft/draft';
import type { Finding } from './collect-findings';
import type { DraftItem, Item, Loaded } from './loaded';
import type { Report } from './report';
import { checkedOf } from './reporter';
import { UserError } from './user-error';

export type Subject = { loaded: Loaded } & (
  { item: Item; finding?: undefined } | { item?: undefined; finding: Finding }
);

/** The claim or the finding that an id names. */
export function subjectOf(report: Report, id: string): Subject {
  const { loaded, findings } = checkedOf(report);
  const item = loaded.claims.find((one) => one.id === id);
  if (item) return { loaded, item };
  const finding = findings.find((one) => one.id === id);
  if (finding) return { loaded, finding };
  throw new UserError(`Nothing in ${report.path} has the id "${id}". An id changes with its sentence.`);
}

export function claimOf(report: Report, id: string): { loaded: Loaded; item: Item } {
  const { loaded, item } = subjectOf(report, id);
  if (!item) throw new UserError(`"${id}" is a finding. Give the id of a claim.`);
  return { loaded, item };
}

/** Whether the claim stands in a draft, where it can be edited. */
export function isInDraft(item: Item): item is DraftItem & { file: { draft: Draft } } {
  return item.claim !== undefined && item.file.draft !== undefined;
}
