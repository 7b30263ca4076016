import type { Assertion } from '../draft/claim';
import type { Retriever } from '../evidence/retriever';
import type { Judge, JudgeAnswer, JudgedSource } from '../judges/judge';
import type { Comparison } from '../quantities/comparison';
import { checkQuotations } from '../quotations/check';
import type { Source } from '../sources/source';
import { applyReplacements, type Span } from '../text/span';
import { compareWithSources } from './arithmetic';
import { decide, type Case } from './decide';
import { statusOf } from './truth-table';
import type { Thresholds, Verdict } from './verdict';

// Of the cited pages' passages, this many go before the rest when a judge is asked only once.
const CITED_PAGE_PASSAGES = 4;

export interface AssessOptions {
  judge: Judge;
  retriever: Retriever;
  thresholds: Thresholds;
  signal?: AbortSignal;
  /** By source key, the printed labels of the pages that the citation names. They are read first. */
  citedPages?: Record<string, string[]>;
}

/** One claim against its sources: retrieval, arithmetic, quotes and the judge. Rejects only when it is cancelled. */
export async function assessClaim(claim: Assertion, sources: Source[], options: AssessOptions): Promise<Verdict> {
  const { judge, retriever, signal } = options;
  const statement = claim.standalone ?? claim.text;
  const rank = (reach: (source: Source) => Span[] | undefined): Promise<JudgedSource[]> =>
    Promise.all(
      sources.map(async (source) => ({
        ...source,
        passages: await retriever.rank(statement, source, signal, reach(source)),
      })),
    );
  const citedSpans = (source: Source): Span[] | undefined => {
    const pages = source.pages?.filter(({ label }) => options.citedPages?.[source.key]?.includes(label));
    return pages?.length ? pages : undefined;
  };
  const assessOn = (ranked: JudgedSource[]): Promise<Verdict> => assessRanked(claim, sources, ranked, options);

  if (!sources.some(citedSpans)) return assessOn(await rank(() => undefined));
  const onCitedPages = await rank(citedSpans);
  if (!judge.remote && onCitedPages.some(({ passages }) => passages.length > 0)) {
    const verdict = await assessOn(onCitedPages);
    if (verdict.status === 'supported' || verdict.failure) return verdict;
  }
  const everywhere = await rank(() => undefined);
  return assessOn(judge.remote ? everywhere.map((source, i) => putFirst(onCitedPages[i]!, source)) : everywhere);
}

function putFirst(cited: JudgedSource, whole: JudgedSource): JudgedSource {
  const first = cited.passages.slice(0, CITED_PAGE_PASSAGES);
  const rest = whole.passages.filter(({ start }) => !first.some((passage) => passage.start === start));
  return { ...whole, passages: [...first, ...rest] };
}

async function assessRanked(
  claim: Assertion,
  sources: Source[],
  ranked: JudgedSource[],
  options: AssessOptions,
): Promise<Verdict> {
  const { judge, thresholds, retriever, signal } = options;
  const statement = claim.standalone ?? claim.text;
  const arithmetic = compareWithSources(statement, ranked, sources);
  const answer = await judge.judge({ claim, sources: ranked, arithmetic }, signal);
  const found: Case = {
    claim,
    statement,
    sources: ranked,
    arithmetic,
    quotations: checkQuotations(claim.text, sources),
    judge: judge.name,
    answer,
    thresholds,
    indexOf: (source) => retriever.indexOf(source),
  };
  if (answer.ok && !judge.remote) found.arithmetic = await confirmRivals(found, sources, options);
  return decide(found);
}

/**
 * Code compares figures and a model reads paraphrase. Where code sees another figure but is unsure that it counts the
 * same thing, the judge is shown the claim with that figure put in. If that is supported, the two do conflict.
 */
async function confirmRivals(
  { claim, statement, sources: ranked, arithmetic }: Case,
  sources: Source[],
  { judge, thresholds, signal }: AssessOptions,
): Promise<Comparison> {
  const corrections = arithmetic.figures.flatMap(({ rival }) => (rival ? [rival.correction] : []));
  if (arithmetic.outcome !== 'silent' || corrections.length === 0) return arithmetic;
  const text = applyReplacements(statement, corrections);
  const request = { claim: { text, context: claim.context }, sources: ranked };
  const answer = await judge.judge({ ...request, arithmetic: compareWithSources(text, ranked, sources) }, signal);
  const supports = (scores: JudgeAnswer): boolean => !scores.doubt && statusOf(scores, thresholds) === 'supported';
  if (!answer.ok || !supports(answer)) return arithmetic;
  const figures = arithmetic.figures.map((figure) =>
    figure.rival ? { ...figure, ...figure.rival, state: 'conflicts' as const } : figure,
  );
  return { ...arithmetic, outcome: 'conflict', figures };
}
