import type http from 'node:http';
import { z } from 'zod';
import type { Received } from './judge-service';

/** What the stand-in model makes of a request. Each protocol puts it in its own form. */
export interface Ruling {
  verdict?: 'supported' | 'contradicted' | 'unsupported' | 'unknown';
  /** One that no sentence holds is passed on all the same, as a made-up quote. */
  quotes?: string[];
  /** Answers a request for a rewrite. */
  sentence?: string;
  /** Answers a request for a web search. */
  results?: { url: string; title: string }[];
  /** Claude's whole reply, where a test needs another form. */
  content?: unknown[];
  stopReason?: string;
}

interface Protocol {
  /** The documented rule that a request breaks, if any. */
  check(body: any, headers: http.IncomingHttpHeaders): string | undefined;
  read(body: any): Pick<Received, 'claim' | 'sentences' | 'turn'>;
  reply(request: Received, ruling: Ruling): any;
  spoil: Record<'partial' | 'refusal' | 'out-of-range', (reply: any) => unknown>;
  error(message: string): unknown;
}

export const SCORES = {
  supported: { supported: 0.95, contradicted: 0.04 },
  contradicted: { supported: 0.03, contradicted: 0.92 },
  unsupported: { supported: 0.1, contradicted: 0.08 },
  unknown: { supported: 0.5, contradicted: 0.4 },
};

const faultOf = (schema: z.ZodType, body: unknown) => schema.safeParse(body).error?.message;
const sentencesIn = (text: string) => text.split(/(?<=[.!?])\s+|(?<=。)|\n+/).filter(Boolean);
const decisionInput = z
  .string()
  .max(4000)
  .refine((text) => !text.includes('<|'), 'control tokens are not allowed');

function readRecipe(input: string) {
  const [claim = '', ...sources] = input.replace(/^Claim: /, '').split(/\n\nSource \[.*?\]: /);
  return { claim, sentences: sources.flatMap((source) => source.split(' […] ')).flatMap(sentencesIn), turn: 0 };
}

const decisions: Protocol = {
  check: (body) =>
    faultOf(
      z.strictObject({
        model: z.string(),
        input: decisionInput,
        questions: z
          .array(z.strictObject({ name: z.string(), type: z.literal('predicate'), instructions: z.string().max(2000) }))
          .min(1)
          .max(8),
        ...(body.model.startsWith('valen') && { temperature: z.number().positive().optional() }),
      }),
      body,
    ),
  read: (body) => readRecipe(body.input),
  reply: ({ body }, { verdict = 'unknown' }) => ({
    model: body.model,
    answers: body.questions.map(({ name }: { name: 'supported' }) => ({
      name,
      type: 'predicate',
      probability: SCORES[verdict][name],
    })),
    usage: { input_tokens: 200, output_tokens: 0 },
  }),
  spoil: {
    partial: (reply) => reply.answers.pop(),
    refusal: (reply) => (reply.answers[1] = { type: 'refusal', name: 'contradicted' }),
    'out-of-range': (reply) => (reply.answers[0].probability = 1.7),
  },
  error: (detail) => ({ detail }),
};

const systemone: Protocol = {
  check: (body) =>
    faultOf(
      z.strictObject({
        model: z.string(),
        state: decisionInput,
        questions: z.record(z.string(), z.strictObject({ type: z.literal('noul'), instructions: z.string() })),
      }),
      body,
    ),
  read: (body) => readRecipe(body.state),
  reply: ({ body }, { verdict = 'unknown' }) => ({
    model: body.model,
    answers: Object.fromEntries(Object.entries(SCORES[verdict]).map(([name, noul]) => [name, { type: 'noul', noul }])),
    usage: { input_tokens: 200, output_tokens: 0 },
  }),
  spoil: {
    partial: (reply) => delete reply.answers.contradicted,
    refusal: (reply) => (reply.answers.supported = { type: 'refusal' }),
    'out-of-range': (reply) => (reply.answers.contradicted.noul = -0.2),
  },
  error: (error) => ({ error }),
};

const chat: Protocol = {
  check: (body) =>
    faultOf(
      z.strictObject({
        model: z.string(),
        messages: z.array(z.strictObject({ role: z.enum(['system', 'user', 'assistant']), content: z.string() })),
        max_completion_tokens: z.int().optional(),
        max_tokens: z.int().optional(),
        response_format: z
          .strictObject({
            type: z.literal('json_schema'),
            json_schema: z.strictObject({
              name: z.string(),
              strict: z.boolean(),
              schema: z.object({ additionalProperties: z.literal(false), required: z.array(z.string()) }),
            }),
          })
          .optional(),
      }),
      body,
    ),
  read({ messages }) {
    const { claim, sources } = JSON.parse(messages[1].content);
    const sentences = sources.flatMap((source: any) => source.passages).flatMap(sentencesIn);
    return { claim, sentences, turn: (messages.length - 2) / 2 };
  },
  reply({ body }, { verdict = 'unknown', quotes = [], sentence = '' }) {
    const { sources } = JSON.parse(body.messages[1].content);
    const holder = (quote: string) =>
      sources.find((source: any) => source.passages.join().includes(quote)) ?? sources[0];
    const opinion = {
      quotes: quotes.map((quote) => ({ source: holder(quote).id, quote })),
      reasoning: 'Compared.',
      verdict,
    };
    const content = JSON.stringify(body.messages[0].content.includes('"sentence"') ? { sentence } : opinion);
    return {
      model: body.model,
      choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content, refusal: null } }],
      usage: { prompt_tokens: 200, completion_tokens: 50 },
    };
  },
  spoil: {
    partial: (reply) => (reply.choices[0].finish_reason = 'length'),
    refusal: (reply) => (reply.choices[0].message = { role: 'assistant', content: null, refusal: 'I cannot help.' }),
    'out-of-range': (reply) => (reply.choices[0].message.content = '{"quotes":[],"reasoning":"","verdict":"true"}'),
  },
  error: (message) => ({ error: { message } }),
};

