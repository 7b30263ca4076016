import { matchBefore } from './grammar/scan';
import type { Subject } from './reading/fact';
import { areAmong, isNarrowing, isRateOfChange, isRecord, type Word } from './reading/vocabulary';
import type { Statement } from './statement';

/** How well the subject of a statement fits that of a claim's figure. */
export interface Fit {
  /**
   * - `same`: each has all the other's words.
   * - `covers`: the statement has all the claim's words, and some harmless ones more.
   * - `related`: they share enough to be the same thing in other words.
   * - `other`: they share little, or name different things.
   */
  kind: 'same' | 'covers' | 'related' | 'other';
  /** From 0 to 1, to choose among statements. */
  score: number;
  /** The claim has a word that the statement lacks. */
  lacksWords: boolean;
  /** The statement's own words that the claim has, and those that it lacks. */
  shared: Word[];
  extra: Word[];
  /** Each counts a noun that the other does not mention. */
  countsOther: boolean;
}

export const OF_WHICH = /\bof (?:whom|which|them|these)\b|\bincluding\b|其中/;
const SETTING = /\b(?:in|at|for|across) (?:the )?(?:\w+ )?$/i;
const MOST_HARMLESS_EXTRAS = 4;
const LEAST_RELATED_SCORE = 0.3;

export function fitOf(claim: Subject, statement: Statement): Fit {
  const stated = statement.subject;
  const own = stemsOf(stated.words);
  const around = stemsOf(stated.context, stated.tail, stated.speaker);
  const claimed = stemsOf(claim.words, claim.context, claim.tail, claim.speaker);
  const words = distinct(claim.words).filter(
    (word) => own.has(word.stem) || word.isName || !isRecord(word) || claim.counted.includes(word.stem),
  );
  const shared = words.filter(({ stem }) => own.has(stem));
  const missing = words.filter(({ stem }) => !own.has(stem) && !around.has(stem));
  const extra = distinct(stated.words).filter((word) => !claimed.has(word.stem) && !goesUnsaid(word, stated));
  const nearby = missing.filter(({ stem }) => statement.nearby.has(stem));
  const isSameNoun = claim.counted.length > 0 && claim.counted.at(-1) === stated.counted.at(-1);

  const recall =
    (shared.length + 0.8 * (words.length - shared.length - missing.length) + 0.3 * nearby.length) /
    Math.max(1, words.length);
  const precision = 1 - extra.length / Math.max(1, own.size);
  const score =
    0.65 * recall +
    0.2 * (shared.length > 0 ? precision : 0) +
    (isSameNoun || claim.counted.length + stated.counted.length === 0 ? 0.15 * Math.sign(recall) : 0);
  const isStrange = stated.counted.length > 0 && !stated.counted.some((stem) => claimed.has(stem));
  const countsOther = isStrange && claim.counted.length > 0 && !claim.counted.some((stem) => own.has(stem));
  const fit = (kind: Fit['kind']): Fit => ({ kind, score, lacksWords: missing.length > 0, shared, extra, countsOther });

  if (
    namesAnother(claim, statement, missing, extra) ||
    isReversed(claim, stated) ||
    [...missing, ...extra].some(isRateOfChange)
  )
    return fit('other');
  const lacksOnlyName =
    statement.isUnnamed &&
    !stated.words.some(({ isName }) => isName) &&
    shared.some(({ isName }) => !isName) &&
    missing.every((word) => (word.isName || word.start === 0) && !isNarrowing(word));
  const leavesNothingOut =
    (missing.length === 0 || lacksOnlyName) &&
    claim.context.every(({ stem, isName }) => !isName || statement.nearby.has(stem) || around.has(stem));

  if (leavesNothingOut && (shared.length > 0 || (own.size === 0 && words.length > 0))) {
    if (extra.length === 0 && missing.length === 0) return fit('same');
    if (!isStrange && extra.length <= MOST_HARMLESS_EXTRAS && extra.every((word) => !isNarrowing(word) && !word.isVerb))
      return fit('covers');
  }
  return fit(score >= LEAST_RELATED_SCORE || isSameNoun ? 'related' : 'other');
}

/** Whether the statement says what the claim's clause does, in the same words and with the same parts to play. */
export function saysTheSame(claim: Subject, statement: Statement): boolean {
  const stated = statement.subject;
  const held = stemsOf(stated.words, stated.context);
  const claimed = stemsOf(claim.words, claim.context);
  const speakers = stemsOf(stated.speaker, stated.context);
  return (
    claim.words.every(({ stem }) => held.has(stem)) &&
    stated.words.every((word) => claimed.has(word.stem) || goesUnsaid(word, stated)) &&
    claim.speaker.every(({ stem }) => speakers.has(stem)) &&
    (claim.tail.length === 0 || sequenceOf(claim.tail).join() === sequenceOf(stated.tail).join()) &&
    (claim.isPassive === stated.isPassive ||
      !claim.words.some((word) => word.isVerb) ||
      !stated.words.some((word) => word.isVerb)) &&
    isRotation(inCommon(claim.words, stated.words), inCommon(stated.words, claim.words))
  );
}

