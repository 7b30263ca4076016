import type { Span } from '../../text/span';
import { matchAt, matchBefore } from '../grammar/scan';
import { POINTS, RATIO } from '../grammar/units';
import type { Amount } from '../quantity';
import type { Role } from './fact';
import type { Trend } from './trends';

const LINK =
  /(?:\b(by|to|from|of|at|against|versus|vs\.?|than|compared (?:with|to))(?: (?:just|only|an?|the|a further|a record|a revised|an? (?:high|low|peak|total) of))?|([从由至到为达])) {0,2}$/i;
const NOUN_FOLLOWS = /^ (?:[a-z-]+ )?$/;
const NOUN_LEADS =
  /^(?: rate)?(?: in [\w -]{1,40}?)?(?: (?:in|for) □+)? (?:of|was|is|were|at|stood at|reached) $|^[率速幅]?[为达是]?到?$/;
const DIRECTLY = /^(?: (?:[a-z]+ly|just|only|another|a further|in □+))* $|^[了约]*$/;
/** A change whose direction depends on what is measured. */
const CHANGED = /\b(?:improved?|worsened|deteriorated|changed|recovered|shifted|swung) $/;
const SELECTING =
  /(?:\b(?:top|bottom|richest|poorest|wealthiest|first|last|past|next|previous|aged?|ages|age of|every|per|within)|过去|最近|近|前|每) ?$/i;
const DURING = /\b(?:in|over|after|during|at|for the) (?:the |just |only )?$/i;

/** Whether an amount is a level, the level before, or the change between them. `trends` are those of its clause. */
export function readRole(text: string, amount: Amount, trends: Trend[]): { role: Role; link?: Span; trend?: Trend } {
  const { start, end } = amount.span;
  const linked = matchBefore(LINK, text, start);
  const word = (linked?.[1] ?? linked?.[2] ?? '').toLowerCase();
  const linkStart = start - (linked?.[0].length ?? 0);
  const link = { start: linkStart, end: linkStart + word.length };
  const before = trends.findLast((trend) => trend.span.end <= start);
  const after = trends.find((trend) => trend.span.start >= end);
  const gap = before ? text.slice(before.span.end, start) : '';
  const isNoun =
    before !== undefined &&
    /^(?:growth|rise|fall|drop|increase|decrease|decline|reduction|cut|gain|jump|\p{Script=Han}+)s?$/iu.test(
      text.slice(before.span.start, before.span.end),
    );

  if (amount.unit.dimension === RATIO.dimension) return { role: 'change', trend: before ?? after };
  if (
    after &&
    NOUN_FOLLOWS.test(text.slice(end, after.span.start)) &&
    word !== 'to' &&
    word !== 'from' &&
    isNounOrComparative(text, after)
  ) {
    return { role: 'change', trend: after };
  }
  const hasOtherEnd =
    matchAt(/[^,;]{0,30}(?: to |[至到])□/y, text, end) ?? matchBefore(/ to □[^,;]*,? $/, text, linkStart);
  if (/^(?:from|从|由)$/.test(word) && (trends.length > 0 || hasOtherEnd)) return { role: 'baseline' };
  if (/^(?:against|versus|vs|than|compared)/.test(word)) return { role: 'baseline' };
  if (matchBefore(/(?:[比较]|高于|低于|[从由](?=□))(?:□+的?)?$/, text, start)) return { role: 'baseline' };
  if (before && /[至到]了?(?:□+的)?$/.test(text.slice(before.span.start, start)))
    return { role: 'level', link: linked ? link : undefined, trend: before };
  if (word === 'by' && matchBefore(CHANGED, text, linkStart)) return { role: 'change', link };
  if (before && word === 'by') return { role: 'change', link, trend: before };
  if (before && isNoun && NOUN_LEADS.test(gap)) return { role: 'change', trend: before };
  if (before && word === 'to') return { role: 'level', link, trend: before };

  if (before && before.sign !== 0 && DIRECTLY.test(gap)) return { role: 'change', trend: before };
  return { role: amount.unit.dimension === POINTS.dimension ? 'change' : 'level' };
}

/** See `AmountFact.isQualifier`. */
export function isQualifier(text: string, original: string, amount: Amount): boolean {
  const { start, end } = amount.span;
  if (amount.form === 'ordinal' || matchBefore(SELECTING, text, start)) return true;
  if (
    /[\da-z]-[a-z]/i.test(original.slice(amount.numeral.end - 1, amount.numeral.end + 2)) &&
    amount.unit.dimension !== RATIO.dimension
  )
    return true;
  if (matchAt(/ (?:confidence|CI\b)/y, text, end)) return true;
  const isBare =
    amount.bound !== 'exact' && amount.unit.dimension === 'count' && matchAt(/ ?(?:$|[.,;]|and\b|or\b)/y, text, end);
  const isAge =
    (amount.bound !== 'exact' &&
      matchBefore(/\b(?:people|children|adults|those|women|men|patients) $/i, text, start)) ||
    (isBare && matchBefore(/□ of [\w -]+ (?:are|were|is|was) $/, text, start));
  return Boolean(isAge) || (amount.unit.dimension === 'time' && Boolean(matchBefore(DURING, text, start)));
}

function isNounOrComparative(text: string, trend: Trend): boolean {
  return !/(?:ed|ing|rose|fell|grew|up|down)$/i.test(text.slice(trend.span.start, trend.span.end));
}
