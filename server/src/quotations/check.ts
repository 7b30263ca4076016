import type { Passage } from '../evidence/passage';
import type { Source } from '../sources/source';
import { sliceSpan, type Span } from '../text/span';
import { align, type Alignment, type QuoteItem } from './align';
import { findQuotations, withoutSpeechTags } from './find';
import { likelyPlaces } from './locate';
import type { Quotation } from './quotation';
import { tokenise, type Token } from './tokens';

// "[T]he" and "walk[ed]" alter a word, and are taken with it.
const MARK =
  /([[(]? ?(?:\. ?\. ?\.(?: ?\.)?|…+|⋯+) ?[\])]?)|\p{Script=Latin}*[[【][^[\]【】]{0,80}[\]】]\p{Script=Latin}*|\(sic\)/gu;
/** How far an ellipsis may reach, in characters of the source. */
const LONGEST_OMISSION = 1200;
/** A quote with less than this share of its words in place is not a slip, but other words. */
const NEAR_MISS = 0.6;
/** A claim with more is no one claim. The rest are not looked for, so it is never green. */
const MOST_QUOTES = 12;

/** Looks up each direct quote of a claim in the cited sources. */
export function checkQuotations(claimText: string, sources: Source[]): Quotation[] {
  return findQuotations(claimText).flatMap((span, index): Quotation[] => {
    if (index >= MOST_QUOTES) return [{ state: 'absent', span }];
    const items = readQuote(claimText, span);
    const words = items.filter((item) => 'word' in item);
    return words.length === 0 ? [] : [check(claimText, span, items, words, sources)];
  });
}

function check(claimText: string, span: Span, items: QuoteItem[], words: Token[], sources: Source[]): Quotation {
  const reach = items.some((item) => 'mark' in item && item.mark === 'ellipsis') ? LONGEST_OMISSION : 0;
  const anchors = words.map((word) => sliceSpan(claimText, word));
  let best: { alignment: Alignment; source: Source } | undefined;
  for (const source of sources) {
    for (const place of likelyPlaces(anchors, source.text, reach)) {
      for (const tokens of readingsOf(source.text, place)) {
        const alignment = align(items, tokens);
        if (alignment?.edits === 0) return { state: 'verbatim', span, evidence: passageOf(source, alignment) };
        if (alignment && (!best || alignment.edits < best.alignment.edits)) best = { alignment, source };
      }
    }
  }
  if (!best || !isNearMiss(best.alignment, words.length)) return { state: 'absent', span };
  const evidence = passageOf(best.source, best.alignment);
  return { state: 'misquoted', span, evidence, sourceWords: inDraftStyle(evidence.text, claimText, span, items) };
}

/** A stretch of the source as it stands, and without any "she said" that breaks a speech in two. */
function readingsOf(text: string, place: Span): Token[][] {
  const written = sliceSpan(text, place);
  const unbroken = withoutSpeechTags(written);
  return [...new Set([unbroken, written])].map((reading) => tokenise(reading, place.start));
}

/** The quote's words and marks, without the marks at either end, which constrain nothing. */
function readQuote(claimText: string, span: Span): QuoteItem[] {
  const quote = sliceSpan(claimText, span);
  const marks = Array.from(quote.matchAll(MARK), (match): QuoteItem => {
    const start = span.start + match.index;
    return { mark: match[1] ? 'ellipsis' : 'insertion', start, end: start + match[0].length };
  });
  const words = tokenise(
    quote.replace(MARK, (mark) => ' '.repeat(mark.length)),
    span.start,
  );
  const items = [...words, ...marks].sort((a, b) => a.start - b.start);
  return items.slice(
    items.findIndex((item) => 'word' in item),
    items.findLastIndex((item) => 'word' in item) + 1,
  );
}

function isNearMiss({ matched, edits }: Alignment, length: number): boolean {
  return matched >= 2 && matched >= NEAR_MISS * length && edits <= Math.max(1, length / 2);
}

function passageOf(source: Source, { first, last }: Alignment): Passage {
  return { source: source.key, start: first.start, end: last.end, text: source.text.slice(first.start, last.end) };
}

/** The source's words on one line, with the draft's own opening, first capital and closing punctuation. */
function inDraftStyle(sourceText: string, claimText: string, span: Span, items: QuoteItem[]): string {
  const opening = claimText.slice(span.start, items[0]?.start);
  const closing = claimText.slice(items.at(-1)?.end, span.end);
  const words = withoutSpeechTags(sourceText)
    .replace(/(?<=\p{Script=Han})\s+(?=\p{Script=Han})|\u00ad/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(/“([^“”]*)”/g, '‘$1’')
    .replace(/"([^"]*)"/g, "'$1'")
    .replace(/["“”]/g, '');
  const drafted = claimText.charAt(span.start + opening.length);
  const keepsCase = drafted.toLowerCase() === words.charAt(0).toLowerCase();
  return opening + (keepsCase ? drafted + words.slice(1) : words) + closing;
}
