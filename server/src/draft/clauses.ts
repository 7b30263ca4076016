import type { Span } from '../text/span';
import { blankQuoted } from './quoted';
import { findVerbs } from './verbs';

/** A clause without the words that join it to its neighbours. It indexes its sentence. */
export interface Clause extends Span {
  /** The first clause's subject, where this one shares it. */
  subject?: string;
  /** What opens the sentence and holds for this clause too: "In 2024, ". */
  frame?: string;
}

const LONGEST_DIVIDED = 2000;
const JOINT =
  /(?:[;；]\s*(?:(?:however|meanwhile|in contrast|by contrast), |and |but |yet )?|(?:,|\s?[—–])?\s(?:and|but|yet|while|whilst|whereas|although|though|even though)\s|,\s|，(?:但是?|而且?|然而|不过|同时|并且)?)/g;
const CONCESSION = /^(?:although|though|even though|while|whilst|whereas)\s|^(?:虽然|尽管)/i;
// What follows these is not asserted clause by clause.
const CONDITIONAL =
  /\b(?:if|unless|whether|either|neither|not only|denie[sd]|not true|no evidence)\b|\?$|如果|假如|是否|只要|除非|？$/i;
const NOT_A_SUBJECT =
  /^(?:which|who|whose|where|when|with|without|including|such|from|to|by|for|of|than|as|up|down|according|\w+ing)\b/;
const FRAME =
  /^(?:In|By|During|Since|Between|From|Over|Last|This|Among|Across|At|On)\b[^,;]{1,50}, |^(?:\d{4}年(?:\d{1,2}月)?|去年|今年)，?/;
const CHINESE = /\p{Script=Han}/u;
const CHINESE_PREAMBLE =
  /^(?:根据|据|按照|在|由于|因为|随着|为了|对于|自|截至)|(?:显示|表明|指出|认为|发现|称|说|表示|来看|方面)$/;

/**
 * Divides a sentence where its markers show that they cover different clauses. `markers` are their offsets, in order.
 * Where it is not sure that both sides are clauses, it leaves them together.
 */
export function splitClauses(sentence: string, markers: readonly number[]): Clause[] {
  const text = blankQuoted(sentence);
  const end = text.replace(/[.!。！]$/, '').length;
  if (markers.every((at) => at >= end) || end > LONGEST_DIVIDED || CONDITIONAL.test(text))
    return [{ start: 0, end: sentence.length }];

  const concession = CONCESSION.exec(text)?.[0].length ?? 0;
  const joints = [...text.matchAll(JOINT)].map((match) => ({ start: match.index, end: match.index + match[0].length }));
  const clauses: Clause[] = [];
  let start = concession;
  for (const joint of joints) {
    if (joint.start <= start) continue;
    const nextMarker = markers.find((at) => at > joint.end);
    const division = {
      left: text.slice(start, joint.start),
      joint: text.slice(joint.start, joint.end),
      right: text.slice(joint.end, joints.find((later) => later.start >= (nextMarker ?? end))?.start ?? end),
      markedAtJoint: markers.some((at) => at >= joint.start && at <= joint.start + 1),
      markedBothSides: nextMarker !== undefined && markers.some((at) => at > start && at <= joint.start + 1),
      afterConcession: concession > 0 && clauses.length === 0,
    };
    if (!(CHINESE.test(division.left) ? dividesChinese(division) : dividesEnglish(division))) continue;
    clauses.push({ start, end: joint.start });
    start = joint.end;
  }
  if (clauses.length === 0) return [{ start: 0, end: sentence.length }];
  return withSharedWords([...clauses, { start, end: sentence.length }], sentence);
}

/** The words before the first verb, without an opening phrase of time or place. */
export function subjectOf(clause: string): string | undefined {
  const rest = clause.replace(FRAME, '').replace(/^([^,]+), (?:which|who) [^,]+,/, '$1');
  const verb = findVerbs(blankQuoted(rest))[0];
  const subject = verb && rest.slice(0, verb.start).replace(/(?: (?:also|now|still|already|then|\w{3,}ly))* $/, '');
  return subject === '' ? undefined : subject;
}

interface Division {
  left: string;
  joint: string;
  right: string;
  markedAtJoint: boolean;
  markedBothSides: boolean;
  afterConcession: boolean;
}

function dividesEnglish({ left, joint, right, markedAtJoint, markedBothSides, afterConcession }: Division): boolean {
  const strong = /;|but|yet|whil|whereas|though/.test(joint);
  if (!markedAtJoint && !(strong && markedBothSides)) return false;
  if (joint.includes(';') && /^\S+ \S+ \S/.test(left) && /^(?:it|they|the) /.test(right) && !left.includes(':'))
    return true;
  if (findVerbs(left).length === 0 || NOT_A_SUBJECT.test(right)) return false;

  const verb = findVerbs(right)[0];
  if (!verb || /\b(?:that|which|who)\b|,/.test(right.slice(0, verb.start).replace(/^(?:in|by) \d{4}, /, '')))
    return false;
  if (joint.trim() === ',') return afterConcession || (markedBothSides && verb.start > 0 && !opensWithPhrase(left));
  // A verb with no subject of its own needs the first clause's, and must not hang on its auxiliary.
  if (opensWithVerb(right))
    return findVerbs(left).length === 1 && (verb.form === 'auxiliary' || findVerbs(left)[0]?.form !== 'auxiliary');
  return true;
}

function opensWithPhrase(clause: string): boolean {
  return /^(?:as|when|after|before|because|since|once|according|based|compared|given)\b/i.test(clause);
}

function dividesChinese({ left, joint, right, markedAtJoint, markedBothSides }: Division): boolean {
  if (!markedAtJoint || !/[，；]/.test(joint) || left.length < 4 || right.length < 4) return false;
  return !CHINESE_PREAMBLE.test(left) && (markedBothSides || joint !== '，');
}

function opensWithVerb(clause: string): boolean {
  const verb = findVerbs(clause)[0];
  return verb !== undefined && /^(?:(?:also|then|now|still|later|\w+ly) )*$/.test(clause.slice(0, verb.start));
}

function withSharedWords(clauses: Clause[], sentence: string): Clause[] {
  const frame = FRAME.exec(sentence)?.[0];
  let subject: string | undefined;
  return clauses.map((clause, i) => {
    const words = sentence.slice(clause.start, clause.end);
    const sharesSubject = i > 0 && opensWithVerb(words);
    if (!sharesSubject) subject = subjectOf(words);
    const hasOwnFrame = /(?<!\d)(?:19|20)\d\d(?!\d)|\b(?:year|month|week|later|since|now)\b|年/.test(words);
    return {
      ...clause,
      subject: sharesSubject ? subject : undefined,
      frame: i > 0 && !hasOwnFrame ? frame : undefined,
    };
  });
}
