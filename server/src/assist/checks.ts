import type { Assertion } from '../draft/claim';
import type { RankedPassage } from '../evidence/passage';
import type { JudgeFailure } from '../judges/judge';
import type { Source } from '../sources/source';
import type { Verdict } from '../verdict/verdict';

/** The check that every claim gets, arithmetic and quotes included. Nothing is suggested that it has not passed. */
export type Assess = (claim: Assertion, sources: Source[]) => Promise<Verdict>;

/** A source's passages by how much they bear on a text, best first. */
export type Rank = (text: string, source: Source) => Promise<RankedPassage[]>;

/** Green, with no misquote that would still block publishing. */
export function passes(verdict: Verdict): boolean {
  return verdict.status === 'supported' && verdict.misquotes.length === 0;
}

/** Set when the judge gave no answer, which must not be reported as "nothing found". */
export function failureOf({ failure, reasons }: Verdict): JudgeFailure | undefined {
  return failure && { ok: false, kind: failure, message: reasons.join(' ') };
}
