import type Anthropic from '@anthropic-ai/sdk';
import { z } from 'zod';
import { asDocument, citationSchema, locateCitation } from './claude-citations';
import type { Excerpt } from './excerpt';
import { OPINIONS, type Dialect, type Opinion } from './generative';
import { asJsonData, describeClaim, JUDGE_INSTRUCTIONS, REWRITE_INSTRUCTIONS } from './prompts';
import { badReply, cutShort, parseReply, refusal, RemoteError } from './remote-error';

// Citations cannot be combined with a structured reply, nor may a tool be forced, so the answer is read from text.
const OPINION_FORM = `The sources are the documents. Quote by citing them. Keep your reasoning to a few sentences of \
plain prose. End with a line of its own: "Verdict: " and one of the four words.`;
const REWRITE_FORM =
  'The sources are the documents. Reply with the mended sentence between <sentence> and </sentence>.';

const VERDICT_LINE = new RegExp(
  String.raw`^[ *_#]{0,8}verdict[\s*_:]{1,8}(${OPINIONS.join('|')})[ *_.\r]{0,8}$`,
  'gim',
);

const messageSchema = z.object({
  content: z.array(z.looseObject({ type: z.string() })),
  stop_reason: z.string(),
});
const textBlockSchema = z.object({ text: z.string(), citations: z.array(citationSchema).nullish() });

/** Anthropic's Messages, with Citations. No temperature is sent, since the newer models refuse one. */
export function claudeDialect(model: string, maxOutputTokens: number): Dialect {
  const base = { model, max_tokens: maxOutputTokens };
  return {
    opinion(claim, excerpts, mend) {
      const messages = [opening(excerpts, describeClaim(claim))];
      if (mend) messages.push({ role: 'assistant', content: mend.reply }, { role: 'user', content: mend.complaint });
      return {
        request: { route: 'messages', body: { ...base, system: `${JUDGE_INSTRUCTIONS}\n\n${OPINION_FORM}`, messages } },
        expected: { outputTokens: 300 },
        read: (reply) => readOpinion(reply, withText(excerpts)),
      };
    },

    rewrite(claim, excerpts, rejected) {
      const messages = [opening(excerpts, { ...describeClaim(claim), sentence: claim.text, rejected })];
      return {
        request: {
          route: 'messages',
          body: { ...base, system: `${REWRITE_INSTRUCTIONS}\n\n${REWRITE_FORM}`, messages },
        },
        expected: { outputTokens: 100 },
        read(reply) {
          const text = readText(reply).map((block) => block.text);
          const sentence = /<sentence>([^]{0,5000}?)<\/sentence>/.exec(text.join(''))?.[1];
          if (sentence === undefined) throw badReply('holds no sentence');
          return sentence;
        },
      };
    },
  };
}

/** Throws if the request was not taken up at all. */
export function readMessage(reply: unknown): z.output<typeof messageSchema> {
  const message = parseReply(messageSchema, reply);
  if (message.stop_reason === 'refusal') throw refusal();
  if (message.stop_reason === 'model_context_window_exceeded') {
    throw new RemoteError('too-long', 'The request is more than this model can read. Try another model.');
  }
  return message;
}

function opening(excerpts: Excerpt[], material: object): Anthropic.MessageParam {
  return {
    role: 'user',
    content: [...withText(excerpts).map(asDocument), { type: 'text', text: asJsonData(material) }],
  };
}

// The service refuses an empty document.
function withText(excerpts: Excerpt[]): Excerpt[] {
  return excerpts.filter(({ source, spans }) => spans.some(({ start, end }) => source.text.slice(start, end).trim()));
}

function readText(reply: unknown): z.output<typeof textBlockSchema>[] {
  const { content, stop_reason } = readMessage(reply);
  if (stop_reason === 'max_tokens') throw cutShort();
  if (stop_reason !== 'end_turn') throw badReply('stopped before its end');
  return content.filter(({ type }) => type === 'text').map((block) => parseReply(textBlockSchema, block));
}

function readOpinion(reply: unknown, excerpts: Excerpt[]): Opinion {
  const blocks = readText(reply);
  const texts = blocks.map(({ text }) => text);
  // Two verdicts are none: one of them may be a line that Claude copied from a source.
  const named = new Set(Array.from(texts.join('\n').matchAll(VERDICT_LINE), (match) => match[1]?.toLowerCase()));
  const verdict = OPINIONS.find((opinion) => named.has(opinion));
  if (!verdict || named.size > 1) throw badReply('does not end in one verdict');

  const quotes = blocks
    .flatMap(({ citations }) => citations ?? [])
    .flatMap((citation): Opinion['quotes'] => {
      const text = citation.cited_text;
      const spans = locateCitation(citation, excerpts);
      return spans.length > 0 ? spans.map((span) => ({ text, span })) : [{ text, span: undefined }];
    });
  const text = texts.join('').trim();
  return { verdict, quotes, reasoning: text.replace(VERDICT_LINE, ''), reply: text };
}
