import { overlaps, shiftSpan, sliceSpan, type Span } from '../../text/span';
import type { SourceSpan } from '../judge';
import { sentencesOf, type Excerpt } from './excerpt';

/** Where a judge says that its quote stands. It only picks among places that hold the words. */
export interface QuoteHint {
  source?: string;
  near?: number;
}

const QUOTATION_MARKS = /["'`´‘’‚‛“”„‟«»‹›「」『』]/gu;
const DASHES = /[\p{Pd}−]/gu;
const UNSEEN = /[\s\p{Cf}]/u;
const OUTER_PUNCTUATION = /^(?:["。]|\.{3})+|[".,;:!?。]{1,8}$/gu;
// Scripts that are written without spaces have no word edges to respect.
const WORD_CHARACTER = String.raw`[\d\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}]`;
const INSIDE_WORD = new RegExp(
  String.raw`(?<=${WORD_CHARACTER})(?=${WORD_CHARACTER})|(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)`,
  'uy',
);

/**
 * Finds a judge's quote in the text that it was sent, allowing for letter case, typography and white space.
 * Gives the whole sentences around it, so that no "not" is lost to a cut.
 */
export function lookUpQuote(quote: string, excerpts: readonly Excerpt[], hint: QuoteHint = {}): SourceSpan | undefined {
  const wanted = fold(quote).text.replace(OUTER_PUNCTUATION, '');
  if (!/[\p{L}\d]/u.test(wanted)) return undefined;
  const named = (excerpt: Excerpt): number => Number(excerpt.source.key === hint.source);
  const distance = ({ start }: Span): number => Math.abs(start - (hint.near ?? 0));

  for (const excerpt of excerpts.toSorted((a, b) => named(b) - named(a))) {
    const [place] = excerpt.spans
      .flatMap((span) => placesOf(wanted, sliceSpan(excerpt.source.text, span)).map((at) => shiftSpan(at, span.start)))
      .sort((a, b) => distance(a) - distance(b));
    if (!place) continue;
    const around = [place, ...sentencesOf(excerpt).filter((sentence) => overlaps(sentence, place))];
    const start = Math.min(...around.map((span) => span.start));
    return { source: excerpt.source.key, start, end: Math.max(...around.map((span) => span.end)) };
  }
  return undefined;
}

function placesOf(wanted: string, text: string): Span[] {
  const folded = fold(text);
  const places: Span[] = [];
  for (let at = folded.text.indexOf(wanted); at >= 0; at = folded.text.indexOf(wanted, at + 1)) {
    const first = folded.origins[at];
    const last = folded.origins[at + wanted.length - 1];
    // "4 minutes" is not in "14 minutes".
    if (first && last && !splitsWord(text, first.start) && !splitsWord(text, last.end)) {
      places.push({ start: first.start, end: last.end });
    }
  }
  return places;
}

function splitsWord(text: string, at: number): boolean {
  INSIDE_WORD.lastIndex = at;
  return INSIDE_WORD.test(text);
}

/** `origins` gives, for each unit of the folded text, the character that it came from. */
function fold(text: string): { text: string; origins: Span[] } {
  const origins: Span[] = [];
  let folded = '';
  for (const { index, 0: character } of text.matchAll(/./gsu)) {
    if (UNSEEN.test(character)) continue;
    const plain = character.replace(QUOTATION_MARKS, '"').replace(DASHES, '-').normalize('NFKD').toLowerCase();
    folded += plain;
    while (origins.length < folded.length) origins.push({ start: index, end: index + character.length });
  }
  return { text: folded, origins };
}
