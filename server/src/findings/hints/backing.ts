import type { Source } from '../../sources/source';
import { splitSentences } from '../../text/sentences';
import { sliceSpan, type Span } from '../../text/span';
import { contentWords } from '../../text/words';
import type { Evidence } from '../../verdict/verdict';
import type { CheckedClaim } from './hint';

/** One sentence of a claim's evidence. */
export interface Backing {
  source: Source;
  evidence: Evidence;
  /** The share of the claim's words that the sentence has. */
  overlap: number;
}

/** The evidence of a claim that is not supported is only the nearest passage, which may be on another matter. */
const LEAST_OVERLAP_WITHOUT_SUPPORT = 0.5;

/** The sentences that a claim rests on, the closest in wording first. */
export function backingOf({ text, verdict, sources }: CheckedClaim): Backing[] {
  const least = verdict.status === 'supported' ? 0 : LEAST_OVERLAP_WITHOUT_SUPPORT;
  return verdict.evidence
    .flatMap((passage) => {
      const source = sources.find(({ key }) => key === passage.source);
      if (!source) return [];
      return splitSentences(passage.quote).map((span) => {
        const quote = sliceSpan(passage.quote, span);
        const evidence = { ...passage, quote, start: passage.start + span.start, end: passage.start + span.end };
        return { source, evidence, overlap: shareOfWords(text, quote) };
      });
    })
    .filter(({ overlap }) => overlap >= least)
    .sort((a, b) => b.overlap - a.overlap);
}

/** The cited sources that the evidence comes from. */
export function backingSources(claim: CheckedClaim): Source[] {
  return [...new Set(backingOf(claim).map(({ source }) => source))];
}

/** The share of the words of `text` that `other` has too. */
export function shareOfWords(text: string, other: string): number {
  const words = new Set(contentWords(text));
  const others = new Set(contentWords(other));
  return words.size === 0 ? 0 : [...words].filter((word) => others.has(word)).length / words.size;
}

/** The sentences of a source that lie within a stretch of it. */
export function sentencesIn(source: Source, { start, end }: Span): Evidence[] {
  const from = Math.max(0, start);
  return splitSentences(source.text.slice(from, end)).map((span) =>
    evidenceAt(source, { start: from + span.start, end: from + span.end }),
  );
}

export function evidenceAt(source: Source, { start, end }: Span): Evidence {
  const page = source.pages?.find((candidate) => candidate.start <= start && start < candidate.end)?.label;
  return { source: source.key, start, end, quote: source.text.slice(start, end), page };
}

export function titleOf(source: Source): string {
  return source.title ? `“${source.title}”` : `the source [${source.key}]`;
}
