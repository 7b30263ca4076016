import type { Amount, Bound } from '../quantity';
import { matchAt, matchBefore } from './scan';

type Row = [pattern: string, bound: Bound];

const HAVING = '(?:了|有|为|达到?|占)?';

// The match that starts first wins, so "no more than" is never read as "more than".
const BEFORE: Row[] = [
  ['(?:no|not) (?:more|greater|higher) than|at most|up to|as (?:many|much|high) as|a maximum of', 'at-most'],
  [`≤|<=|不超过|不高于|不多于|(?:至多|最多|最高)${HAVING}`, 'at-most'],
  [`(?:no|not) (?:less|fewer|lower) than|at least|a minimum of|≥|>=|不少于|不低于|(?:至少|最少)${HAVING}`, 'at-least'],
  ['(?:just|slightly|a little|a bit|barely) (?:over|above|more than)|略高于|略超过?', 'just-over'],
  ['(?:just|slightly|a little|a bit) (?:under|below|less than|fewer than|short of|shy of)', 'nearly'],
  ['nearly|almost|close to|approaching|not quite|将近|接近|(?<![最附靠临])近|略低于', 'nearly'],
  ['(?:well |far |much )?(?:(?:more|greater|higher) than|over|above)|in excess of|upwards? of|>', 'over'],
  ['exceed(?:s|ed|ing)?|surpass(?:es|ed|ing)?|topp(?:ed|ing)|tops|超过了?|突破了?|高于|多于|大于|逾|超', 'over'],
  ['(?:well |far |much )?(?:(?:less|fewer|lower) than|under|below)|<|不到|不足|低于|少于|小于', 'under'],
  ['about|around|roughly|approximately|approx\\.?|some|circa|an estimated|~|≈|∼', 'about'],
  [`(?:大约|大概|约)${HAVING}`, 'about'],
];
const AFTER: Row[] = [
  [
    ' or (?:more|over|above|older|higher)\\b| and (?:over|above|older)\\b|\\+(?![\\d/ ]*[\\d-])|-plus\\b|及以上',
    'at-least',
  ],
  [' or (?:less|fewer|under|below|younger|lower)\\b|及以下|以内', 'at-most'],
  [' or so\\b|-odd\\b|左右|上下', 'about'],
  ['以上|多(?![年数])', 'over'],
  ['以下', 'under'],
];

const anyOf = (rows: Row[]): string => rows.map(([pattern]) => `(${pattern})`).join('|');
const BOUND_BEFORE = new RegExp(`(?:(?<![a-z])|(?![a-z]))(?:${anyOf(BEFORE)}) {0,2}$`, 'i');
const BOUND_AFTER = new RegExp(`[个人名次家位件]?(?:${anyOf(AFTER)})`, 'iy');
/** What has "more than halved" is left at less than half. */
const MIRRORED: Partial<Record<Bound, Bound>> = {
  over: 'under',
  under: 'over',
  'at-least': 'at-most',
  nearly: 'just-over',
};
const MOVED_UP = /\b(?:went|gone|go(?:es)?|edge[sd]?|tick(?:s|ed)?|move[sd]?|shot|crept|revised|add(?:s|ed)?) $/i;
const LASTED = /\b(?:for|of|to|by|in|was|were|is|are|took|takes?|last(?:s|ed)?|wait(?:s|ed)?|spent|aged?) $/i;

/** Takes in the words that make an amount a limit or an approximation. In `text` every figure is blanked out. */
export function withBound(text: string, original: string, amount: Amount): Amount {
  if (amount.form === 'ordinal') return amount;
  const before = matchBefore(BOUND_BEFORE, text, amount.span.start);
  if (before) {
    const start = amount.span.start - before[0].length;
    if (isBound(text, before[0].trim().toLowerCase(), start, amount)) {
      const read = boundOf(before, BEFORE);
      const isHalving =
        amount.form === 'multiple' && /halv|in half|减半/i.test(original.slice(amount.span.start, amount.span.end));
      const isFree = amount.bound === 'exact' && amount.form !== 'vague';
      return {
        ...amount,
        span: { start, end: amount.span.end },
        isPeak: /^(?:up to|as )|^最[多高]/i.test(before[0]),
        bound: isFree ? ((isHalving ? MIRRORED[read] : undefined) ?? read) : amount.bound,
      };
    }
  }
  const after = amount.bound === 'exact' ? matchAt(BOUND_AFTER, text, amount.span.end) : null;
  if (!after) return amount;
  const span = { start: amount.span.start, end: amount.span.end + after[0].length };
  return { ...amount, span, bound: boundOf(after, AFTER) };
}

/** Not so in "went up to 5%", "over three years" and 近三年. */
function isBound(text: string, words: string, start: number, amount: Amount): boolean {
  if (words === 'up to') return !matchBefore(MOVED_UP, text, start);
  if (amount.unit.dimension !== 'time') return true;
  if (words === '近') return text.charAt(amount.span.end - 1) !== '年';
  return words !== 'over' || Boolean(matchBefore(LASTED, text, start));
}

function boundOf(match: RegExpExecArray, rows: Row[]): Bound {
  return rows[match.findIndex((group, index) => index > 0 && group !== undefined) - 1]?.[1] ?? 'exact';
}
