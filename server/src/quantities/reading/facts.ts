import { contains, sliceSpan, type Span } from '../../text/span';
import { findQuantities } from '../find';
import { blankOut, evenOut, matchAt, matchBefore } from '../grammar/scan';
import { COUNT, PERCENT, POINTS } from '../grammar/units';
import type { Amount, DateMention } from '../quantity';
import { layOut, type Clause } from './clauses';
import type { AmountFact, Reading, Subject, Timing } from './fact';
import { pairRespectively, RESPECTIVELY } from './respectively';
import { isQualifier, readRole } from './roles';
import { isTableRow, layOutRow } from './rows';
import { readDoubt, withoutStance } from './stance';
import { countedWords, readSubjects, type ClauseSubject } from './subjects';
import { placeDates, readTiming, type PlacedDate } from './timing';
import { findTrends, type Trend } from './trends';
import { readWords, type Word } from './vocabulary';

const WHOLE = /(?:□ (?:out )?of|^(?:out )?of|^among)(?: the| its| their| all| a total of)? $/i;
const CHINESE_WHOLE = /\p{Script=Han}{1,8}(?<!其)中[，,有]/uy;
const REPEATS = /^(?:,|,? and|、)(?: by)? ?$/;
const NOW = /\b(?:today|now|currently)\b|如今|目前/i;
const DATE_OPENS = /^\W*(?:(?:in|on|by|as of|for|between|from|since|during|compared|at|over|through)\b|□)[^,，]*[,，]/i;

interface Sentence {
  /** With figures and directions blanked out. */
  text: string;
  amounts: Amount[];
  qualifiers: Amount[];
  trends: Trend[];
  dates: PlacedDate[];
}

/** Reads each figure, date and direction of a run of clauses, with what it is of and when. Spans index `original`. */
export function readClauses(original: string): Reading {
  const quantities = findQuantities(original);
  const amounts = quantities.filter((quantity) => quantity.kind === 'amount');
  const dates = quantities.filter((quantity) => quantity.kind === 'date');
  const unfigured = blankOut(
    evenOut(original),
    quantities.map(({ span }) => span),
  );
  const shares = amounts.filter(
    ({ unit }) => unit.dimension === PERCENT.dimension || unit.dimension === POINTS.dimension,
  );
  const trends = findTrends(unfigured, new Set(shares.map(({ span }) => span.start)));
  const qualifiers = amounts.filter((amount) => isQualifier(unfigured, original, amount));
  const main = amounts.filter((amount) => !qualifiers.includes(amount));
  const sentence: Sentence = { text: unfigured, amounts, qualifiers, trends, dates: placeDates(unfigured, dates) };

  const figures = inOrder([...main, ...trends]);
  const openingEnd = DATE_OPENS.exec(unfigured)?.[0].length ?? 0;
  const datesWithClause =
    figures.length > 0
      ? sentence.dates.filter(({ span }) => span.start >= openingEnd && hasOwnClause(unfigured, span, figures))
      : sentence.dates;
  const anchors = inOrder([...main, ...trends, ...datesWithClause, ...(figures.length > 0 ? [] : qualifiers)]);
  const isRow = isTableRow(unfigured);
  const layout = isRow ? layOutRow(unfigured, figures) : layOut(unfigured, anchors, figures);
  const wordText = withoutStance(
    blankOut(unfigured, [
      ...trends.map(({ span }) => span),
      ...amounts.flatMap((amount) => headerOf(original, amount)),
    ]),
  );
  const words = [...readWords(wordText, { start: 0, end: original.length }), ...qualifiers.map(asWord)].sort(
    (a, b) => a.start - b.start,
  );
  const subjects = readSubjects({
    text: unfigured,
    layout,
    words,
    anchors: figures.length > 0 ? figures : anchors,
    amounts: main,
  });

  const reading: Reading = { amounts: [], trends: [], dates: [], words, doubt: readDoubt(unfigured) };
  const outside = sentence.dates.filter(({ span }) => layout.shared.some((part) => contains(part, span)));
  const opening = readTiming({ span: { start: 0, end: 0 }, role: 'level' }, [], outside, {});
  let timing = opening;
  const inheritedBy = ({ span }: Clause): Timing =>
    isRow ? opening : timing.time && NOW.test(sliceSpan(unfigured, span)) ? { time: { fromNow: 0 } } : timing;
  layout.clauses.forEach((clause, index) => {
    const subject = subjects[index];
    if (subject) timing = readClause(sentence, clause, index, subject, inheritedBy(clause), reading);
  });
  readStrays(sentence, dates, layout.clauses, subjects, reading);
  pairRespectively(unfigured, reading);
  for (const fact of isRow ? reading.amounts : []) fact.isCell = true;
  return reading;
}

