import type { Assertion } from '../../draft/claim';
import { sliceSpan } from '../../text/span';
import { contentWords } from '../../text/words';
import type { JudgeAnswer, JudgeRequest, SourceSpan, Usage } from '../judge';
import type { Ask, Question } from './asker';
import { estimateTokens, totalUsage } from './consumption';
import { chooseExcerpts, type Excerpt } from './excerpt';
import { oneLine } from './one-line';
import { askToMend } from './prompts';
import { RemoteError } from './remote-error';

export const OPINIONS = ['supported', 'contradicted', 'unsupported', 'unknown'] as const;

/** How to talk to one kind of generative model. */
export interface Dialect {
  /** `mend` carries the conversation on from a reply whose quotes were at fault. */
  opinion(claim: Assertion, excerpts: Excerpt[], mend?: { reply: string; complaint: string }): Question<Opinion>;
  rewrite(claim: Assertion, excerpts: Excerpt[], rejected: string[]): Question<string>;
}

export interface Opinion {
  verdict: (typeof OPINIONS)[number];
  reasoning: string;
  /** A quote with no `span` is not in the source. */
  quotes: { text: string; span: SourceSpan | undefined }[];
  /** As the model wrote it. */
  reply: string;
}

interface Vote extends Required<Pick<JudgeAnswer, 'spans' | 'usage'>> {
  verdict: Opinion['verdict'];
  reasoning?: string;
  doubt?: string;
}

/** With the instructions and a reply, this fits the 4,096 tokens that local servers allow by default. */
const SOURCE_TOKENS = 2000;
const MAX_CLAIM_TOKENS = 1000;

/** A generative model gives a verdict and no probabilities, so each score is the share of its answers that say so. */
export async function judgeByOpinion(
  request: JudgeRequest,
  { dialect, ask, samples }: { dialect: Dialect; ask: Ask; samples: number },
  signal?: AbortSignal,
): Promise<JudgeAnswer> {
  const excerpts = excerptsFor(request);
  // Every sample is waited for, so that a failure of one loses none that was paid for.
  const outcomes = await Promise.allSettled(
    Array.from({ length: samples }, (_, sample) =>
      castVote(request.claim, excerpts, (mend) => {
        const question = dialect.opinion(request.claim, excerpts, mend);
        return ask({ ...question, replayAs: sample > 0 ? { sample } : {} }, signal);
      }),
    ),
  );
  return countVotes(
    outcomes.map((outcome) => {
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    }),
  );
}

export function excerptsFor(request: JudgeRequest): Excerpt[] {
  if (estimateTokens(request.claim.standalone ?? request.claim.text) > MAX_CLAIM_TOKENS) {
    throw new RemoteError('too-long', 'The claim is too long to judge as one statement. Split it.');
  }
  return chooseExcerpts(request, SOURCE_TOKENS);
}

async function castVote(
  claim: Assertion,
  excerpts: Excerpt[],
  askOpinion: (mend?: { reply: string; complaint: string }) => Promise<{ answer: Opinion; usage: Usage }>,
): Promise<Vote> {
  const first = await askOpinion();
  const mend = { reply: first.answer.reply, complaint: askToMend(missingQuotes(first.answer)) };
  const second = quoteFault(first.answer) ? await askOpinion(mend) : undefined;
  const { answer } = second ?? first;
  const usage = totalUsage(second ? [first.usage, second.usage] : [first.usage]);
  const spans = answer.quotes.flatMap(({ span }) => span ?? []);

  const doubt = quoteFault(answer) ?? strayQuotes(answer, claim, quotedText(spans, excerpts));
  if (doubt) return { verdict: 'unknown', spans, usage, doubt };
  const unsure = answer.verdict === 'unknown' ? 'The judge said that it could not tell.' : undefined;
  return { verdict: answer.verdict, reasoning: answer.reasoning, spans, usage, doubt: unsure };
}

function missingQuotes({ quotes }: Opinion): string[] {
  return quotes.filter(({ span }) => !span).map(({ text }) => text);
}

function needsQuote({ verdict }: Opinion): boolean {
  return verdict === 'supported' || verdict === 'contradicted';
}

function quoteFault(opinion: Opinion): string | undefined {
  if (missingQuotes(opinion).length > 0) return 'The judge quoted words that are not in the source.';
  if (needsQuote(opinion) && opinion.quotes.length === 0) return 'The judge gave no passage for its verdict.';
  return undefined;
}

// A model that has obeyed an order hidden in a source has nothing to quote but the order, or some other sentence.
function strayQuotes(opinion: Opinion, claim: Assertion, quoted: string): string | undefined {
  const text = claim.standalone ?? claim.text;
  if (!needsQuote(opinion) || isMostlyLatin(text) !== isMostlyLatin(quoted)) return undefined;
  const words = new Set(contentWords(text));
  if (contentWords(quoted).some((word) => words.has(word))) return undefined;
  return 'The passage that the judge relied on shares no word with the claim.';
}

function isMostlyLatin(text: string): boolean {
  return 2 * (text.match(/\p{Script=Latin}/gu)?.length ?? 0) > (text.match(/\p{L}/gu)?.length ?? 0);
}

function quotedText(spans: SourceSpan[], excerpts: Excerpt[]): string {
  return excerpts
    .flatMap(({ source }) =>
      spans.filter((span) => span.source === source.key).map((span) => sliceSpan(source.text, span)),
    )
    .join(' ');
}

function countVotes(votes: Vote[]): JudgeAnswer {
  const count = (verdict: Vote['verdict']): number => votes.filter((vote) => vote.verdict === verdict).length;
  const share = (verdict: Vote['verdict']): number => (count(verdict) + count('unknown') / 2) / votes.length;
  const given = OPINIONS.filter((verdict) => count(verdict) > 0);
  const tally = given.map((verdict) => `${count(verdict)} ${verdict}`).join(', ');
  const doubt =
    given.length > 1 ? `Asked ${votes.length} times, the judge disagreed with itself: ${tally}.` : votes[0]?.doubt;
  const reasoning = given.length === 1 ? oneLine(votes[0]?.reasoning ?? '', 500) : '';
  const spans = new Map(votes.flatMap((vote) => vote.spans).map((span) => [JSON.stringify(span), span]));
  return {
    ok: true,
    supported: share('supported'),
    contradicted: share('contradicted'),
    ...(spans.size > 0 && { spans: [...spans.values()] }),
    ...(reasoning && { reasons: [`In the judge's own words: ${reasoning}`] }),
    ...(doubt && { doubt }),
    usage: totalUsage(votes.map((vote) => vote.usage)),
  };
}
