import type { Passage } from '../evidence/passage';
import type { Source } from '../sources/source';
import { sliceSpan } from '../text/span';
import { findQuantities } from './find';
import type { Measure } from './quantity';
import type { AmountFact, DateFact, Reading, Role, Subject, Timing } from './reading/fact';
import { withHeaders } from './reading/rows';
import { readSentence } from './reading/sentence';
import { readSurroundings, type Surroundings } from './reading/surroundings';
import type { Trend } from './reading/trends';
import { areAmong, type Word } from './reading/vocabulary';

/** Something that a source says, or that follows from what it says. */
export interface Statement extends Timing {
  subject: Subject;
  evidence: Passage[];
  /** What was read, and what its spans index: the first passage, or a table's row with its headers put in. */
  text: string;
  /** The stems of its sentence and of the one before. */
  nearby: ReadonlySet<string>;
  /** The doubt of its whole sentence, or `retracted` if the next takes it back. */
  doubt: string;
  /** It speaks of "it" or "the company", and the source does not say which: an excerpt, most likely. */
  isUnnamed: boolean;
  /** As a reason gives it: the source's own words, or a sum. */
  shown: string;
}

export interface StatedAmount extends Statement {
  measure: Measure;
  role: Role;
  /** Which way a change goes, if that is known. */
  sign?: number;
  /** Undefined for one that is derived. */
  fact?: AmountFact;
  derivation?: Derivation;
}

export interface Derivation {
  /** A `gap` is between two things; a `comparison` is any sum that the source gives no sure ground for. */
  kind: 'change' | 'share' | 'sum' | 'complement' | 'level' | 'gap' | 'comparison';
  /** How far the rounding of its inputs could move it. */
  error: number;
  /** The source's words that can stand in for it: "from 3.4 million to 4.1 million". */
  sourceWords?: string;
}

export interface StatedTrend extends Statement {
  sign: 1 | 0 | -1;
  /** Undefined for one that is derived from two figures. */
  word?: string;
  figure?: Trend;
}

export interface StatedDate extends Statement {
  fact: DateFact;
}

export interface Statements {
  amounts: StatedAmount[];
  trends: StatedTrend[];
  dates: StatedDate[];
}

/** Past these a passage is a list or a table that lost its shape, and says nothing for sure. */
const LONGEST_PASSAGE = 1500;
const MOST_FIGURES = 40;
const EXCERPT_LENGTH = 300;
const UNNAMED =
  /\b(?:it|its|he|his|she|her|the (?:company|firm|group|team|city|town|state|country|film|series|book|album|game|project|site))\b/i;
const HAVING = /\b(?:it|they) (?:now )?ha(?:s|d|ve) /i;
const REMEMBERED_PASSAGES = 2000;
const remembered = new WeakMap<Source, Map<string, Statements>>();

/** What the passages state in so many words. */
export function readStatements(passages: Passage[], sources: Source[]): Statements {
  const all = passages.flatMap((passage) => {
    const source = sources.find(({ key }) => key === passage.source);
    return source && passage.text.length <= LONGEST_PASSAGE ? [recall(passage, source)] : [];
  });
  return {
    amounts: all.flatMap(({ amounts }) => amounts),
    trends: all.flatMap(({ trends }) => trends),
    dates: all.flatMap(({ dates }) => dates),
  };
}

function recall({ start, end, text }: Passage, source: Source): Statements {
  let known = remembered.get(source);
  if (!known || known.size >= REMEMBERED_PASSAGES) remembered.set(source, (known = new Map<string, Statements>()));
  const statements = known.get(`${start}-${end}`) ?? readPassage({ source: source.key, start, end, text }, source);
  known.set(`${start}-${end}`, statements);
  return statements;
}

function readPassage(passage: Passage, source: Source): Statements {
  const text = withHeaders(source.text, passage) ?? passage.text;
  const reading = readSentence(findQuantities(text).length > MOST_FIGURES ? '' : text);
  if (reading.amounts.length + reading.trends.length + reading.dates.length === 0)
    return { amounts: [], trends: [], dates: [] };
  const around = readSurroundings(passage, source);
  const state = (fact: Reading[keyof Statements][number]): Statement => ({
    ...inTime(fact, around),
    subject: inContext(fact.subject, around, passage.text),
    evidence: [passage],
    text,
    nearby: new Set([...reading.words, ...around.previous].map(({ stem }: Word) => stem)),
    isUnnamed:
      UNNAMED.test(passage.text) &&
      ![...around.previous, ...around.headings].some(({ isName }) => isName) &&
      passage.start < EXCERPT_LENGTH,
    doubt: around.isRetracted ? 'retracted' : reading.doubt,
    shown: sliceSpan(text, fact.figure.span).replace(/\s+/g, ' '),
  });
  return {
    amounts: reading.amounts.map((fact) => {
      const statement = state(fact);
      const header = fact.figure.header === undefined ? '' : ` (${fact.figure.header})`;
      return {
        ...statement,
        shown: statement.shown + header,
        measure: fact.figure,
        role: fact.role,
        sign: directionOf(fact),
        fact,
      };
    }),
    trends: reading.trends.map((fact) => ({
      ...state(fact),
      sign: fact.figure.sign,
      figure: fact.figure,
      word: sliceSpan(text, fact.figure.span),
    })),
    dates: reading.dates.map((fact) => ({ ...state(fact), fact })),
  };
}

export function directionOf({ figure, trend }: AmountFact): number | undefined {
  return figure.value < 0 ? -1 : trend?.sign;
}

function inContext(subject: Subject, around: Surroundings, sentence: string): Subject {
  const isRepeated =
    subject.words.length === 0 ||
    (around.refersBack && areAmong(subject.words, around.previousSubject) && !HAVING.test(sentence));
  const referents = around.refersBack ? around.previousSubject.filter(({ isVerb }) => !isVerb) : [];
  return {
    ...subject,
    words: isRepeated ? around.previousSubject : subject.words,
    context: [
      ...subject.context,
      ...referents,
      ...(subject.counted.length > 0 ? [] : around.whole),
      ...around.topic,
      ...around.headings,
    ],
    stance: subject.stance || around.headingStance,
  };
}

function inTime({ time, since, precedes }: Timing, around: Surroundings): Timing {
  const dated = (period: Timing['time']): Timing['time'] => {
    if (period?.fromNow !== undefined && around.writtenIn)
      return { ...period, year: around.writtenIn + period.fromNow };
    if (period?.fromThen !== undefined && around.year) return { ...period, year: around.year + period.fromThen };
    return period;
  };
  return { time: dated(time), since: dated(since), precedes: dated(precedes), impliedYear: around.year };
}
