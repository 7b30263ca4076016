import { z } from 'zod';
import { sliceSpan } from '../../text/span';
import type { JudgeAnswer, JudgedSource, JudgeRequest, Usage } from '../judge';
import type { Ask, Question } from './asker';
import { totalUsage } from './consumption';
import type { Endpoint } from './endpoint';
import { asData, chooseExcerpts, type Excerpt } from './excerpt';
import { badReply, parseReply, refusal, RemoteError } from './remote-error';

/** The wording and order of Valen's citation recipe. Each affects the scores and the keys of recorded answers. */
export const PREDICATES = [
  { name: 'supported', instructions: 'The source states what the claim says.' },
  { name: 'contradicted', instructions: 'The source states something that conflicts with the claim.' },
] as const;
const TEMPERATURE = 1;

/** Valen's proxy takes no more. The other decision models are held to it too, since they state no limit of their own. */
const MAX_INPUT_CHARACTERS = 4000;
const MIN_SOURCE_TOKENS = 60;
/** Small decision models lose their way in long text, well before they refuse it. */
const PASSAGE_TOKENS = 400;
const LIKELY = 0.5;
/** The passage that conflicts often shares fewer words with the claim than one that agrees with a part of it. */
const CONFLICT_PASSAGES = 3;

type Scores = Pick<JudgeAnswer, 'supported' | 'contradicted'>;

const probability = z.number().min(0).max(1);
const refusalSchema = z.object({ type: z.literal('refusal') });
const decisionsSchema = z.object({
  answers: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('predicate'), name: z.string().nullish(), probability }),
      refusalSchema,
    ]),
  ),
});
const noulSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('noul'), noul: probability }),
  refusalSchema,
]);
const systemOneSchema = z.object({ answers: z.object({ supported: noulSchema, contradicted: noulSchema }) });

/** Puts the two predicates to a decision model. That takes one request, unless several sources seem to conflict. */
export async function judgeByPredicates(
  request: JudgeRequest,
  endpoint: Endpoint,
  ask: Ask,
  signal?: AbortSignal,
): Promise<JudgeAnswer> {
  const questionOf = endpoint.judge === 'systemone' ? systemOneQuestion : decisionsQuestion;
  const askOf = (sources: JudgedSource[]): Promise<{ answer: Scores; usage: Usage }> =>
    ask(questionOf(composeInput({ claim: request.claim, sources }), endpoint), signal);

  const { answer, usage } = await askOf(request.sources);
  if (answer.contradicted < LIKELY) return { ok: true, ...answer, usage };
  if (request.sources.length < 2)
    return { ok: true, ...answer, ...pointingAt(request.sources, CONFLICT_PASSAGES), usage };

  // The scores do not say which source conflicts, nor whether another one disagrees with it.
  const alone: (Scores & { source: JudgedSource; usage: Usage })[] = [];
  for (const source of request.sources) {
    const asked = await askOf([source]);
    alone.push({ source, ...asked.answer, usage: asked.usage });
  }
  const backing = alone.find(({ supported, contradicted }) => supported >= LIKELY && contradicted < LIKELY);
  const against = alone.filter(({ contradicted }) => contradicted >= LIKELY);
  const cited = [...against, ...(backing ? [backing] : [])].map(({ source }) => source);
  return {
    ok: true,
    ...answer,
    ...pointingAt(cited, 1),
    ...(backing && {
      doubt: `Source "${backing.source.key}" supports this, but with the others the judge sees a conflict.`,
    }),
    usage: totalUsage([usage, ...alone.map((asked) => asked.usage)]),
  };
}

function pointingAt(sources: JudgedSource[], passagesOfEach: number): Pick<JudgeAnswer, 'spans'> {
  const passages = sources.flatMap((source) => source.passages.slice(0, passagesOfEach));
  return passages.length > 0 ? { spans: passages.map(({ source, start, end }) => ({ source, start, end })) } : {};
}

function decisionsQuestion(input: string, { judge, model }: Endpoint): Question<Scores> {
  const questions = PREDICATES.map((predicate) => ({ ...predicate, type: 'predicate' as const }));
  // The temperature is Valen's own addition: OpenAI has none, and vLLM refuses a field that it does not know.
  const body = { model, input, questions, ...(judge === 'valen' && { temperature: TEMPERATURE }) };
  return { request: { route: 'decisions', body }, replayAs: { temperature: TEMPERATURE }, read: readDecisions };
}

function readDecisions(reply: unknown): Scores {
  const answers = parseReply(decisionsSchema, reply).answers.map((answer, place) => {
    if (answer.type === 'refusal') throw refusal();
    return { name: answer.name ?? PREDICATES[place]?.name, probability: answer.probability };
  });
  const score = (name: string): number => {
    const [answer, second] = answers.filter((candidate) => candidate.name === name);
    if (!answer || second) throw badReply(`has ${answer ? 'two answers' : 'no answer'} to the question "${name}"`);
    return answer.probability;
  };
  return { supported: score('supported'), contradicted: score('contradicted') };
}

function systemOneQuestion(state: string, { model }: Endpoint): Question<Scores> {
  const questions = Object.fromEntries(
    PREDICATES.map(({ name, instructions }) => [name, { type: 'noul', instructions }]),
  );
  return { request: { route: 'systemone', body: { model, state, questions } }, read: readSystemOne };
}

function readSystemOne(reply: unknown): Scores {
  const { supported, contradicted } = parseReply(systemOneSchema, reply).answers;
  if (supported.type === 'refusal' || contradicted.type === 'refusal') throw refusal();
  return { supported: supported.noul, contradicted: contradicted.noul };
}

function composeInput(request: JudgeRequest): string {
  const claim = `Claim: ${asFramedData(request.claim.standalone ?? request.claim.text)}`;
  const wanted = Math.min(PASSAGE_TOKENS * request.sources.length, MAX_INPUT_CHARACTERS / 4);
  for (let tokens = wanted; tokens >= MIN_SOURCE_TOKENS * request.sources.length; tokens *= 0.8) {
    const input = [claim, ...chooseExcerpts(request, tokens).map(describeSource)].join('\n\n');
    if (input.length <= MAX_INPUT_CHARACTERS) return input;
  }
  const limit = MAX_INPUT_CHARACTERS.toLocaleString('en');
  const message = `The claim and its sources do not fit in the ${limit} characters that this judge reads. Split the claim.`;
  throw new RemoteError('too-long', message);
}

function describeSource({ source, spans }: Excerpt): string {
  const text = spans.map((span) => sliceSpan(source.text, span)).join(' […] ');
  return `Source [${asFramedData(source.key)}]: ${asFramedData(text)}`;
}

// The recipe's input has no escapes. A line that would pass for one of its two labels is joined to the line before.
function asFramedData(text: string): string {
  return asData(text).replace(/\s+/g, (gap, at: number, whole: string) =>
    /^(claim ?:|source ?\[)/i.test(whole.slice(at + gap.length, at + gap.length + 8)) ? ' ' : gap,
  );
}
