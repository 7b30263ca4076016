import type { Assertion } from '../draft/claim';
import type { JudgeFailure } from '../judges/judge';
import type { RemoteJudge } from '../judges/remote/remote-judge';
import type { Source } from '../sources/source';
import { splitSentences } from '../text/sentences';
import { contentWords } from '../text/words';
import type { Verdict } from '../verdict/verdict';
import { failureOf, passes, type Assess, type Rank } from './checks';

const MAX_PROPOSALS = 2;
/** Markers, links, markup and control codes. A model may keep those that the writer had, and may add none. */
const NOT_PROSE = /[[\]<>`*{}|\\【】\p{Cc}\p{Bidi_Control}]|(?<!\S)@|:\/\/|\bwww\./gu;

export interface RewriteOptions {
  judge: RemoteJudge;
  rank: Rank;
  assess: Assess;
  signal?: AbortSignal;
}

/** A sentence of plain text to stand in the claim's place. There is no `rewrite` unless one was checked as supported. */
export async function rewriteToMatch(
  claim: Assertion,
  sources: Source[],
  { judge, rank, assess, signal }: RewriteOptions,
): Promise<{ ok: true; rewrite?: { sentence: string; verdict: Verdict } } | JudgeFailure> {
  if (!judge.rewrite)
    return { ok: false, kind: 'not-allowed', message: 'Rewriting needs the judge "chat" or "claude".' };
  const judged = await Promise.all(
    sources.map(async (source) => ({ ...source, passages: await rank(claim.standalone ?? claim.text, source) })),
  );

  const rejected: string[] = [];
  while (rejected.length < MAX_PROPOSALS) {
    const proposal = await judge.rewrite({ claim, sources: judged }, rejected, signal);
    if (!proposal.ok) return proposal;
    const sentence = proposal.sentence?.replace(/\s+/g, ' ');
    if (sentence === undefined || rejected.includes(sentence)) break;
    if (canReplace(claim, sentence)) {
      const verdict = await assess({ text: sentence, context: claim.context }, sources);
      if (passes(verdict)) return { ok: true, rewrite: { sentence, verdict } };
      const failure = failureOf(verdict);
      if (failure) return failure;
    }
    rejected.push(sentence);
  }
  return { ok: true };
}

// One sentence, since the marker would not cover a second, and on the writer's subject rather than any true one.
function canReplace({ text, standalone }: Assertion, sentence: string): boolean {
  const subject = new Set(contentWords(standalone ?? text));
  return (
    sentence !== text &&
    sentence.length <= 2 * text.length + 200 &&
    splitSentences(sentence).length <= splitSentences(text).length &&
    (sentence.match(NOT_PROSE) ?? []).every((mark) => text.includes(mark)) &&
    contentWords(sentence).some((word) => subject.has(word))
  );
}
