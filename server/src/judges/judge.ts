import type { Assertion } from '../draft/claim';
import type { RankedPassage } from '../evidence/passage';
import type { Comparison } from '../quantities/comparison';
import type { Source } from '../sources/source';
import type { Span } from '../text/span';

export interface Judge {
  /** As it stands in a verdict: `local`, `valen`, `claude`. */
  readonly name: string;
  /** Changes whenever the same request could get another answer. It is part of the cache key, so it holds no secret. */
  readonly fingerprint: string;
  /** Whether text leaves the machine. */
  readonly remote: boolean;
  /** Rejects only when the signal is aborted. Every other failure is a `JudgeFailure`. */
  judge(request: JudgeRequest, signal?: AbortSignal): Promise<JudgeAnswer | JudgeFailure>;
}

export interface JudgeRequest {
  claim: Assertion;
  /** In the order cited. */
  sources: JudgedSource[];
  /** What arithmetic made of the claim (of `standalone`, if it has one), for a judge that cannot count. */
  arithmetic?: Comparison;
}

export interface JudgedSource extends Source {
  /** Best first. */
  passages: RankedPassage[];
}

export interface JudgeAnswer {
  ok: true;
  /** The probability that the sources state what the claim says. */
  supported: number;
  /** The probability that they state something that conflicts with it. */
  contradicted: number;
  /** The passages that the answer rests on, best first. */
  spans?: SourceSpan[];
  /** Sentences for the writer. They are never shown as quotes. */
  reasons?: string[];
  /** Why a person must look, whatever the scores say: a quote that was not found, answers that disagreed. */
  doubt?: string;
  usage?: Usage;
}

export interface SourceSpan extends Span {
  /** The source's key. */
  source: string;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface JudgeFailure {
  ok: false;
  kind:
    | 'model-missing'
    | 'unknown-language'
    | 'too-long'
    | 'confidential'
    | 'not-allowed'
    | 'bad-key'
    | 'over-budget'
    | 'not-recorded'
    | 'timeout'
    | 'refused'
    | 'bad-reply'
    | 'unavailable';
  /** The cause and the mend, for the writer. */
  message: string;
}
