import type { Source } from '../../sources/source';
import { anyOf } from '../../text/any-of';
import type { Evidence } from '../../verdict/verdict';
import { backingOf, sentencesIn } from './backing';
import { figuresIn, repeatsFigure } from './figures';
import type { ClaimRule } from './hint';
import { isHedged } from './wording';

const DATA =
  '(data|figures?|numbers?|values?|results?|prices?|amounts?|rates?|returns?|savings|statistics|benchmarks?|tables?|charts?)';
const MADE_UP = '(illustrative|hypothetical|made[ -]up|invented|fictitious|dummy|mock|placeholder)';
const DISCLAIMER = anyOf(
  '\\bfor (illustration|demonstration)( purposes)? only\\b|\\b(only for illustrative purposes|for illustrative purposes only)\\b',
  `\\b${DATA}\\b[^.;]{0,50} (is|are) (purely |only |merely |all )?(${MADE_UP}|simulated|synthetic|examples? only)\\b(?! of)`,
  `\\b${MADE_UP} (${DATA}|example|scenario|calculation)\\b`,
  '\\bnot (real|actual|measured) (data|measurements|figures|results)\\b|\\bnot (actually )?measured values\\b',
  '示例数据|仅供示意|仅为示例|模拟数据',
);
const SUPPOSES = new RegExp(
  `^(for example, )?(suppose|imagine|let['’]s say)\\b|^\\D*\\b(a|an|this|our) ${MADE_UP} \\w+|\\(${MADE_UP}\\)`,
  'i',
);
const OF_THE_WHOLE =
  /\b(all|every|throughout|in this (report|document|paper|post|article|guide|page|brochure|presentation))\b/i;
const ADMITS = new RegExp(
  `\\b(${MADE_UP}|illustrat\\w+|examples?|simulat\\w+|synthetic|scenario|suppos\\w+|model\\w*)\\b|示例|模拟`,
  'i',
);
/** A caption or a note stands this near its figures. A disclaimer of the whole stands this near the start or end. */
const NEAR = 300;
const MARGIN = 1500;

export const illustrativeData: ClaimRule = {
  code: 'illustrative-data',
  description: 'A figure that the source gives as an illustration is cited as measured.',
  onByDefault: true,

  check(claim) {
    const claimed = ADMITS.test(claim.text) || isHedged(claim.text) ? [] : figuresIn(claim.text);
    if (claimed.length === 0) return undefined;
    for (const { source, evidence } of backingOf(claim)) {
      if (!figuresIn(evidence.quote).some((given) => claimed.some((figure) => repeatsFigure(figure, given)))) continue;
      const disclaimer = disclaimerOf(evidence, source);
      if (!disclaimer) return undefined;
      return {
        message:
          'The source gives this figure as an illustration, not as a measurement. Say so, or cite measured data.',
        evidence: disclaimer.start === evidence.start ? [evidence] : [disclaimer, evidence],
      };
    }
    return undefined;
  },
};

function disclaimerOf(evidence: Evidence, source: Source): Evidence | undefined {
  if (DISCLAIMER.test(evidence.quote) || SUPPOSES.test(evidence.quote)) return evidence;
  const disclaimersIn = (start: number, end: number): Evidence[] =>
    DISCLAIMER.test(source.text.slice(Math.max(0, start), end))
      ? sentencesIn(source, { start, end }).filter(
          ({ quote }) => DISCLAIMER.test(quote) && !/\b(image|photo|picture)/i.test(quote),
        )
      : [];
  const { length } = source.text;
  return (
    disclaimersIn(evidence.start - NEAR, evidence.end + NEAR)[0] ??
    [...disclaimersIn(0, MARGIN), ...disclaimersIn(length - MARGIN, length)].find(({ quote }) =>
      OF_THE_WHOLE.test(quote),
    )
  );
}
