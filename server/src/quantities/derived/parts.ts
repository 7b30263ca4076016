import { inOneUnit } from '../agreement';
import { PERCENT, POINTS, RATIO } from '../grammar/units';
import { OF_WHICH, stemsOf } from '../pairing';
import { matchTime } from '../periods';
import { areAmong, isNarrowing, RATES, type Word } from '../reading/vocabulary';
import type { StatedAmount, StatedTrend } from '../statement';
import { showLike, showNumber } from '../wording';
import { derive, errorOf, isPoint, signOf } from './derive';

const MOST_TERMS = 6;
/** Pairs grow with the square of this, and so do chance matches. */
const MOST_FIGURES = 24;
/** A whole that opens its sentence ("Of the 480 patients, …") is that of every part after it. */
const OPENING_LENGTH = 24;
const NOT: Word = { stem: 'not', start: Infinity, isName: false, isVerb: false };
const THAN: Word = { ...NOT, stem: 'than' };

/** What follows from figures that stand side by side: shares, sums, remainders, gaps and ratios. */
export function deriveParts(stated: StatedAmount[]): { amounts: StatedAmount[]; trends: StatedTrend[] } {
  const levels = stated.filter((amount) => isPoint(amount) && amount.role !== 'change').slice(0, MOST_FIGURES);
  const terms = stated
    .filter(
      (amount) =>
        (isPoint(amount) || isFloor(amount)) &&
        (amount.role === 'level' || (amount.role === 'baseline' && amount.time)) &&
        !amount.fact?.isWhole,
    )
    .slice(0, MOST_FIGURES);
  const pairs = levels.flatMap((a) => levels.filter((b) => a !== b && areNeighbours(a, b)).map((b) => [a, b] as const));
  const amounts = [
    ...pairs.flatMap(([part, whole]) => [
      ...shareOf(part, whole),
      ...countOf(part, whole),
      ...comparisonsOf(part, whole),
    ]),
    ...levels.flatMap(complementOf),
    ...levels.flatMap(atOtherRates),
    ...terms.flatMap((first) => sumsFrom(first, terms)),
  ];
  const trends = amounts
    .filter(({ derivation, measure }) => derivation?.kind === 'gap' && measure.unit === RATIO)
    .map((gap) => ({ ...gap, sign: signOf(gap.measure.value - 1), word: gap.shown.replace(/, which.*/, '') }));
  return { amounts, trends };
}

function areNeighbours(a: StatedAmount, b: StatedAmount): boolean {
  const [first, second] = [a.evidence[0], b.evidence[0]];
  if (!first || !second || first.source !== second.source) return false;
  return Math.max(first.start - second.end, second.start - first.end) < 300;
}

/** "120 of the 400" is 30%. Without the "of", it only may be. */
function shareOf(part: StatedAmount, whole: StatedAmount): StatedAmount[] {
  const total = inOneUnit(part.measure, whole.measure)?.[1].value;
  const { value, unit } = part.measure;
  if (
    !total ||
    value > total ||
    unit.dimension === PERCENT.dimension ||
    part.fact?.isWhole ||
    matchTime(part, whole) === 'different'
  )
    return [];
  const isTogether = part.evidence[0] === whole.evidence[0];
  const isStated = isTogether && isPartOf(part, whole);
  if (!isTogether && !sharesNoun(part, whole)) return [];
  const share = (100 * value) / total;
  const error = share * (errorOf(part) / Math.max(value, 1) + errorOf(whole) / total);
  const noun = whole.subject.words.filter(({ stem }) => !isStated || whole.subject.counted.includes(stem));
  const subject = {
    ...part.subject,
    words: [...noun, ...part.subject.words],
    counted: whole.subject.counted,
    context: [...part.subject.context, ...whole.subject.context, ...whole.subject.words],
  };
  const sourceWords = `${part.shown} of the ${whole.shown}`;
  const shown = `${part.shown} of ${whole.shown}, which is ${showNumber(share)}%`;
  const derived = derive(
    { ...joined(part, whole), subject },
    { value: share, unit: PERCENT },
    { kind: isStated ? 'share' : 'comparison', error, sourceWords },
    shown,
  );
  const rest = derive(
    { ...derived, subject: negated(subject) },
    { value: total - value, unit },
    { kind: 'complement', error: errorOf(part) + errorOf(whole) },
    `${whole.shown} − ${part.shown} = ${showLike(total - value, part)}`,
  );
  return isStated ? [derived, rest, ...complementOf(derived)] : [derived];
}

