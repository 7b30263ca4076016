import { sliceSpan, type Replacement } from '../../text/span';
import { MONTHS } from '../grammar/dates';
import { holdsYear } from '../holdings';
import { fitOf } from '../pairing';
import { matchEvent } from '../periods';
import type { Period } from '../quantity';
import type { DateFact } from '../reading/fact';
import type { StatedDate } from '../statement';
import { byFit, type Candidate, type Case, type Check } from './check';

const LEAST_SCORE = 0.5;
const LEAST_WORDS = 2;
/** With such words a source can imply a year that it never names. */
const RELATIVE_TIME =
  /\b(?:(?:last|this|next|that|following|previous|same) (?:year|season|month|week)|years? (?:ago|later|earlier|after|before)|today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b|[去今明]年/i;
/** What happened in one year may have happened in another too. */
const RECURRING = /\b(?:won|played|visited|toured|hosted|competed|appeared|nominated|(?:re-?)?elected|awarded)\b/i;

/** Compares the date of an event with the date that the source gives for it. */
export function checkDate(claim: DateFact, context: Case): Check {
  const { span } = claim.figure;
  const all = context.statements.dates
    .filter(({ fact }) => !fact.figure.side || fact.figure.side === claim.figure.side)
    .map((stated): Candidate<StatedDate> => {
      const { period, side } = stated.fact.figure;
      return {
        stated,
        fit: fitOf(claim.subject, stated),
        time: matchEvent(side ? { ...claim.figure, side: undefined } : claim.figure, period),
      };
    })
    .sort(byFit);
  const paired = all.filter(
    ({ fit, stated }) =>
      fit.kind !== 'other' && fit.score >= LEAST_SCORE && stated.subject.stance === claim.subject.stance,
  );
  const best = paired.find(({ time }) => time === 'same');
  if (best) {
    const { stated } = best;
    const written = sliceSpan(context.text, span);
    const restatement =
      written === stated.shown || claim.figure.period.endYear
        ? undefined
        : inPlace(claim, stated, stated.shown, context.text);
    return { span, state: 'agrees', evidence: stated.evidence, proof: stated, restatement };
  }

  const isHeld = holds(claim, all, context);
  const worst = paired.find(({ time }) => time === 'different');
  const datesFigure = [...context.claim.amounts, ...context.claim.trends].some(
    (fact) => fact.clause === claim.clause && !('isQualifier' in fact && fact.isQualifier),
  );
  const mayBeRight = all.some(({ time, fit }) =>
    time === 'same'
      ? !claim.figure.side || fit.kind !== 'other'
      : time === 'unsure' && fit.score >= (worst?.fit.score ?? 0),
  );
  const rival =
    worst && !datesFigure && !mayBeRight && !RECURRING.test(context.text)
      ? against(claim, worst.stated, context.text)
      : undefined;
  const isSure =
    worst?.fit.kind === 'same' || (worst?.fit.kind === 'covers' && claim.subject.words.some(({ isVerb }) => isVerb));
  if (rival && isSure && claim.subject.words.length >= LEAST_WORDS && !claim.subject.stance.includes('denied'))
    return { span, state: 'conflicts', ...rival };
  if (isHeld) return { span, state: 'unpaired', evidence: [], rival };
  return {
    span,
    state: 'absent',
    evidence: [],
    rival,
    reason: `The source does not give the year ${claim.figure.period.year}.`,
  };
}

/** Only a year can be missed for sure: a day or month is often given as "Tuesday" or "last month". */
function holds({ figure }: DateFact, all: Candidate<StatedDate>[], { sources }: Case): boolean {
  const { year, endYear } = figure.period;
  if (
    year === undefined ||
    endYear !== undefined ||
    figure.side ||
    all.some(({ time, stated }) => time !== 'different' && stated.fact.figure.period.year !== undefined)
  )
    return true;
  return sources.some((source) => holdsYear(source, year) || RELATIVE_TIME.test(source.text));
}

function against(claim: DateFact, stated: StatedDate, text: string): Required<Check>['rival'] {
  const written = sliceSpan(text, claim.figure.span);
  const corrected = claim.figure.side
    ? stated.shown
    : (restyled(written, claim.figure.period, stated.fact.figure.period) ?? stated.shown);
  return {
    reason: `The source says ${stated.shown}, the draft ${written}.`,
    evidence: stated.evidence,
    correction: inPlace(claim, stated, corrected, text),
  };
}

/** The draft's date with the source's year, month and day put in, if it can take them. */
function restyled(written: string, ours: Period, theirs: Period): string | undefined {
  const monthName = MONTHS[(ours.month ?? 0) - 1] ?? '';
  const isPlain = [ours, theirs].every(({ endYear, endMonth }) => endYear === undefined && endMonth === undefined);
  if (
    !isPlain ||
    (ours.month && (!theirs.month || !written.includes(monthName))) ||
    (ours.day && (!theirs.day || /\d[a-z]/.test(written)))
  )
    return undefined;
  return written
    .replace(/\b\d{1,2}\b/, String(theirs.day))
    .replace(/\d{4}/, (year) => String(theirs.year ?? year))
    .replace(/\p{Lu}\p{Ll}+/u, (name) => MONTHS[(theirs.month ?? 0) - 1] ?? name);
}

/** "Before 1998" becomes "in 1995", or "on 4 May 1995". */
function inPlace({ figure }: DateFact, stated: StatedDate, date: string, text: string): Replacement {
  const { period, side } = stated.fact.figure;
  const preposition = period.day ? 'on' : 'in';
  if (figure.side && !side)
    return {
      span: figure.span,
      text: `${figure.span.start === 0 ? preposition.replace(/^./, (first) => first.toUpperCase()) : preposition} ${date}`,
    };
  const swaps =
    date === stated.shown &&
    Boolean(period.day) !== Boolean(figure.period.day) &&
    /\b[io]n $/.test(text.slice(0, figure.span.start));
  return swaps
    ? { span: { ...figure.span, start: figure.span.start - 3 }, text: `${preposition} ${date}` }
    : { span: figure.span, text: date };
}
