import type { Assertion } from '../draft/claim';
import type { Source } from '../sources/source';
import { contentWords } from '../text/words';
import type { Verdict } from '../verdict/verdict';
import { passes, type Assess, type Rank } from './checks';

/** Ranking reads a whole source and judging runs a model, so each step sees fewer sources than the last. */
const MAX_RANKED = 12;
const MAX_JUDGED = 4;

/** The sources among `others` that support the claim by themselves, best first. */
export async function findAmongSources(
  claim: Assertion,
  others: readonly Source[],
  { rank, assess }: { rank: Rank; assess: Assess },
): Promise<{ source: Source; verdict: Verdict }[]> {
  const text = claim.standalone ?? claim.text;
  const ranked: { source: Source; relevance: number }[] = [];
  for (const source of byRareWords(text, others).slice(0, MAX_RANKED)) {
    const [best] = await rank(text, source);
    if (best) ranked.push({ source, relevance: best.relevance });
  }

  const found: { source: Source; verdict: Verdict }[] = [];
  for (const { source } of ranked.sort((a, b) => b.relevance - a.relevance).slice(0, MAX_JUDGED)) {
    const verdict = await assess(claim, [source]);
    if (passes(verdict)) found.push({ source, verdict });
  }
  return found.sort((a, b) => (b.verdict.supported ?? 1) - (a.verdict.supported ?? 1));
}

/** The sources that hold any of the text's words, with those first that hold the words which few others have. */
function byRareWords(text: string, sources: readonly Source[]): Source[] {
  const scores = new Map<Source, number>();
  for (const word of new Set(contentWords(text))) {
    const holders = sources.filter((source) => vocabularyOf(source).has(word));
    const weight = Math.log(1 + sources.length / holders.length);
    for (const source of holders) scores.set(source, (scores.get(source) ?? 0) + weight);
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([source]) => source);
}

const vocabularies = new WeakMap<Source, Set<string>>();

function vocabularyOf(source: Source): Set<string> {
  const words = vocabularies.get(source) ?? new Set(contentWords(source.text));
  vocabularies.set(source, words);
  return words;
}
