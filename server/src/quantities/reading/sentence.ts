import { spanOfMatch } from '../grammar/scan';
import type { Reading, Subject, Timing } from './fact';
import { readClauses } from './facts';

const BRACKETS = /[(（][^()（）]{3,300}[)）]/g;
const OWN_WORD =
  /(?<![\w$£€])(?!(?:up|down|from|vs|versus|in|to|or|of|about|compared|with|per|cent|percent|[mb]illion|\w?pp)\b)(?:[a-z]{3,}|[A-Z]{2,}|\w ?[=<>])/i;
/** Keeps the clauses of an aside apart from those of the sentence. */
const CLAUSES_PER_PART = 1000;

/**
 * Reads each figure, date and direction of a sentence, with what it is of and when. Spans index `text`.
 * An aside such as "(mean age 54; 58% women)" is read by itself, so that the sentence around it stays whole.
 */
export function readSentence(text: string): Reading {
  const asides = Array.from(text.matchAll(BRACKETS))
    .filter(
      (match) =>
        (/\d/.test(match[0]) &&
          OWN_WORD.test(match[0].replace(/(?<=\d) \w+(?=[)）])/, '')) &&
          text.charAt(match.index + match[0].length) !== ':') ||
        /^\(n ?=/i.test(match[0]),
    )
    .map(spanOfMatch);
  const main = asides.reduce((rest, { start, end }) => rest.slice(0, start).padEnd(end) + rest.slice(end), text);
  const reading = readClauses(main);
  const outer = [...reading.amounts, ...reading.trends].sort((a, b) => a.figure.span.start - b.figure.span.start);
  const outerWords = [...reading.words];
  asides.forEach(({ start, end }, index) => {
    const aside = readClauses(' '.repeat(start + 1) + text.slice(start + 1, end - 1));
    const host = outer.findLast(({ figure }) => figure.span.start < start);
    const inContext = <Fact extends Timing & { subject: Subject; clause: number }>(fact: Fact): Fact => ({
      ...fact,
      time: fact.time ?? host?.time,
      clause: fact.clause + (index + 1) * CLAUSES_PER_PART,
      subject: {
        ...fact.subject,
        context: [...fact.subject.context, ...outerWords],
        stance: fact.subject.stance || (host?.subject.stance ?? ''),
      },
    });
    reading.amounts.push(...aside.amounts.map(inContext));
    reading.trends.push(...aside.trends.map(inContext));
    reading.dates.push(...aside.dates.map(inContext));
    reading.words.push(...aside.words);
    reading.doubt ||= aside.doubt;
  });
  return reading;
}
