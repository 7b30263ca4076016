import type { Passage } from '../../evidence/passage';
import type { Source } from '../../sources/source';
import { splitSentences } from '../../text/sentences';
import { sliceSpan } from '../../text/span';
import { findDates } from '../grammar/dates';
import { blankOut, evenOut } from '../grammar/scan';
import { PERCENT } from '../grammar/units';
import type { Reading } from './fact';
import { readSentence } from './sentence';
import { readStance } from './stance';
import { areAmong, readWords, type Word } from './vocabulary';

/** What the rest of a source tells about one of its sentences. */
export interface Surroundings {
  /** The words of its heading, and of the source's title, publisher and authors. */
  headings: Word[];
  /** A sentence under "Forecast" is one. */
  headingStance: string;
  /** The words of the sentence before it in its paragraph. */
  previous: Word[];
  /** What that sentence is about. */
  previousSubject: Word[];
  /** The "deaths" of "78% of deaths" in that sentence, which a later share may leave unsaid. */
  whole: Word[];
  /** The body that the paragraph last spoke of: "Norvale Foods", "the clinic". */
  topic: Word[];
  /** It opens with a pronoun or the like. */
  refersBack: boolean;
  /** The year that it speaks of, if it names none. */
  year?: number;
  /** The year in which the source was written. */
  writtenIn?: number;
  /** The next sentence takes it back. */
  isRetracted: boolean;
}

const REACH = 1500;
const RECENT_CHARACTERS = 600;
const MOST_SENTENCES = 3;
const OPENING_WORDS = 3;
const GENERIC_BODY = /^(?:firm|group|busi)$/;
const HEADING = /^(?:#{1,6} .{1,100}|(?=[\p{Lu}\d\p{Script=Han}])[^.!?。！？;]{1,70}(?<![,，]))$/u;
const FIRST_LINE = /^[^\n.!?。]{1,100}(?=\r?\n\r?\n)/;
const LABEL = /^[^:：\n]{3,120}(?<!\([^)]*)(?=: |：)/;
const REFERS_BACK =
  /^(?:(?:in|by|on|last|a year)\b[\w ]{1,20},? )?(?:it|its|they|their|he|his|she|her|this|that|these|the (?:company|firm|group|city|figure|number|total))\b|^[其该这它]/i;
const RETRACTS =
  /^.{0,80}?(?:\b(?:revised|corrected|correction|wrong|false|untrue|incorrect|retracted|withdrawn|an error|mistaken?|in fact|in reality|disputed?|not true|never happened)\b|更正|修正|不实|有误)/is;

export function readSurroundings(passage: Passage, source: Source): Surroundings {
  const before = source.text.slice(Math.max(0, passage.start - REACH), passage.start);
  const paragraph =
    source.layout === 'lines' || passage.text.startsWith('|') ? '' : (before.split(/\n[ \t\r]*\n/).at(-1) ?? '');
  const recent = paragraph.slice(-RECENT_CHARACTERS);
  const sentences = splitSentences(recent).map((span) => sliceSpan(recent, span));
  const earlier = sentences.slice(-MOST_SENTENCES);
  const previous = readSentence(earlier.at(-1) ?? '');
  const label = LABEL.exec(`${paragraph}${passage.text}`.trimStart())?.[0] ?? '';
  const heading = source.layout === 'lines' ? '' : headingOf(before, passage.start <= REACH);

  const headings = [
    heading,
    source.layout === 'lines' ? '' : label,
    source.title,
    source.publisher,
    ...(source.authors ?? []),
  ];
  return {
    headings: headings.flatMap((text) => wordsOf(text ?? '')),
    headingStance: readStance(heading.replace(/[?？]/, '')),
    previous: previous.words,
    previousSubject: subjectOfLast(earlier, previous),
    whole: wholeOf(previous),
    topic: topicOf(sentences, passage.text),
    refersBack: REFERS_BACK.test(passage.text),
    year:
      previous.amounts.find(({ role }) => role !== 'baseline')?.time?.year ??
      soleYear(heading) ??
      soleYear(label) ??
      soleYear(source.title ?? FIRST_LINE.exec(source.text)?.[0] ?? ''),
    writtenIn: soleYear(source.date ?? ''),
    isRetracted: RETRACTS.test(
      source.text
        .slice(passage.end, passage.end + 120)
        .trimStart()
        .split(/[.。]\s/)[0] ?? '',
    ),
  };
}

function wholeOf({ amounts }: Reading): Word[] {
  const share = amounts.findLast(({ figure, role }) => figure.unit.dimension === PERCENT.dimension && role === 'level');
  return share?.subject.words.filter(({ stem }) => share.subject.counted.includes(stem)) ?? [];
}

/** A sentence that names nobody, or only "the company", goes on about the body that was last named. */
function topicOf(earlier: string[], sentence: string): Word[] {
  const own = wordsOf(sentence);
  if (own.some(({ isName }) => isName)) return [];
  const bodies = earlier.map((text) => {
    const words = wordsOf(text.replace(LABEL, ''));
    const opening = words.slice(0, OPENING_WORDS);
    const end = opening.findIndex(({ isName, isBody }) => !isName && !isBody);
    return end < 0 ? opening : opening.slice(0, end);
  });
  const last = bodies.findLast((words) => words.length > 0) ?? [];
  const named = bodies.findLast((words) => words.some(({ isName }) => isName)) ?? [];
  const isOne = (words: Word[]): boolean =>
    words.every((word) => !word.isBody || areAmong([word], named) || GENERIC_BODY.test(word.stem));
  if (isOne(own) && isOne(last)) return [...named, ...last];
  return own.some(({ isBody }) => isBody) ? [] : last;
}

/** What the last of some sentences is about, following a chain of pronouns back. */
function subjectOfLast(sentences: string[], last: Reading): Word[] {
  const words = (last.amounts[0] ?? last.trends[0])?.subject.words ?? last.words.slice(0, 4);
  const before = sentences.slice(0, -1);
  if (before.length === 0 || !REFERS_BACK.test(sentences.at(-1) ?? '')) return words;
  const referent = subjectOfLast(before, readSentence(before.at(-1) ?? ''));
  return areAmong(words, referent) ? referent : [...referent.filter(({ isName }) => isName), ...words];
}

/** The nearest short line that stands by itself. */
function headingOf(before: string, isWhole: boolean): string {
  const lines = before.split(/\r?\n/).slice(0, -1);
  const isAlone = (index: number): boolean =>
    index === 0 ? isWhole : /(?:^|[.!?。])\s*$/.test(lines[index - 1] ?? '');
  const endsThere = (index: number): boolean => !/^\p{Ll}/u.test(lines[index + 1] ?? 'A');
  return lines.findLast((line, index) => HEADING.test(line.trim()) && isAlone(index) && endsThere(index)) ?? '';
}

function wordsOf(text: string): Word[] {
  const plain = evenOut(text);
  return readWords(
    blankOut(
      plain,
      findDates(plain).map(({ span }) => span),
    ),
    { start: 0, end: text.length },
  );
}

function soleYear(text: string): number | undefined {
  const periods = findDates(evenOut(text)).map(({ period }) => period);
  const years = new Set(periods.flatMap(({ year, endYear }) => [year ?? [], endYear ?? []].flat()));
  return years.size === 1 ? [...years][0] : undefined;
}
