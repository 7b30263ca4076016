import type Anthropic from '@anthropic-ai/sdk';
import { z } from 'zod';
import { contains, sliceSpan } from '../../text/span';
import type { SourceSpan } from '../judge';
import { asData, sentencesOf, type Excerpt } from './excerpt';
import { asJsonData, describeOrigin } from './prompts';
import { lookUpQuote } from './quote-lookup';

const index = z.int().optional();

export const citationSchema = z.object({
  cited_text: z.string(),
  document_index: index,
  start_block_index: index,
  end_block_index: index,
  start_char_index: index,
  start_page_number: index,
});
type Citation = z.output<typeof citationSchema>;

/** One block a sentence, so that Claude cites whole sentences and nothing hangs on how it counts characters. */
export function asDocument(excerpt: Excerpt): Anthropic.DocumentBlockParam {
  const { source } = excerpt;
  const blocks = sentencesOf(excerpt).map((span) => ({
    type: 'text' as const,
    text: asData(sliceSpan(source.text, span)),
  }));
  return {
    type: 'document',
    title: `Source ${source.key}`.slice(0, 200),
    context: asJsonData(describeOrigin(source)),
    citations: { enabled: true },
    source: { type: 'content', content: blocks },
  };
}

/**
 * Maps a block, character or page location back to the source, or gives nothing if the cited words are not there.
 * The location only picks among the places that hold the words, so it may count characters in either way.
 */
export function locateCitation(citation: Citation, excerpts: readonly Excerpt[]): SourceSpan[] {
  const excerpt = excerpts[citation.document_index ?? -1];
  if (!excerpt) return [];
  const blocks = citedBlocks(citation, excerpt);
  if (blocks.length > 0) return blocks;
  const span = lookUpQuote(citation.cited_text, [excerpt], { near: offsetOf(citation, excerpt) });
  return span ? [span] : [];
}

/** A run of blocks may reach over the gap between two passages, and then gives a span for each side of it. */
function citedBlocks(citation: Citation, excerpt: Excerpt): SourceSpan[] {
  const { source, spans } = excerpt;
  const blocks = sentencesOf(excerpt).slice(citation.start_block_index ?? 0, citation.end_block_index ?? 0);
  const sent = blocks.map((block) => asData(sliceSpan(source.text, block))).join('');
  if (sent.replace(/\s/g, '') !== citation.cited_text.replace(/\s/g, '')) return [];
  return spans.flatMap((span) => {
    const inside = blocks.filter((block) => contains(span, block));
    const [first] = inside;
    return first ? [{ source: source.key, start: first.start, end: (inside.at(-1) ?? first).end }] : [];
  });
}

function offsetOf(citation: Citation, excerpt: Excerpt): number | undefined {
  const { start_block_index: block, start_char_index: character, start_page_number: page } = citation;
  if (block !== undefined) return sentencesOf(excerpt)[block]?.start;
  if (page !== undefined) {
    const span = excerpt.source.pages?.[page - 1];
    return span && (span.start + span.end) / 2;
  }
  let left = character ?? 0;
  for (const { start, end } of excerpt.spans) {
    if (left < end - start) return start + left;
    left -= end - start;
  }
  return excerpt.spans.at(-1)?.end;
}
