import type { Source } from '../sources/source';
import { splitSentences } from '../text/sentences';
import { shiftSpan, sliceSpan, type Span } from '../text/span';
import { contentWords } from '../text/words';

// Text with no full stops, such as a table or a raw transcript, must still come in pieces that a judge can read.
const LONGEST_SENTENCE = 600;
const LONGEST_CHINESE_SENTENCE = 200;

const BM25_LENGTH_WEIGHT = 0.4;

export interface SentenceIndex {
  sentences: Span[];
  /** How rare a word is in this source. One that it lacks is the rarest. */
  rarity(word: string): number;
  /** The sentences that hold any of the words, by position, with scores from BM25. */
  search(words: ReadonlySet<string>): Map<number, number>;
  holds(word: string): boolean;
}

export function indexSentences({ text, layout }: Source): SentenceIndex {
  const whole = layout === 'lines' ? splitLines(text) : splitSentences(text);
  const sentences = whole.flatMap((span) => cutToSize(text, span));
  const postings = new Map<string, number[]>();
  const lengths = sentences.map((span, position) => {
    const words = new Set(contentWords(sliceSpan(text, span)));
    for (const word of words) {
      const holders = postings.get(word);
      if (holders) holders.push(position);
      else postings.set(word, [position]);
    }
    return words.size;
  });
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / sentences.length || 1;
  const rarity = (word: string): number =>
    Math.log(1 + (sentences.length + 1) / ((postings.get(word)?.length ?? 0) + 1));

  return {
    sentences,
    rarity,
    holds: (word) => postings.has(word),
    search(words) {
      const scores = new Map<number, number>();
      for (const word of words) {
        const weight = rarity(word);
        for (const position of postings.get(word) ?? []) {
          const damping = 1 + (BM25_LENGTH_WEIGHT / 2) * ((lengths[position] ?? 0) / meanLength - 1);
          scores.set(position, (scores.get(position) ?? 0) + weight / damping);
        }
      }
      return scores;
    },
  };
}

function splitLines(text: string): Span[] {
  return Array.from(text.matchAll(/\S[^\r\n]*/g), ({ index, 0: line }) => ({
    start: index,
    end: index + line.trimEnd().length,
  }));
}

function cutToSize(text: string, span: Span): Span[] {
  if (span.end - span.start <= LONGEST_CHINESE_SENTENCE) return [span];
  const sentence = sliceSpan(text, span);
  const longest = /\p{Script=Han}{4}/u.test(sentence) ? LONGEST_CHINESE_SENTENCE : LONGEST_SENTENCE;
  const pieces: Span[] = [];
  let start = 0;
  while (sentence.length - start > longest) {
    const end = start + bestCut(sentence.slice(start, start + longest));
    pieces.push({ start, end });
    start = end;
    while (/\s/.test(sentence.charAt(start))) start++;
  }
  if (start < sentence.length) pieces.push({ start, end: sentence.length });
  return pieces.map((piece) => shiftSpan(piece, span.start));
}

function bestCut(piece: string): number {
  for (const boundary of [/\S(?=\r?\n)|[;；](?=\s|\p{Script=Han})/gu, /,(?=\s)|，/g, /\S(?=\s)/g]) {
    const last = Array.from(piece.matchAll(boundary)).at(-1);
    if (last && last.index > piece.length / 3) return last.index + last[0].length;
  }
  // Never between the halves of a surrogate pair.
  return /[\ud800-\udbff]$/.test(piece) ? piece.length - 1 : piece.length;
}
