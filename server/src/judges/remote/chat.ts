import type OpenAI from 'openai';
import { z } from 'zod';
import { sliceSpan } from '../../text/span';
import type { Question } from './asker';
import type { Excerpt } from './excerpt';
import { OPINIONS, type Dialect } from './generative';
import { asJsonData, describeClaim, describeOrigin, JUDGE_INSTRUCTIONS, REWRITE_INSTRUCTIONS } from './prompts';
import { lookUpQuote } from './quote-lookup';
import { badReply, cutShort, parseJson, parseReply, refusal } from './remote-error';

// A model writes the fields in this order, so it has quoted and reasoned before it decides.
const opinionSchema = z.object({
  quotes: z.array(z.object({ source: z.string(), quote: z.string() })).max(8),
  reasoning: z.string(),
  verdict: z.enum(OPINIONS),
});
const rewriteSchema = z.object({ sentence: z.string() });

// Some servers hold a model to the schema without showing it, so the form is also put in words.
const OPINION_FORM = `Reply with one JSON object: {"quotes": [{"source": the source's id, "quote": its exact words}], \
"reasoning": your steps, "verdict": one of the four}. Give at most 8 quotes.`;
const REWRITE_FORM = 'Reply with one JSON object: {"sentence": the mended sentence}.';

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
});
const completionSchema = z.object({ choices: z.tuple([choiceSchema], z.unknown()) });

/** OpenAI's chat completions, with a structured reply. No temperature is sent, since reasoning models refuse one. */
export function chatDialect(model: string, maxOutputTokens: number): Dialect {
  const requestFor = (
    name: string,
    schema: z.ZodType,
    messages: OpenAI.ChatCompletionMessageParam[],
  ): Question<unknown>['request'] => {
    const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema);
    const response_format = { type: 'json_schema', json_schema: { name, strict: true, schema: jsonSchema } } as const;
    return { route: 'chat', body: { model, messages, response_format, max_completion_tokens: maxOutputTokens } };
  };

  return {
    opinion(claim, excerpts, mend) {
      const messages: OpenAI.ChatCompletionMessageParam[] = [
        { role: 'system', content: `${JUDGE_INSTRUCTIONS}\n\n${OPINION_FORM}` },
        { role: 'user', content: asJsonData({ sources: excerpts.map(describeSource), ...describeClaim(claim) }) },
      ];
      if (mend) messages.push({ role: 'assistant', content: mend.reply }, { role: 'user', content: mend.complaint });
      return {
        request: requestFor('verdict', opinionSchema, messages),
        expected: { outputTokens: 300 },
        read(reply) {
          const opinion = parseReply(opinionSchema, readContent(reply));
          const quotes = opinion.quotes
            .filter(({ quote }) => quote.trim() !== '')
            .map(({ source, quote }) => ({ text: quote, span: lookUpQuote(quote, excerpts, { source }) }));
          return { ...opinion, quotes, reply: JSON.stringify(opinion) };
        },
      };
    },

    rewrite(claim, excerpts, rejected) {
      const material = {
        sources: excerpts.map(describeSource),
        ...describeClaim(claim),
        sentence: claim.text,
        rejected,
      };
      return {
        request: requestFor('rewrite', rewriteSchema, [
          { role: 'system', content: `${REWRITE_INSTRUCTIONS}\n\n${REWRITE_FORM}` },
          { role: 'user', content: asJsonData(material) },
        ]),
        expected: { outputTokens: 100 },
        read: (reply) => parseReply(rewriteSchema, readContent(reply)).sentence,
      };
    },
  };
}

function describeSource({ source, spans }: Excerpt): object {
  return { id: source.key, ...describeOrigin(source), passages: spans.map((span) => sliceSpan(source.text, span)) };
}

function readContent(reply: unknown): unknown {
  const [{ message, finish_reason }] = parseReply(completionSchema, reply).choices;
  if (message.refusal || finish_reason === 'content_filter') throw refusal();
  if (finish_reason === 'length') throw cutShort();
  const content = (message.content ?? '').trim();
  // A server that ignores the schema may let the model think aloud first, or fence its JSON as code.
  const answer = (content.split('</think>').at(-1) ?? '').trim().replace(/^```(json)?|```$/gi, '');
  const json = parseJson(content) ?? parseJson(answer);
  if (json === undefined) throw badReply('is not the JSON that was asked for');
  return json;
}