function isPartOf({ fact: part, text }: StatedAmount, { fact: whole }: StatedAmount): boolean {
  if (!part || !whole) return false;
  const between = text.slice(whole.figure.span.end, part.figure.span.end + ' of which'.length);
  const isNext =
    part.clause === whole.clause || (part.clause > whole.clause && whole.figure.span.start < OPENING_LENGTH);
  return (whole.isWhole && isNext) || (part.clause === whole.clause + 1 && OF_WHICH.test(between));
}

/** 38% of 4.1 million trips. */
function countOf(share: StatedAmount, whole: StatedAmount): StatedAmount[] {
  const { value, unit } = whole.measure;
  if (
    share.measure.unit.dimension !== PERCENT.dimension ||
    unit.dimension === PERCENT.dimension ||
    whole.role === 'baseline'
  )
    return [];
  if (!whole.fact?.isWhole && !sharesNoun(share, whole)) return [];
  const count = (share.measure.value * value) / 100;
  const error = (errorOf(share) * value + errorOf(whole) * share.measure.value) / 100;
  const shown = `${share.shown} of ${whole.shown}, which is ${showLike(count, whole)}`;
  const words = [...share.subject.words, ...(whole.fact?.isWhole ? [] : whole.subject.words)];
  return [
    derive(
      { ...joined(share, whole), subject: { ...share.subject, words } },
      { value: count, unit },
      { kind: 'comparison', error },
      shown,
    ),
  ];
}

/** How much more one thing is than another. */
function comparisonsOf(a: StatedAmount, b: StatedAmount): StatedAmount[] {
  const other = inOneUnit(a.measure, b.measure)?.[1].value;
  const { value, unit } = a.measure;
  if (!other || other < 0 || value <= 0 || !(sharesNoun(a, b) || a.evidence[0] === b.evidence[0])) return [];
  const theirs = b.subject.words.filter(({ stem }) => !stemsOf(a.subject.words).has(stem));
  // What a clause leaves unsaid, as in "women earn £27,000 and men £30,000", holds for both.
  const named = theirs.filter((word) => word.isName || word.start === 0 || isNarrowing(word));
  const unsaid =
    named.length > 0 ? theirs.filter((word) => !named.includes(word) && areAmong([word], a.subject.context)) : [];
  const base = {
    ...joined(a, b),
    role: 'change' as const,
    sign: Math.sign(value - other),
    subject: {
      ...a.subject,
      words: [...a.subject.words, ...unsaid, THAN, ...theirs.filter((word) => !unsaid.includes(word))],
    },
  };
  const isSideBySide = theirs.length > 0 && matchTime(a, b) === 'same' && matchTime(b, a) === 'same';
  const ratio = value / other;
  const error = ratio * (errorOf(a) / value + errorOf(b) / other);
  const gap = Math.abs(value - other);
  const compared = (result: number, of: typeof unit, spread: number, sum: string): StatedAmount =>
    derive(
      base,
      { value: result, unit: of },
      { kind: isSideBySide ? 'gap' : 'comparison', error: spread },
      `${a.shown} against ${b.shown}, ${sum}`,
    );
  return [
    compared(ratio, RATIO, error, `which is ${showNumber(ratio)} times as much`),
    compared(
      Math.abs(ratio - 1) * 100,
      PERCENT,
      error * 100,
      `a difference of ${showNumber(Math.abs(ratio - 1) * 100)}%`,
    ),
    unit.dimension === PERCENT.dimension
      ? compared(gap, POINTS, errorOf(a) + errorOf(b), `a gap of ${showNumber(gap)} percentage points`)
      : compared(gap, unit, errorOf(a) + errorOf(b), `a gap of ${showLike(gap, a)}`),
  ];
}

function complementOf(share: StatedAmount): StatedAmount[] {
  const { value, unit } = share.measure;
  if (unit.dimension !== PERCENT.dimension || value > 100 || value < 0) return [];
  const shown = `${share.shown}, which leaves ${showNumber(100 - value)}%`;
  return [
    derive(
      { ...share, subject: negated(share.subject) },
      { value: 100 - value, unit },
      { kind: 'complement', error: errorOf(share) },
      shown,
    ),
  ];
}

