import { countWords } from '../text/words';
import { type Block, type TableRow, wordsOf } from './block';
import type { Surroundings } from './citations';
import { splitClauses } from './clauses';
import { citingAnchors, type Excerpt, excerptOf, textOf } from './excerpt';
import { buildProse, type Prose, sentencesOf } from './prose';
import { findQuoted } from './quoted';

/** Some prose, its sentences, and what each of its markers covers. */
export interface CitedProse {
  prose: Prose;
  sentences: Excerpt[];
  scopes: Scope[];
}

export interface Scope {
  excerpt: Excerpt;
  /** Why it is more than one sentence. */
  note?: string;
}

const LONGEST_INTRODUCTION = 12;
/** As in: “It is a disgrace,” he said. “Nobody asked us.” */
const INTERRUPTED_QUOTE = /^["“][^"“”]+(?:[,!?]["”]|["”],) [^"“”]+\.$/;

/** A section's blocks as prose. Those that share one marker, a block quote or a table row, are read as one. */
export function readCitedProse(blocks: readonly Block[], around: Surroundings): CitedProse[] {
  const found: CitedProse[] = [];
  for (let i = 0; i < blocks.length;) {
    const block = blocks[i] as Block;
    const read = readRow(block, around) ?? readQuote(blocks, i, around) ?? readBlock(block, around);
    found.push(read);
    i += read.prose.blocks.length;
  }
  return found;
}

function readBlock(block: Block, around: Surroundings): CitedProse {
  const prose = buildProse([block], around);
  const sentences = sentenceExcerpts(prose);
  const quotes = findQuoted(prose.text);
  const scopes: Scope[] = [];
  let free = 0;
  sentences.forEach((sentence, i) => {
    if (i < free || citingAnchors(sentence).length === 0) return;
    // A direct quote is never cut: the claim runs from the sentence where it opens to the one where it closes.
    const joinsNext = (j: number): boolean => {
      const [{ end }, next] = [(sentences[j] as Excerpt).range, sentences[j + 1]];
      if (!next) return false;
      const isSpeechTag =
        /[”」]$/.test(prose.text.slice(0, end)) && /^[^“「，]{1,12}(?:说|道|表示|称)。?$/.test(textOf(next));
      const resumes =
        j < i &&
        INTERRUPTED_QUOTE.test(textOf(sentences[j] as Excerpt)) &&
        /^["“]/.test(textOf(next)) &&
        quotes.some((quote) => quote.start === next.range.start && quote.end >= next.range.end - 1);
      return isSpeechTag || resumes || quotes.some((quote) => quote.start < end && end < quote.end);
    };
    let [first, last] = [i, i];
    while (first > free && joinsNext(first - 1)) first--;
    while (joinsNext(last)) last++;
    free = last + 1;
    if (first === last) return void scopes.push(...clausesOf(sentence).map((excerpt) => ({ excerpt })));
    const range = { start: sentences[first]?.range.start ?? 0, end: sentences[last]?.range.end ?? 0 };
    scopes.push({ excerpt: excerptOf(prose, range), note: coverNote(last - first + 1, 'direct quote') });
  });
  return { prose, sentences, scopes };
}

/** A cell that holds only a marker cites its row. */
function readRow(block: Block, around: Surroundings): CitedProse | undefined {
  const row: TableRow | undefined = block.row;
  if (row?.cells[0] !== block || !row.cells.some((cell) => holdsOnlyMarker(cell, around))) return undefined;
  const prose = buildProse(row.cells, around, ', ');
  if (prose.text === '') return undefined;
  const excerpt = excerptOf(prose, { start: 0, end: prose.text.length });
  return { prose, sentences: [excerpt], scopes: [{ excerpt, note: 'The marker is taken to cover its table row.' }] };
}

function holdsOnlyMarker(cell: Block, around: Surroundings): boolean {
  if (cell.marks.length + cell.wrappers.length === 0) return false;
  const { text, anchors } = buildProse([cell], around);
  return text === '' && anchors.some((anchor) => anchor.citations.length > 0);
}

/** A block quote with one marker, at its end, in a line of attribution or in the few words that introduce it. */
function readQuote(blocks: readonly Block[], index: number, around: Surroundings): CitedProse | undefined {
  const block = blocks[index] as Block;
  const introduces = !block.quote && /[:：]$/.test(wordsOf(block));
  const quote = introduces ? blocks[index + 1]?.quote : block.quote;
  if (!quote || blocks[index - 1]?.quote === quote) return undefined;
  const quoted = blocks.filter((other) => other.quote === quote);
  if (quoted.some((other) => other.kind !== 'quote')) return undefined;

  const following = blocks[blocks.indexOf(quoted.at(-1) as Block) + 1];
  const attribution =
    following?.kind === 'paragraph' && /^(?:[—–―]|--|\.?$)/.test(wordsOf(following)) ? [following] : [];
  const prose = buildProse([...(introduces ? [block] : []), ...quoted, ...attribution], around);
  const [marker, another] = prose.anchors.filter((anchor) => anchor.citations.length > 0);
  if (!marker || another) return undefined;

  const sentences = sentenceExcerpts(prose);
  const own = sentences.find((sentence) => sentence.anchors.includes(marker));
  const quoteStart = prose.pieces.find((piece) => piece.start >= quote.start && piece.text !== ' ')?.at ?? 0;
  if (introduces && (marker.start > quote.start || !own || own.range.end < quoteStart - 1)) return undefined;
  if (!introduces && prose.text.slice(marker.at).replace(/[\p{P}\s]/gu, '') !== '') return undefined;

  const byline = /\s?(?:[—–―]{1,2}|--)\s?[^—–―]{0,120}$/.exec(prose.text);
  const end = byline && /[.!?。！？”"]$/.test(prose.text.slice(0, byline.index)) ? byline.index : prose.text.length;
  const lead = introduces && own ? prose.text.slice(own.range.start, quoteStart) : '';
  const start = countWords(lead) > LONGEST_INTRODUCTION && own ? own.range.start : quoteStart;
  const count = sentences.filter(({ range }) => range.end > start && range.start < end).length;
  const excerpt = excerptOf(
    prose,
    { start, end },
    prose.anchors.filter((anchor) => anchor.at >= (own && introduces ? own.range.start : 0)),
  );
  if (introduces && own) excerpt.span.start = own.span.start;
  const note =
    count > 1
      ? coverNote(count, 'block quote')
      : introduces
        ? 'The marker is taken to cover the block quote.'
        : undefined;
  return { prose, sentences, scopes: [{ excerpt, note }] };
}

function sentenceExcerpts(prose: Prose): Excerpt[] {
  return sentencesOf(prose).map((range) => excerptOf(prose, range));
}

/** The cited clauses of a sentence, or the sentence itself if it does not divide. */
function clausesOf(sentence: Excerpt): Excerpt[] {
  const { prose, range } = sentence;
  const markers = citingAnchors(sentence).map((anchor) => anchor.at - range.start);
  const clauses = splitClauses(textOf(sentence), markers);
  if (clauses.length === 1) return [sentence];
  const parts = clauses.map((clause, index) => {
    const after = index === 0 ? -1 : range.start + clause.start;
    const upTo = range.start + (clauses[index + 1]?.start ?? clause.end);
    const anchors = sentence.anchors.filter(({ at }) => at > after && at <= upTo);
    const excerpt = excerptOf(prose, { start: range.start + clause.start, end: range.start + clause.end }, anchors);
    return { ...excerpt, partOf: { sentence, clauses, index } };
  });
  return parts.filter((part) => citingAnchors(part).length > 0);
}

function coverNote(sentences: number, what: string): string {
  return `The marker is taken to cover all ${sentences} sentences of the ${what}.`.replace('all 2', 'both');
}
