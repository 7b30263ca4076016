import { findVerbs } from '../../draft/verbs';
import type { Amount } from '../../quantities/quantity';
import { sliceSpan } from '../../text/span';
import { backingOf } from './backing';
import { figuresIn, repeatsFigure } from './figures';
import type { ClaimRule, Hint } from './hint';
import { ATTRIBUTED, isHedged } from './wording';

/** Up to so many words with no digit and no punctuation, which would start another matter. */
const words = (most: number): string => `([\\p{L}'’-]+ ){0,${most}}`;
const endsWith = (...patterns: string[]): RegExp => new RegExp(`(${patterns.join('|')})$`, 'iu');
/** In "to rise from 3 to 5", the forecast is the 5. */
const FROM_A_START = '(from \\S+ (\\S+ ){0,3}to )?';

// Each is matched against the text before a figure.
const FORECAST = endsWith(
  `\\b(forecast|forecasted|projected|expected|predicted|anticipated|on (track|course)) (to ${words(4)}${FROM_A_START}|at )`,
  `\\b(forecasts?|predict(s|ed)?|expects?|anticipates?|projects) (that ${words(14)}|${words(4)}(to|will) ${words(3)})${FROM_A_START}`,
  `\\b(a|an|the) (projected|predicted|forecast|expected) (${words(3)}(of|is) )?`,
  `\\b(forecast|projection|prediction)s? (of|is|are) `,
  '(预计|预测)[^，。；]{0,30}',
);
const ESTIMATE = endsWith(
  `\\bestimated (at |to ${words(4)}|${words(3)}(of|is|was) )?`,
  `\\bestimate[sd]? (that ${words(10)}|${words(4)}at )`,
  `\\bestimates? (of |is |was |(puts?|suggests?) ${words(6)})`,
  '(估计|估算)[^，。；]{0,30}',
);
const ESTIMATE_AFTER =
  /^[^.;,]{0,30}(, | \()(according to|by|on) [^.;,]{0,30}\b(estimate|forecast|projection)|^( [a-z]+){1,2} (is|are|was|were) (estimated|forecast|projected|expected) to\b/i;
const ADMITS_DOUBT =
  /\b(estimat|forecast|project(ed|ion|s\b)|predict|expect|anticipat|plan(s|ned)?\b|model|on (track|course)|set to|due to)|预计|预测|估计|估算/i;
const REACH = 160;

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
  if (!/\b(from|than|the|each of) $/i.test(lead)) {
    if (FORECAST.test(lead)) return 'a forecast';
    if (ESTIMATE.test(lead)) return 'an estimate';
  }
  if (/estimated/i.test(sliceSpan(sentence, figure.span))) return 'an estimate';
  const after = ESTIMATE_AFTER.exec(sentence.slice(figure.span.end))?.[0];
  if (after === undefined) return undefined;
  return /estimate/i.test(after) ? 'an estimate' : 'a forecast';
}

/** Offered only where "an estimated" reads well: at the start, or after a verb or a preposition. */
function markAsEstimate(text: string, { span, form }: Amount): Hint['fix'] {
  const before = text.slice(0, span.start);
  const fits =
    /^$|(\b(to|at|by|of|with|for|that)|,) $/.test(before) || findVerbs(before).at(-1)?.end === span.start - 1;
  if (!fits || form !== 'digits' || text[span.end] === '-' || /\p{Script=Han}/u.test(text)) return undefined;
  const words = before === '' ? 'An estimated ' : 'an estimated ';
  return {
    title: `Write “${words}${sliceSpan(text, span)}”`,
    replacements: [{ span: { start: span.start, end: span.start }, text: words }],
  };
}