/** Adds the clause's facts to the reading, and returns the timing that the next clause may take over. */
function readClause(
  sentence: Sentence,
  { span }: Clause,
  clause: number,
  subject: ClauseSubject,
  inherited: Timing,
  reading: Reading,
): Timing {
  const inside = <Item extends { span: Span }>(items: Item[]): Item[] =>
    items.filter((item) => contains(span, item.span));
  const [trends, dates] = [inside(sentence.trends), inside(sentence.dates)];
  const before = reading.amounts.findLast((fact) => fact.clause === clause - 1 && !fact.isQualifier);
  const roles = inside(sentence.amounts).map((figure) => {
    const isQualifying = sentence.qualifiers.includes(figure);
    const read = isQualifying ? { role: 'level' as const } : readRole(sentence.text, figure, trends);
    // "40% of men compared with 30% of women" sets two things side by side, not two times.
    const role = read.role === 'baseline' && clause > 0 && !subject.isBare && trends.length === 0 ? 'level' : read.role;
    // "Sales grew 3% in 2020 and 4% in 2021" leaves out the second "grew".
    const isRepeat =
      before?.role === 'change' &&
      trends.length === 0 &&
      role !== 'baseline' &&
      before.figure.unit.dimension === figure.unit.dimension &&
      REPEATS.test(sentence.text.slice(span.start, figure.span.start));
    const change = isRepeat ? { role: before.role, trend: before.trend } : {};
    return { ...read, role, ...change, figure, span: figure.span, isQualifier: isQualifying };
  });
  const main = roles.filter((role) => !role.isQualifier);
  const facts = roles.map((role): AmountFact => {
    const others = main.filter((other) => other !== role);
    const isWhole =
      role.figure.unit.dimension !== PERCENT.dimension &&
      Boolean(
        matchBefore(WHOLE, sentence.text, role.span.start) ?? matchAt(CHINESE_WHOLE, sentence.text, role.span.end),
      ) &&
      sentence.amounts.length > 1;
    const own = subjectOf(sentence.text, subject, role.figure);
    // In "12,400 people in 31 countries" each noun belongs to its own figure. A whole lends its noun to its parts.
    const theirs = others.flatMap(({ figure }) =>
      !role.isQualifier && (own.counted.length > 0 || !matchBefore(WHOLE, sentence.text, figure.span.start))
        ? countedWords(sentence.text, figure, own.words)
        : [],
    );
    const words = own.words.filter(
      (word) => own.counted.includes(word.stem) || !((isWhole && others.length > 0) || theirs.includes(word)),
    );
    return {
      ...role,
      ...readTiming(role, others, dates, inherited),
      subject: { ...own, words },
      clause,
      isWhole,
      isCrowded: false,
    };
  });
  for (const fact of facts) {
    fact.isCrowded = RESPECTIVELY.test(sentence.text) || facts.some((other) => other !== fact && areAlike(fact, other));
    reading.amounts.push(fact);
  }

  const timing = readTiming({ span: { start: span.start, end: span.start }, role: 'change' }, main, dates, inherited);
  // Growth of −2% is no rise.
  const directions = new Set([...trends, ...facts.flatMap(({ trend }) => trend ?? [])]);
  for (const { trend } of facts.filter(({ role, figure }) => role === 'change' && figure.value < 0))
    if (trend) directions.delete(trend);
  for (const figure of directions) {
    const others = trends
      .filter((other) => other !== figure)
      .map((other) => pseudoWord(`trend${other.sign}`, other.span.start));
    const own = subjectOf(sentence.text, subject, figure);
    reading.trends.push({ ...timing, figure, subject: { ...own, words: [...own.words, ...others] }, clause });
  }
  // "Rose 20%, from 3.4 million in 2024" tells what the rise is measured from.
  const baseline = subject.isBare ? facts.find(({ role }) => role === 'baseline') : undefined;
  for (const fact of baseline ? [...reading.amounts, ...reading.trends] : [])
    if (fact.clause === clause - 1) fact.since ??= baseline?.time;
  return main.length > 0 || trends.length > 0 ? timing : inherited;
}

