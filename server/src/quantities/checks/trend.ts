import { sliceSpan } from '../../text/span';
import { fitOf, singlesOut } from '../pairing';
import { compareInTime, leastSure, matchStart, matchTime } from '../periods';
import type { TrendFact } from '../reading/fact';
import type { Trend } from '../reading/trends';
import type { StatedTrend } from '../statement';
import { inCaseOf } from '../wording';
import { byFit, isSure, type Candidate, type Case, type Check } from './check';

const LEAST_AGREEING_SCORE = 0.5;
const LEAST_RIVAL_SCORE = 0.6;

/**
 * Compares a rise or fall of the claim with what the source says, or its figures show, of the same thing.
 * `anchor` is the source's word beside the figure that agrees with this direction's own, if there is one.
 */
export function checkTrend(fact: TrendFact, anchor: Trend | undefined, { text, statements }: Case): Check {
  const { span, opposite, isEmphatic } = fact.figure;
  // "Lower in 2024 than in 2025" is a rise.
  const isBackwards = fact.time && fact.since && (compareInTime(fact.since, fact.time) ?? 0) > 0;
  const claim = isBackwards ? { ...fact, time: fact.since, since: fact.time } : fact;
  const sign = isBackwards ? -fact.figure.sign : fact.figure.sign;
  const written = sliceSpan(text, span);
  const paired = statements.trends
    .map((stated): Candidate<StatedTrend> => ({
      stated,
      fit: fitOf(claim.subject, stated),
      time: leastSure(matchTime(claim, stated), matchStart(claim, stated)),
    }))
    .filter(
      ({ stated, fit, time }) =>
        fit.kind !== 'other' && time !== 'different' && stated.subject.stance === claim.subject.stance,
    )
    .sort((a, b) => byFit(a, b) || Number(Boolean(a.stated.word)) - Number(Boolean(b.stated.word)));
  // "Flat" is said of a small change too, and "did not rise" of a fall.
  const opposing =
    sign === 0 || claim.subject.stance.includes('denied') ? [] : paired.filter(({ stated }) => stated.sign !== sign);
  const agreeing = paired.filter(
    (other) => other.stated.sign === sign && !opposing.some((rival) => isPlainer(rival, other)),
  );
  const [best] = agreeing;
  const [worst] = opposing;

  if (best && best.fit.score >= LEAST_AGREEING_SCORE && (!worst || byFit(best, worst) <= 0)) {
    const isAsStrong =
      !isEmphatic || agreeing.some(({ stated }) => stated.word?.toLowerCase() === written.toLowerCase());
    const isProof = best.time === 'same' && isAsStrong && !opposing.some(isSure);
    return { span, state: 'agrees', evidence: best.stated.evidence, proof: isProof ? best.stated : undefined };
  }
  if (!worst || opposite === undefined) return { span, state: 'unpaired', evidence: [] };
  const { stated } = worst;
  const theirs = stated.word
    ? `says “${stated.word}”`
    : `goes ${stated.shown}, ${['a fall', 'no change', 'a rise'][stated.sign + 1]}`;
  const reason = `The source ${theirs}; the draft says “${written}”.`;
  const correction = { span, text: inCaseOf(written, opposite) };
  const isUnopposed = agreeing.every(
    (other) => other.fit.lacksWords || (other.time !== 'same' && worst.fit.kind === 'same'),
  );
  const isAnchored = anchor !== undefined && stated.figure === anchor && !worst.fit.lacksWords;
  if (isUnopposed && (isAnchored || (isSure(worst) && (worst.fit.kind === 'same' || !stated.word)))) {
    return {
      span,
      state: 'conflicts',
      reason,
      evidence: stated.evidence,
      correction: stated.sign === 0 ? undefined : correction,
    };
  }
  const isRival = stated.sign !== 0 && worst.time === 'same' && worst.fit.score >= LEAST_RIVAL_SCORE && isUnopposed;
  return {
    span,
    state: 'unpaired',
    evidence: [],
    rival: isRival ? { reason, evidence: stated.evidence, correction } : undefined,
  };
}

/** "Sales fell" is the word on sales, whatever "online sales" did. */
function isPlainer(rival: Candidate<StatedTrend>, other: Candidate<StatedTrend>): boolean {
  return (
    rival.time === 'same' && (singlesOut(rival, other) || (rival.fit.kind === 'same' && other.fit.extra.length > 0))
  );
}
