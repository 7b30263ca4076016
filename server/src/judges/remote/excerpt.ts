import { splitSentences } from '../../text/sentences';
import { contains, shiftSpan, sliceSpan, type Span } from '../../text/span';
import { contentWords } from '../../text/words';
import type { JudgedSource, JudgeRequest } from '../judge';
import { estimateTokens } from './consumption';

/** All of a source's text that a judge is sent. */
export interface Excerpt {
  source: JudgedSource;
  /** In the source's order, and apart from one another. */
  spans: Span[];
}

const PASSAGES_WITH_NEIGHBOURS = 3;
const MAX_PASSAGES = 12;
const NEIGHBOUR_REACH = 600;

/** Each source whole if it fits its share of the tokens, and otherwise its best passages with their neighbours. */
export function chooseExcerpts({ claim, sources }: JudgeRequest, maxTokens: number): Excerpt[] {
  const chosen = new Map<JudgedSource, Span[]>();
  let left = maxTokens;
  // Shortest first, so that what a short source does not need goes to the longer ones.
  for (const source of sources.toSorted((a, b) => a.text.length - b.text.length)) {
    const share = Math.floor(left / (sources.length - chosen.size));
    const whole = [{ start: 0, end: source.text.length }];
    const spans = fits(source.text, whole, share) ? whole : bestSpans(source, claim.standalone ?? claim.text, share);
    chosen.set(source, spans);
    left -= tokensIn(source.text, spans);
  }
  return sources.map((source) => ({ source, spans: chosen.get(source) ?? [] }));
}

/** The sentences that were sent, or the lines where each line stands alone. */
export function sentencesOf({ source, spans }: Excerpt): Span[] {
  return spans.flatMap((span) => unitsIn(source, span));
}

/**
 * Text as it stands in a prompt. A model's control tokens, such as `<|im_start|>`, are broken so that they stay text.
 * The length is kept, and so are the offsets.
 */
export function asData(text: string): string {
  return text
    .replace(/<(?=[|｜]|\/?(?:s|think|tool_call|tool_response|\w{1,9}_of_turn)>)/g, '＜')
    .replace(/\[(?=\/?INST\])/g, '［');
}

function bestSpans(source: JudgedSource, claim: string, maxTokens: number): Span[] {
  const { text } = source;
  const ranked: Span[] = source.passages.length > 0 ? source.passages : [{ start: 0, end: text.length }];
  const passages = ranked
    .slice(0, MAX_PASSAGES)
    .map((span) => (fits(text, [span], maxTokens) ? span : bestPiece(text, span, claim, maxTokens)));
  const best = passages.slice(0, PASSAGES_WITH_NEIGHBOURS);
  const wanted = [...best, ...best.flatMap((span) => neighboursOf(source, span)), ...passages.slice(best.length)];

  let spans: Span[] = [];
  for (const span of wanted) {
    const grown = merge(text, [...spans, span]);
    if (fits(text, grown, maxTokens)) spans = grown;
  }
  return spans;
}

function neighboursOf(source: JudgedSource, span: Span): Span[] {
  const reach = {
    start: Math.max(0, span.start - NEIGHBOUR_REACH),
    end: Math.min(source.text.length, span.end + NEIGHBOUR_REACH),
  };
  const before = unitsIn(source, { start: reach.start, end: span.start }).at(-1);
  const after = unitsIn(source, { start: span.end, end: reach.end })[0];
  // One that touches the edge of the reach may be only a part of a sentence.
  const inner = {
    start: reach.start === 0 ? 0 : reach.start + 2,
    end: reach.end === source.text.length ? reach.end : reach.end - 2,
  };
  return [before, after].filter((unit): unit is Span => unit !== undefined && contains(inner, unit));
}

/** For a passage that is too long by itself: the stretch of it that has most of the claim's words. */
function bestPiece(text: string, span: Span, claim: string, maxTokens: number): Span {
  const wanted = new Set(contentWords(claim));
  const searched = sliceSpan(text, span).slice(0, 200_000);
  const length = Math.max(2, Math.floor((0.7 * maxTokens * searched.length) / estimateTokens(searched)));
  let best = { start: 0, end: 0, shared: -1 };
  for (let at = 0; at < searched.length; at += Math.floor(length / 2)) {
    const piece = { start: wordEdge(searched, at), end: wordEdge(searched, at + length) };
    const words = sliceSpan(searched, piece);
    const shared = new Set(contentWords(words).filter((word) => wanted.has(word))).size;
    if (shared > best.shared && estimateTokens(words) <= maxTokens) best = { ...piece, shared };
  }
  return shiftSpan(best, span.start);
}

function wordEdge(text: string, at: number): number {
  if (at === 0 || at >= text.length) return Math.min(at, text.length);
  const ahead = text.slice(at, at + 30).search(/(?<=[\s，。；、])/);
  if (ahead >= 0) return at + ahead;
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at;
}

function unitsIn(source: JudgedSource, span: Span): Span[] {
  const text = sliceSpan(source.text, span);
  const units =
    source.layout === 'lines'
      ? Array.from(text.matchAll(/\S[^\r\n]*/g), ({ index, 0: line }) => ({ start: index, end: index + line.length }))
      : splitSentences(text);
  return units.map((unit) => shiftSpan(unit, span.start));
}

function merge(text: string, spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start - last.end < 10 && text.slice(last.end, start).trim() === '') last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

function fits(text: string, spans: Span[], maxTokens: number): boolean {
  return spans.every(({ start, end }) => end - start <= 4 * maxTokens) && tokensIn(text, spans) <= maxTokens;
}

function tokensIn(text: string, spans: Span[]): number {
  return spans.reduce((sum, span) => sum + estimateTokens(sliceSpan(text, span)), 0);
}