/** £30 a month is £360 a year. */
function atOtherRates(rate: StatedAmount): StatedAmount[] {
  const { value, unit } = rate.measure;
  const { words } = rate.subject;
  const own = RATES.find(({ stem }) => words.some((word) => word.stem === stem));
  // Pay by the hour is not pay for every hour.
  if (!own || own.period === 'hour' || unit.dimension === PERCENT.dimension) return [];
  return RATES.filter((other) => other !== own && other.period !== 'hour').map(({ stem, period, timesAYear }) => {
    const factor = own.timesAYear / timesAYear;
    const subject = {
      ...rate.subject,
      words: words.map((word) => (word.stem === own.stem ? { ...word, stem } : word)),
    };
    const shown = `${rate.shown} a ${own.period}, which is ${showLike(value * factor, rate)} a ${period}`;
    return derive(
      { ...rate, subject },
      { value: value * factor, unit },
      { kind: 'comparison', error: errorOf(rate) * factor },
      shown,
    );
  });
}

/** The sum of `first` with each later figure like it, and with each run of them. */
function sumsFrom(first: StatedAmount, levels: StatedAmount[]): StatedAmount[] {
  const offsetOf = ({ evidence, fact }: StatedAmount): number =>
    (evidence[0]?.start ?? 0) + (fact?.figure.span.start ?? 0);

  const later = levels
    .filter(
      (term) =>
        offsetOf(term) > offsetOf(first) && areNeighbours(first, term) && inOneUnit(first.measure, term.measure),
    )
    .filter((term) => term.evidence[0] === first.evidence[0] || sharesNoun(first, term))
    .sort((a, b) => offsetOf(a) - offsetOf(b))
    .slice(0, MOST_TERMS - 1);

  const groups = [...later.map((term) => [term]), ...later.slice(1).map((_, index) => later.slice(0, index + 2))];
  return groups.flatMap((rest) => {
    const terms = [first, ...rest];
    const value = terms.reduce((sum, term) => sum + (inOneUnit(first.measure, term.measure)?.[1].value ?? 0), 0);
    if (first.measure.unit.dimension === PERCENT.dimension && value > 100) return [];
    const base = rest.reduce(joined, first);
    const years = terms.flatMap(({ time }) => time?.year ?? []);
    const time =
      new Set(years).size > 1
        ? { year: Math.min(...years), endYear: Math.max(...years) }
        : first.time?.month
          ? undefined
          : first.time;
    const isRunOfYears =
      new Set(years).size === terms.length && Math.max(...years) - Math.min(...years) + 1 === terms.length;
    const areDistinct = terms.every((term) =>
      terms.every((other) => other === term || !areAmong(term.subject.words, other.subject.words)),
    );
    if (
      new Set(years).size > 1
        ? !isRunOfYears
        : !areDistinct && !terms.some(isAdded) && new Set(terms.map((term) => term.time?.month)).size < terms.length
    )
      return [];
    const subject = {
      ...first.subject,
      counted: [],
      words: terms.flatMap((term) => term.subject.words),
      stance: terms.map((term) => term.subject.stance).find(Boolean) ?? '',
    };
    const error = terms.reduce((sum, term) => sum + errorOf(term), 0);
    const shown = `${terms.map((term) => term.shown).join(' + ')} = ${showLike(value, first)}`;
    const kind = areDistinct || isRunOfYears ? 'sum' : 'comparison';
    const sum = derive({ ...base, subject, time }, { value, unit: first.measure.unit }, { kind, error }, shown);
    return terms.some(isFloor) ? { ...sum, measure: { ...sum.measure, bound: 'over' } } : sum;
  });
}

function isAdded({ subject }: StatedAmount): boolean {
  return subject.words.some(({ stem }) => ['anoth', 'addit', 'further', 'other'].includes(stem));
}

function isFloor({ measure }: StatedAmount): boolean {
  return measure.form !== 'vague' && (measure.bound === 'over' || measure.bound === 'at-least');
}

function sharesNoun(a: StatedAmount, b: StatedAmount): boolean {
  const theirs = stemsOf(b.subject.words);
  return a.subject.words.some(({ stem }) => theirs.has(stem));
}

function joined(a: StatedAmount, b: StatedAmount): StatedAmount {
  return { ...a, evidence: [...new Set([...a.evidence, ...b.evidence])], nearby: new Set([...a.nearby, ...b.nearby]) };
}

function negated(subject: StatedAmount['subject']): StatedAmount['subject'] {
  const affirmed = subject.words.filter(({ stem }) => stem !== NOT.stem);
  return { ...subject, words: affirmed.length < subject.words.length ? affirmed : [...affirmed, NOT] };
}
