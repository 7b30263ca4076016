import type { Assertion } from '../draft/claim';
import type { DraftClaim } from '../draft/draft';
import { onlyPoints } from '../findings/citation-uses';
import type { CitedSource } from '../findings/finding';
import type { Hint } from '../findings/hints/hint';
import { citedPagesOf } from '../findings/wrong-page';
import type { Cited } from '../sources/catalogue';
import type { SourceFailure } from '../sources/resolution';
import type { Source } from '../sources/source';
import type { Verdict } from '../verdict/verdict';
import { uncheckedVerdict } from './judging';
import type { ReportedEvidence } from './report';
import type { Surroundings } from './surroundings';
import type { Job } from './verdict-store';

/** What is known of a claim apart from its place in the draft. It outlasts edits elsewhere. */
export interface Basis {
  assertion: Assertion;
  cites: string[];
  cited: CitedSource[];
  /** Those that have a text, each once. */
  sources: Source[];
  /** Why the others have none. A citation that only points is in neither list. */
  gaps: SourceFailure[];
  confidential: boolean;
  /** Whether a finding could be about it. The others are passed over, which keeps an edit of a long draft cheap. */
  remarkable: boolean;
  /** Missing where there is nothing for a judge to do. */
  job?: Job;
  /** Missing while the claim is pending, and for a pointer. */
  verdict?: Verdict;
  /** A sentence that goes with whatever the verdict is. */
  note?: string;
  hint?: Hint;
  /** The verdict's evidence with its places, once it has been reported. */
  evidence?: ReportedEvidence[];
}

export interface Checkable
  extends Assertion, Partial<Pick<DraftClaim, 'role' | 'ignored' | 'computed' | 'scopeNote' | 'contextTargets'>> {
  citations: (Cited & { pointer?: boolean })[];
}

export async function findBasis(claim: Checkable, surroundings: Surroundings): Promise<Basis> {
  const { text, standalone, context, citations, ignored } = claim;
  const needsText = (citation: Checkable['citations'][number]): boolean =>
    !ignored && !(onlyPoints(claim, citation) && surroundings.catalogue.entryFor(citation));
  const cited = await Promise.all(citations.map((citation) => surroundings.cite(citation, needsText(citation))));
  const resolutions = cited.flatMap(({ resolution }, index) =>
    onlyPoints(claim, citations[index]!) ? [] : (resolution ?? []),
  );
  const readable = resolutions.flatMap((resolution) => (resolution.ok ? resolution.source : []));
  const basis: Basis = {
    assertion: { text, standalone, context },
    cites: [...new Set(citations.map(({ key }) => key))],
    cited,
    sources: readable.filter((source, index) => readable.findIndex(({ key }) => key === source.key) === index),
    gaps: resolutions.filter((resolution) => !resolution.ok),
    confidential: cited.some(isConfidential),
    remarkable: cited.some(hasFault) || citations.some(({ locator }) => locator),
    note: claim.scopeNote,
    // Named here so that all bases have one shape, which makes a walk over thousands of them much quicker.
    job: undefined,
    verdict: undefined,
    hint: undefined,
    evidence: undefined,
  };
  if (claim.role === 'pointer') return basis;

  basis.verdict = verdictWithoutJudge(claim, basis);
  if (basis.verdict) return basis;
  basis.job = {
    assertion: basis.assertion,
    sources: basis.sources,
    citedPages: citedPagesByKey(claim),
    thresholds: surroundings.thresholds,
    confidential: basis.confidential,
    confidentialContext: await hasConfidentialContext(claim, surroundings),
  };
  return basis;
}

/** Takes the judge's verdict on the sources that could be read, and allows for those that could not. */
export function settle(basis: Basis, judged: Verdict): void {
  const { gaps, note } = basis;
  const notes = [...messagesOf(gaps), ...(note ? [note] : [])];
  // A printed book beside a source that does support the claim is no fault to mend. Any other gap might hide a conflict.
  const stands = judged.status === 'supported' ? gaps.every(({ cause }) => cause === 'no-text') : gaps.length === 0;
  basis.evidence = undefined;
  basis.remarkable ||= judged.misquotes.length > 0;
  if (stands || judged.status === 'contradicted' || judged.status === 'unchecked') {
    basis.verdict = notes.length === 0 ? judged : { ...judged, reasons: [...judged.reasons, ...notes] };
    return;
  }
  const rest = `What else it cites ${judged.status === 'supported' ? 'supports it' : 'does not settle it'}.`;
  basis.verdict = { ...judged, status: 'unchecked', cause: gaps[0]?.cause, reasons: [...notes, rest] };
}

function verdictWithoutJudge({ text, ignored, computed }: Checkable, { sources, gaps }: Basis): Verdict | undefined {
  if (ignored) return uncheckedVerdict('ignored', ['A comment in the draft says to ignore it.']);
  if (sources.length === 0)
    return uncheckedVerdict(gaps[0]?.cause ?? 'no-citation', gaps[0] ? messagesOf(gaps) : ['It cites no source.']);
  if (computed !== undefined) {
    const reason = `It holds a computed value, ${computed}, which is known only once the draft is rendered.`;
    return uncheckedVerdict('computed', [reason, 'Check it by hand, and sign it off.']);
  }
  return text.trim() === '' ? uncheckedVerdict('empty', ['It has no text.']) : undefined;
}

function messagesOf(gaps: SourceFailure[]): string[] {
  return [...new Set(gaps.map(({ message }) => message))];
}

function citedPagesByKey({ citations }: Checkable): Job['citedPages'] {
  const pages = new Map<string, string[]>();
  for (const citation of citations) {
    const labels = citedPagesOf(citation);
    if (labels.length > 0) pages.set(citation.key, [...(pages.get(citation.key) ?? []), ...labels]);
  }
  return pages.size > 0 ? Object.fromEntries(pages) : undefined;
}

async function hasConfidentialContext(
  { contextTargets = [] }: Checkable,
  surroundings: Surroundings,
): Promise<boolean> {
  // A second key, or a path, may lead to a confidential file, and only resolving it tells.
  const cited = contextTargets.map((target) =>
    surroundings.cite({ key: target.kind === 'key' ? target.key : '', targets: [target] }, true),
  );
  return (await Promise.all(cited)).some(isConfidential);
}

function hasFault({ resolution, webProblems }: CitedSource): boolean {
  return resolution?.ok === false || webProblems.length > 0;
}

function isConfidential({ entry, resolution }: CitedSource): boolean {
  return entry?.confidential === true || (resolution?.ok === true && resolution.source.confidential === true);
}