/** Whether two statements of a source are about one thing, so that one can be taken from the other. */
export function areOneSubject(a: Subject, b: Subject): boolean {
  const isWithin = (part: Subject, whole: Subject): boolean =>
    part.words.every((word) => areAmong([word], word.isBody ? [...whole.words, ...whole.context] : whole.words));
  return a.words.length > 0 && b.words.length > 0 && isWithin(a, b) && isWithin(b, a);
}

/**
 * Whether the claim's words single out `rival` and not `holder`, so that the holder's figure is of something else,
 * though it is the claim's number: "1,260 nurses" against "4,820 nurses and 1,260 doctors".
 */
export function singlesOut(rival: { fit: Fit; stated: Statement }, holder: { fit: Fit; stated: Statement }): boolean {
  const [ours, theirs] = [rival.stated.subject, holder.stated.subject];
  const isCommon = (word: Word): boolean =>
    areAmong([word], word.start > ours.position ? [...theirs.words, ...theirs.context] : theirs.words);
  // One party's figure leaves room for another's.
  if (isHearsay(ours)) return false;
  const isSetting = (word: Word): boolean =>
    word.start < ours.position && !isNarrowing(word) && matchBefore(SETTING, rival.stated.text, word.start) !== null;
  const isPartOfIt =
    holder.stated.evidence[0] === rival.stated.evidence[0] &&
    (holder.fit.extra.some(isNarrowing) ||
      (holder.fit.extra.length > 0 && theirs.position > ours.position && OF_WHICH.test(holder.stated.text)));
  if (rival.fit.kind === 'same' && isPartOfIt) return true;
  return (
    !rival.fit.countsOther &&
    rival.fit.extra.every((word) => isCommon(word) || (!rival.fit.lacksWords && (word.isVerb || isSetting(word)))) &&
    rival.fit.shared.some((word) => !word.isBody && !areAmong([word], theirs.words)) &&
    areAmong(holder.fit.shared, [...ours.words, ...ours.context, ...ours.tail]) &&
    !areAmong(holder.fit.extra, ours.words)
  );
}

/** Whose figure it is, or which survey's, need not be repeated with it. */
function goesUnsaid(word: Word, { counted, words }: Subject): boolean {
  const isOrigin = (other: Word): boolean => other.isBody === true || isRecord(other);
  return isOrigin(word) && !counted.includes(word.stem) && !words.every(isOrigin);
}

/** Whether a figure is only somebody's word, rather than that of a record or of the source itself. */
export function isHearsay({ speaker }: Subject): boolean {
  return speaker.length > 0 && !speaker.some(isRecord);
}

/** Leeds against York, or men against women. */
function namesAnother(claim: Subject, statement: Statement, missing: Word[], extra: Word[]): boolean {
  const theirs = stemsOf(statement.subject.speaker);
  const speakers = claim.speaker.filter(({ isName }) => isName);
  if (
    speakers.length > 0 &&
    statement.subject.speaker.some(({ isName }) => isName) &&
    !speakers.some(({ stem }) => theirs.has(stem))
  )
    return true;
  return [({ isName }: Word): boolean => isName, isNarrowing].some((test) => missing.some(test) && extra.some(test));
}

/** "Leeds beat York" against "York beat Leeds", or "40% of riders are women" against "40% of women are riders". */
function isReversed(claim: Subject, stated: Subject): boolean {
  const [ours, theirs] = [inCommon(claim.words, stated.words), inCommon(stated.words, claim.words)];
  const names = stemsOf([...claim.words, ...stated.words].filter(({ isName }) => isName));
  const named = (stems: string[]): string => stems.filter((stem) => names.has(stem)).join();
  const [noun, theirNoun] = [claim.counted.at(-1), stated.counted.at(-1)];
  const swapsNouns =
    noun !== undefined &&
    theirNoun !== undefined &&
    !stated.counted.includes(noun) &&
    !claim.counted.includes(theirNoun) &&
    ours.includes(noun) &&
    ours.includes(theirNoun);
  const sides = (stems: string[]): string => stems.slice(stems.indexOf('than')).toSorted().join();
  const isTurned = named(ours) !== named(theirs) && claim.isPassive === stated.isPassive && !isRotation(ours, theirs);
  return swapsNouns || isTurned || (ours.includes('than') && sides(ours) !== sides(theirs));
}

/** A phrase may move from one end of a clause to the other. Any other change of order may change the sense. */
function isRotation(a: string[], b: string[]): boolean {
  return ` ${[...a, ...a].join(' ')} `.includes(` ${b.join(' ')} `) || b.length === 0;
}

function inCommon(words: Word[], others: Word[]): string[] {
  const stems = stemsOf(others);
  return sequenceOf(words).filter((stem) => stems.has(stem));
}

function sequenceOf(words: Word[]): string[] {
  return [...stemsOf(words)];
}

function distinct(words: Word[]): Word[] {
  return words.filter((word, index) => words.findIndex(({ stem }) => stem === word.stem) === index);
}

export function stemsOf(...lists: Word[][]): Set<string> {
  return new Set(lists.flat().map(({ stem }) => stem));
}
