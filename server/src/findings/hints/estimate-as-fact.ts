import type { Amount } from '../../quantities/quantity';
import { anyOf } from '../../text/any-of';
import { sliceSpan } from '../../text/span';
import { backingOf } from './backing';
import type { ClaimRule, Hint } from './hint';
import { ATTRIBUTED, figuresIn, isHedged, repeatsFigure } from './wording';

const FORECAST = anyOf(
  '\\b(forecast|forecasted|projected|expected|predicted|anticipated|on (track|course)) (to|that|at)\\b',
  '\\b(forecasts|predicts|expects|anticipates|projects that|(a|an|the) (projected|predicted|forecast))\\b',
  '\\b(forecast|projection|prediction)s? (of|is|are|shows?|puts?|suggests?)\\b',
  '预计|预测',
);
const ESTIMATE = /\bestimat(e|es|ed)\b|估计|估算/i;
const ESTIMATE_AFTER =
  /^[^.;,]{0,30}(, | \()(according to|by|on) [^.;,]{0,30}\b(estimate|forecast|projection)|^[^.;,]{0,30} (is|are|was|were) (estimated|forecast|projected|expected)\b/i;
const ADMITS_DOUBT =
  /\b(estimat|forecast|project(ed|ion|s)\b|predict|expect|anticipat|plan(s|ned)?\b|model|on (track|course)|set to|due to)|预计|预测|估计|估算/i;
/** How far before a figure, within its clause, a word can still govern it. */
const REACH = 110;
const CLAUSE_BREAK = /;|\b(but|while|whereas|although|compared|versus|actual(ly)?|than)\b|\b(up|down) from\b|[，；]/gi;

export const estimateAsFact: ClaimRule = {
  code: 'estimate-as-fact',
  description: 'An estimate or a forecast is stated as a fact.',
  onByDefault: true,

  check(claim) {
    if (ADMITS_DOUBT.test(claim.text) || isHedged(claim.text) || ATTRIBUTED.test(claim.text)) return undefined;
    const claimed = figuresIn(claim.text);
    if (claimed.length === 0) return undefined;
    const backing = backingOf(claim);
    for (const figure of claimed) {
      const mentions = backing.flatMap(({ evidence }) =>
        figuresIn(evidence.quote)
          .filter((given) => repeatsFigure(figure, given))
          .map((given) => ({ evidence, kind: kindOf(given, evidence.quote) })),
      );
      const [first] = mentions;
      // One plain statement of the figure is enough, and "about 300" is a fair way to give an estimate.
      if (!first || mentions.some(({ kind }) => !kind)) continue;
      if (first.kind === 'an estimate' && figure.bound !== 'exact') continue;
      return {
        message: `The source gives ${sliceSpan(claim.text, figure.core)} as ${first.kind}, and the draft as a fact. Say that it is ${first.kind}, or whose.`,
        evidence: [first.evidence],
        fix: first.kind === 'an estimate' ? markAsEstimate(claim.text, figure) : undefined,
      };
    }
    return undefined;
  },
};

function kindOf(figure: Amount, sentence: string): 'a forecast' | 'an estimate' | undefined {
  const lead = sentence.slice(Math.max(0, figure.span.start - REACH), figure.span.start);
  const lastBreak = [...lead.matchAll(CLAUSE_BREAK)].at(-1);
  const clause = lead.slice(lastBreak?.index ?? 0);
  const cue = FORECAST.exec(clause) ?? ESTIMATE.exec(clause);
  // The word governs the first figure after it. In "to rise from 3 to 5", that is where the rise starts.
  const between = cue ? clause.slice(cue.index) : '';
  const governed = !/\bfrom $/.test(between) && (figuresIn(between).length === 0 || /\bfrom\b.* to $/.test(between));
  if (cue && governed) return FORECAST.test(clause) ? 'a forecast' : 'an estimate';
  const after = ESTIMATE_AFTER.exec(sentence.slice(figure.span.end))?.[0];
  if (after === undefined) return undefined;
  return ESTIMATE.test(after) ? 'an estimate' : 'a forecast';
}

/** Offered only where "an estimated" reads well: at the start, or after a verb or a preposition. */
function markAsEstimate(text: string, { span, form }: Amount): Hint['fix'] {
  const before = text.slice(0, span.start);
  const fits =
    before === '' || /(\b(is|are|was|were|has|have|had|costs?|to|at|by|of|with|for|that|[a-z]{2,}ed)|,) $/.test(before);
  if (!fits || form !== 'digits' || text[span.end] === '-' || /\p{Script=Han}/u.test(text)) return undefined;
  const words = before === '' ? 'An estimated ' : 'an estimated ';
  return {
    title: `Write “${words}${sliceSpan(text, span)}”`,
    replacements: [{ span: { start: span.start, end: span.start }, text: words }],
  };
}