/** Dates, and qualifiers that stand in no clause, take the subject of the nearest one. */
function readStrays(
  sentence: Sentence,
  dates: DateMention[],
  clauses: Clause[],
  subjects: ClauseSubject[],
  reading: Reading,
): void {
  const place = (figure: Amount | DateMention): { subject: Subject; clause: number }[] => {
    const clause = Math.max(
      0,
      clauses.findLastIndex(({ span }) => span.start <= figure.span.start),
    );
    const subject = subjects[clause];
    return subject ? [{ subject: subjectOf(sentence.text, subject, figure), clause }] : [];
  };
  reading.dates = dates.flatMap((figure) => place(figure).map((placed) => ({ ...placed, figure })));
  for (const figure of sentence.amounts.filter((amount) => !reading.amounts.some((fact) => fact.figure === amount))) {
    for (const placed of place(figure))
      reading.amounts.push({ ...placed, figure, role: 'level', isQualifier: true, isWhole: false, isCrowded: false });
  }
}

function subjectOf(text: string, subject: ClauseSubject, figure: Amount | Trend | DateMention): Subject {
  const own = figure.kind === 'amount' ? countedWords(text, figure, subject.words) : [];
  const borrows =
    figure.kind === 'amount' &&
    own.length === 0 &&
    ['count', PERCENT.dimension].includes(figure.unit.dimension) &&
    !/^ (?:people|persons)\b/.test(text.slice(figure.span.end));
  const counted = borrows ? subject.counted : own;
  const { context, tail, speaker, stance, isPassive } = subject;
  const words = subject.words.filter((word) => word.start !== figure.span.start);
  return {
    words,
    context,
    tail,
    speaker,
    stance,
    isPassive,
    counted: counted.map(({ stem }) => stem),
    position: figure.span.start,
  };
}

/** "Founded in 1990, the firm employs 400" has a date that is not that of its figure. */
function hasOwnClause(text: string, date: Span, figures: Span[]): boolean {
  const breaks = Array.from(text.matchAll(/[,;，；]| (?:and|before|after|when|until) /g), ({ index }) => index);
  const piece = {
    start: breaks.findLast((at) => at < date.start) ?? 0,
    end: breaks.find((at) => at >= date.end) ?? text.length,
  };
  const isEvent = (word: Word, index: number): boolean =>
    word.isVerb || (index > 0 && /\p{Script=Han}/u.test(word.stem) && word.start > date.start);
  return !figures.some((figure) => contains(piece, figure)) && readWords(text, piece).some(isEvent);
}

function areAlike(a: AmountFact, b: AmountFact): boolean {
  const traits = (fact: AmountFact): string =>
    JSON.stringify([
      fact.figure.unit.dimension,
      fact.role,
      fact.time,
      fact.isWhole,
      fact.isQualifier,
      fact.subject.counted,
    ]);
  return traits(a) === traits(b);
}

/** The "£m" of "Revenue (£m): 2.4" belongs to the figure, not to its subject. */
function headerOf(text: string, { header, span, unit, scale }: Amount): Span[] {
  if (header === undefined || (unit === COUNT && scale === 1)) return [];
  const start = text.lastIndexOf(header, span.start - header.length);
  return [{ start, end: start + header.length }];
}

/** A qualifier is part of what the other figures are of, so it counts among their words. */
function asWord({ value, high, bound, unit, span }: Amount): Word {
  return pseudoWord(`${bound} ${value * unit.factor} ${high ?? ''}`, span.start);
}

function pseudoWord(name: string, start: number): Word {
  return { stem: `#${name}`, start, isName: false, isVerb: false };
}

function inOrder(items: { span: Span }[]): Span[] {
  return items.map(({ span }) => span).sort((a, b) => a.start - b.start);
}