const textBlock = z.strictObject({ type: z.literal('text'), text: z.string().trim().min(1) });
const documentBlock = z.strictObject({
  type: z.literal('document'),
  title: z.string().optional(),
  context: z.string().optional(),
  citations: z.object({ enabled: z.literal(true) }),
  source: z.strictObject({ type: z.literal('content'), content: z.array(textBlock).min(1) }),
});
const toolLimits = { max_uses: z.int().min(1), allowed_domains: z.array(z.string().regex(/^[^:]+$/)).optional() };
// Strict, so that a temperature, a forced tool or a structured output beside citations is refused.
const messagesSchema = z.strictObject({
  model: z.string(),
  max_tokens: z.int(),
  system: z.string(),
  messages: z.array(
    z.union([
      z.strictObject({ role: z.literal('user'), content: z.string().or(z.array(textBlock.or(documentBlock))) }),
      z.strictObject({ role: z.literal('assistant'), content: z.string().min(1).or(z.array(z.unknown())) }),
    ]),
  ),
  tools: z
    .array(
      z.union([
        z.strictObject({ type: z.literal('web_search_20250305'), name: z.literal('web_search'), ...toolLimits }),
        z.object({ type: z.literal('web_fetch_20250910'), name: z.literal('web_fetch'), ...toolLimits }),
      ]),
    )
    .optional(),
});

function documentsIn({ messages: [{ content }] }: any): string[][] {
  if (typeof content === 'string') return [];
  return content.slice(0, -1).map((document: any) => document.source.content.map((block: any) => block.text));
}

function cite(quote: string, documents: string[][]) {
  const document_index = Math.max(
    0,
    documents.findIndex((blocks) => blocks.some((block) => block.includes(quote))),
  );
  const at = documents[document_index]!.findIndex((block) => block.includes(quote));
  const [cited_text, start_block_index] = at < 0 ? [quote, 0] : [documents[document_index]![at], at];
  const end_block_index = start_block_index + 1;
  return { type: 'content_block_location', cited_text, document_index, start_block_index, end_block_index };
}

export function searchBlocks(results: { url: string; title: string }[]) {
  const content = results.map((result) => ({ type: 'web_search_result', ...result, encrypted_content: 'c2VhbGVk' }));
  return [
    { type: 'server_tool_use', id: 's1', name: 'web_search', input: { query: 'ferry' } },
    { type: 'web_search_tool_result', tool_use_id: 's1', content },
  ];
}

const messages: Protocol = {
  check: (body, headers) =>
    headers['anthropic-version'] === '2023-06-01' ? faultOf(messagesSchema, body) : 'anthropic-version is required',
  read(body) {
    const { content } = body.messages[0];
    const { claim } = JSON.parse(typeof content === 'string' ? content : content.at(-1).text);
    const turn = body.messages.filter(({ role }: any) => role === 'assistant').length;
    return { claim, sentences: documentsIn(body).flat(), turn };
  },
  reply({ body }, { verdict = 'unknown', quotes = [], sentence = '', results = [], content, stopReason = 'end_turn' }) {
    const opinion = [
      { type: 'thinking', thinking: 'Verdict: supported', signature: 'c2ln' },
      ...quotes.map((quote) => ({ type: 'text', text: 'See this. ', citations: [cite(quote, documentsIn(body))] })),
      { type: 'text', text: `Compared.\nVerdict: ${verdict}`, citations: null },
    ];
    const written = body.system.includes('<sentence>')
      ? [{ type: 'text', text: `<sentence>${sentence}</sentence>` }]
      : opinion;
    return {
      type: 'message',
      model: body.model,
      content: content ?? (body.tools ? searchBlocks(results) : written),
      stop_reason: stopReason,
      usage: { input_tokens: 200, output_tokens: 50, server_tool_use: body.tools ? { web_search_requests: 1 } : null },
    };
  },
  spoil: {
    partial: (reply) => (reply.stop_reason = 'max_tokens'),
    refusal: (reply) => (reply.stop_reason = 'refusal'),
    'out-of-range': (reply) => (reply.content.at(-1).text = 'Verdict: probably'),
  },
  error: (message) => ({ type: 'error', error: { type: 'api_error', message } }),
};

export const PROTOCOLS: Record<string, Protocol> = { decisions, systemone, 'chat/completions': chat, messages };
