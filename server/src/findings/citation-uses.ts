import type { Citation, Claim } from '../draft/claim';
import type { SourceFailure } from '../sources/resolution';
import type { CheckedClaim, CitedSource } from './finding';

export interface CitationUse {
  about: CheckedClaim;
  citation: Citation;
  cited: CitedSource;
}

/** Each citation whose source passes the test, in document order. */
export function citationsWhere(
  claims: readonly CheckedClaim[],
  passes: (cited: CitedSource) => boolean,
): CitationUse[] {
  const found = [];
  for (const about of claims) {
    const { cited } = about.basis;
    for (let index = 0; index < cited.length; index++) {
      if (passes(cited[index]!)) found.push({ about, citation: about.claim.citations[index]!, cited: cited[index]! });
    }
  }
  return found;
}

/** Each citation whose source has no text for one of these causes. */
export function failedCitations(
  claims: readonly CheckedClaim[],
  causes: readonly SourceFailure['cause'][],
): (CitationUse & { failure: SourceFailure })[] {
  const uses = citationsWhere(
    claims,
    ({ resolution }) => resolution?.ok === false && causes.includes(resolution.cause),
  );
  return uses.map((use) => ({ ...use, failure: use.cited.resolution as SourceFailure }));
}

/** The first of each source, for a finding that is said once. */
export function firstOfEach<Use extends CitationUse>(uses: Use[]): Use[] {
  const seen = new Set<string>();
  return uses.filter(({ cited }) => !seen.has(cited.key) && seen.add(cited.key));
}

/** Whether the citation's source only has to exist. */
export function onlyPoints({ role }: Partial<Pick<Claim, 'role'>>, { pointer }: Pick<Citation, 'pointer'>): boolean {
  return role === 'pointer' || pointer === true;
}
