import type { Source } from '../sources/source';
import { isEnglish } from '../text/language';
import { overlaps, sliceSpan, type Span } from '../text/span';
import { contentWords } from '../text/words';
import { similarity, type Embedder } from './embedder';
import type { Passage, RankedPassage } from './passage';
import { indexSentences, type SentenceIndex } from './sentence-index';

const PASSAGES = 16;
const MEANING_WEIGHT = 0.4;
const KEYWORD_SHORTLIST = 32;
// Where keywords find this little of the claim, it may be a paraphrase, so far more of the source is read for meaning.
const WEAK_KEYWORD_SHARE = 0.35;
const WIDE_SHORTLIST = 600;
const INDEXED_CHARACTERS = 64_000_000;

const LEANS_ON_PREVIOUS =
  /^\W{0,2}(?:(?:but|and|yet|however|then|still|also),? )?(?:he|she|it|they|his|her|its|their|this|that|these|those|such|both|of (?:these|those|them)|the (?:former|latter|same|figure|number|rest))\b|^(?:他|她|它|其|该|这|此)/i;

export interface Retriever {
  /** The sentences that bear on the claim, best first. Each later one is favoured for covering what the earlier miss. */
  rank(claim: string, source: Source, signal?: AbortSignal, within?: readonly Span[]): Promise<RankedPassage[]>;
  /** The index is built once for each text, and kept while there is room. */
  indexOf(source: Source): SentenceIndex;
}

interface Indexed {
  index: SentenceIndex;
  characters: number;
  vectors: Map<number, Float32Array>;
}

export function createRetriever({ embedder }: { embedder?: Embedder }): Retriever {
  const kept = new Map<string, Indexed>();

  function indexed(source: Source): Indexed {
    const key = `${source.hash} ${source.layout}`;
    const entry = kept.get(key) ?? {
      index: indexSentences(source),
      characters: source.text.length,
      vectors: new Map(),
    };
    kept.delete(key);
    let characters = entry.characters;
    for (const [otherKey, other] of Array.from(kept).toReversed()) {
      characters += other.characters;
      if (characters > INDEXED_CHARACTERS) kept.delete(otherKey);
    }
    kept.set(key, entry);
    return entry;
  }

  async function likeness(
    claim: string,
    source: Source,
    positions: number[],
    signal?: AbortSignal,
  ): Promise<number[] | undefined> {
    if (!isEnglish(claim)) return undefined;
    const { index, vectors } = indexed(source);
    const missing = positions.filter((position) => !vectors.has(position));
    const texts = missing.map((position) => passageAt(source, index, position).text);
    const [claimVector, ...embedded] = (await embedder?.embed([claim, ...texts], signal)) ?? [];
    if (!claimVector) return undefined;
    embedded.forEach((vector, i) => vectors.set(missing[i]!, vector));
    return positions.map((position) => Math.max(0, similarity(claimVector, vectors.get(position)!)));
  }

  return {
    indexOf: (source) => indexed(source).index,
    async rank(claim, source, signal, within) {
      const { index } = indexed(source);
      const words = new Set(contentWords(claim));
      const total = Array.from(words).reduce((sum, word) => sum + index.rarity(word), 0) || 1;
      const inReach = (position: number): boolean =>
        within?.some((span) => overlaps(span, index.sentences[position]!)) ?? true;
      const hits = Array.from(index.search(words))
        .filter(([position]) => inReach(position))
        .sort((a, b) => b[1] - a[1] || a[0] - b[0]);
      const positions = shortlist(index, hits, (hits[0]?.[1] ?? 0) / total).filter(inReach);
      const meaning = await likeness(claim, source, positions, signal);
      const keywordScores = new Map(hits.slice(0, WIDE_SHORTLIST));
      const candidates = positions.map((position, i): RankedPassage => {
        const keywords = Math.min(1, (keywordScores.get(position) ?? 0) / total);
        const passage = passageAt(source, index, position);
        const leans = position > 0 && source.layout !== 'lines' && LEANS_ON_PREVIOUS.test(passage.text);
        return {
          ...passage,
          relevance: meaning ? (1 - MEANING_WEIGHT) * keywords + MEANING_WEIGHT * meaning[i]! : keywords,
          ...(leans && { leansOn: passageAt(source, index, position - 1) }),
        };
      });
      return orderByCoverage(candidates, new Map(Array.from(words, (word) => [word, index.rarity(word) / total])));
    },
  };
}

function shortlist(index: SentenceIndex, hits: [number, number][], bestShare: number): number[] {
  const size = bestShare < WEAK_KEYWORD_SHARE ? WIDE_SHORTLIST : KEYWORD_SHORTLIST;
  if (index.sentences.length <= size) return index.sentences.map((_, position) => position);
  const positions = new Set(hits.slice(0, size).map(([position]) => position));
  // A sentence that says "it" for the subject shares few words with the claim, but follows one that shares more.
  for (const [position] of hits.slice(0, 4)) if (position + 1 < index.sentences.length) positions.add(position + 1);
  for (let position = 0; positions.size < size; position++) positions.add(position);
  return Array.from(positions);
}

function orderByCoverage(candidates: RankedPassage[], uncovered: Map<string, number>): RankedPassage[] {
  const rest = candidates
    .toSorted((a, b) => b.relevance - a.relevance || a.start - b.start)
    .slice(0, 4 * PASSAGES)
    // Web pages repeat their headlines and summaries.
    .filter(({ text }, i, all) => all.findIndex((other) => other.text === text) === i)
    .map((passage) => ({ passage, words: Array.from(new Set(contentWords(passage.text))) }));
  const ordered: RankedPassage[] = [];
  while (ordered.length < PASSAGES && rest.length > 0) {
    const gains = rest.map(({ passage, words }) =>
      words.reduce((sum, word) => sum + (ordered.length > 0 ? (uncovered.get(word) ?? 0) : 0), passage.relevance),
    );
    const [next] = rest.splice(gains.indexOf(Math.max(...gains)), 1);
    for (const word of next!.words) uncovered.delete(word);
    ordered.push(next!.passage);
  }
  return ordered;
}

export function passageAt(source: Source, index: SentenceIndex, position: number): Passage {
  const span = index.sentences[position]!;
  return { source: source.key, ...span, text: sliceSpan(source.text, span) };
}
