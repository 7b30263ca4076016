import { contains, sliceSpan, type Span } from '../../text/span';
import { matchAt } from '../grammar/scan';
import type { Amount } from '../quantity';
import type { Clause, Layout } from './clauses';
import type { Subject } from './fact';
import { readStance, withoutFuture } from './stance';
import { areAmong, isRecord, type Word } from './vocabulary';

const NOUN_PHRASE =
  /(?: of(?: the| all| its| their| those)?(?: \w+'s)?)?((?: (?!(?:over|during|since|between|after|when|in|of|on|at|to|for|by|and|or|from|with|was|were|is|are|had|have|has|a|an|the|than|per|that|who|last|this)\b)[\p{L}'-]+){1,4})|的?[个名位次家件辆台座条所项户只例起场份]?(\p{Script=Han}{1,3})/iuy;
const PLURAL = /^.*?(?:[^su'\s]s|people|children|men|staff|police|crew)\b/i;
const PASSIVE =
  /\b(?:was|were|been|is|are|be) (?:\w+ly )?(?!(?:record|report|count|register|logg|total+)ed)(?:\w{2,}ed|paid|sold|bought|won|lost|built|sent|shot|given|hurt)\b|被/i;
const AGENT = /\w+(?: □+)? by((?: (?!(?:in|on|at|for|from|to|during|was|were|is|are)\b)[\p{L}'.-]+){1,6})/uy;
const OPENS_WITHOUT_SUBJECT =
  /^\W*(?:(?:and|but|or|while|whereas|yet|then|with|against|versus|vs|compared \w+|including|plus|an?|it|they|which|that|is|was|were|has|have|had|by|to|from|only|just|[而但和及比较与从由])(?![a-z])\W*)*/i;
/** The second half of "The median age was 67, and 44% were women" takes nothing from the first. */
const OWN_STATEMENT = /^(?:, and|;) □+ (?:of (?!wh|them|these).* \w+ed\b|were |are |had )/;
const LINKING_VERB = /\b(?:is|are|was|were|has|have|had|of)\b|\p{Script=Han}/u;
const CIRCUMSTANCE = / (?:in|at|when|after|during|as) (?!□)/;
const DENIED = /\b(?:not|never|no|nor)\b(?!-)|n't|没有|并未|未能|并非|不是|不会|尚未/i;

/** The words of the noun phrase that an amount counts. */
export function countedWords(text: string, amount: Amount, words: Word[]): Word[] {
  const match = matchAt(NOUN_PHRASE, text, amount.span.end);
  const isCounting =
    amount.unit.dimension === 'count' || amount.form === 'vague' || /^(?: of|的)/.test(match?.[0] ?? '');
  if (!match || !isCounting) return [];
  const run = match[1] ?? match[2] ?? '';
  const noun = match[2] ?? PLURAL.exec(run)?.[0] ?? /^ \S+/.exec(run)?.[0] ?? '';
  const start = amount.span.end + match[0].length - run.length;
  return words.filter(
    (word) =>
      word.start >= start &&
      word.start < start + noun.length &&
      !(word.isVerb && word.start + 12 > start + noun.length && !PLURAL.test(run)),
  );
}

export interface ClauseSubject extends Omit<Subject, 'position' | 'counted'> {
  /** The words before its first figure or direction, which a later clause may leave unsaid. */
  lead: Word[];
  counted: Word[];
  /** It says nothing of its own but a figure and a date: ", up from 3.4 million in 2024". */
  isBare: boolean;
}

export interface SentenceParts {
  /** With figures and directions blanked out. */
  text: string;
  layout: Layout;
  words: Word[];
  /** Figures and directions, in order. */
  anchors: Span[];
  amounts: Amount[];
}

/** The subject of each clause, with what it leaves unsaid taken from the clause before. */
export function readSubjects(parts: SentenceParts): ClauseSubject[] {
  const subjects: ClauseSubject[] = [];
  for (const clause of parts.layout.clauses) subjects.push(readSubject(parts, clause, subjects.at(-1)));
  return parts.layout.clauses.flatMap((clause, index) => {
    const [subject, next] = [subjects[index], parts.layout.clauses[index + 1]];
    return subject && next ? withFollowing(parts, subject, clause.span, next.span) : (subject ?? []);
  });
}

/** What a clause takes from the one after it. */
function withFollowing(parts: SentenceParts, subject: ClauseSubject, span: Span, next: Span): ClauseSubject {
  const wordsFrom = (from: number): Word[] => parts.words.filter(({ start }) => start >= from && start < next.end);
  // A clause with a date but no figure only adds to the one before it.
  if (!parts.anchors.some((anchor) => contains(next, anchor)))
    return { ...subject, tail: [...subject.tail, ...wordsFrom(next.start)] };
  // In "5 died and 9 were hurt in the fire", the fire is that of both.
  const shared = parts.text.startsWith(' and □', next.start) && CIRCUMSTANCE.exec(sliceSpan(parts.text, next));
  return shared && !CIRCUMSTANCE.test(sliceSpan(parts.text, span))
    ? { ...subject, context: [...subject.context, ...wordsFrom(next.start + shared.index)] }
    : subject;
}

function readSubject(parts: SentenceParts, clause: Clause, previous: ClauseSubject | undefined): ClauseSubject {
  const { text, layout } = parts;
  const inside = (span: Span): Word[] =>
    parts.words.filter((word) => word.start >= span.start && word.start < span.end);
  const speaker = layout.attributions.flatMap(inside);
  const spoken = (span: Span): Word[] => inside(span).filter((word) => !speaker.includes(word));
  const inText = spoken(clause.span);
  const active = inActiveVoice(text, inText);
  const own = active ?? inText;
  const firstAnchor = parts.anchors.find((anchor) => contains(clause.span, anchor))?.start ?? clause.span.end;
  const lead = own.filter((word) => word.start < firstAnchor);
  const counted = parts.amounts
    .filter(({ span }) => contains(clause.span, span))
    .flatMap((amount) => countedWords(text, amount, own));
  const clauseText = text.slice(clause.span.start, clause.span.end);
  const denial = DENIED.test(text.slice(clause.span.start, firstAnchor)) ? 'denied' : '';
  const subject: ClauseSubject = {
    words: [...layout.shared.flatMap(spoken), ...own],
    context: layout.labels.flatMap(inside),
    tail: spoken(clause.tail),
    speaker,
    lead,
    counted,
    stance: readStance(text.slice(previous || layout.isRow ? clause.span.start : 0, clause.span.end)) + denial,
    isPassive: !active && PASSIVE.test(clauseText),
    isBare: false,
  };
  if (!previous || layout.isRow) return subject;

  const stance = subject.stance || (/^,? (?:but|yet) /.test(clauseText) && lead[0]?.isVerb ? '' : previous.stance);
  if (areAmong(own, [...previous.counted, ...previous.lead])) {
    const isEarlier = /\b(?:from|compared|against|versus|vs)\b|[比较从由]/.test(clauseText);
    return {
      ...previous,
      tail: subject.tail,
      stance: isEarlier ? subject.stance || withoutFuture(stance) : stance,
      isBare: true,
    };
  }
  const rest = clauseText.replace(OPENS_WITHOUT_SUBJECT, (opening) => opening.replace(/^[^□]*/, ''));
  const opensWithVerb = lead[0]?.isVerb === true || (lead.length === 1 && /^\w+ing\b/.test(rest));
  const opensWithPlace = /^(?:in|at|for|among) /i.test(rest);
  const standsAlone = OWN_STATEMENT.test(clauseText) && previous.counted.length === 0;
  const leansOnPrevious = (lead.length === 0 && !standsAlone) || opensWithVerb || opensWithPlace;
  const borrowedNoun = counted.length === 0 && (lead.length === 0 || !opensWithVerb) ? previous.counted : [];
  const hasName = own.some((word) => word.isName);
  const kept = previous.lead.filter(
    (word) => !isRecord(word) && !(opensWithVerb && word.isVerb) && !(hasName && word.isName),
  );
  // In "47% backed the charge and 41% opposed it", the charge is the second figure's too.
  const referents = /\w (?:it|them|so)\b/.test(clauseText) ? previous.words.filter((word) => !word.isVerb) : [];
  const opening = opensWithPlace ? [] : layout.shared.flatMap(spoken);
  if (leansOnPrevious) {
    const words = [...opening, ...kept, ...borrowedNoun, ...own];
    return {
      ...subject,
      words,
      context: [...subject.context, ...previous.context, ...referents, ...previous.counted],
      lead: [...kept, ...lead],
      counted: [...counted, ...borrowedNoun],
      stance,
    };
  }
  // "Wind supplied 34% of the power, solar 11%" leaves out all that follows the subject.
  const isGapped = lead.length === own.length && !lead.some(({ isVerb }) => isVerb) && !LINKING_VERB.test(clauseText);
  const unsaid = isGapped ? previous.words.filter((word) => !previous.lead.includes(word) && !word.isName) : [];
  return {
    ...subject,
    context: [...subject.context, ...previous.context, ...kept, ...borrowedNoun, ...referents, ...unsaid],
  };
}

/** The words of "books lent by the library" in the order of "the library lent books". Undefined if it names no agent. */
function inActiveVoice(text: string, words: Word[]): Word[] | undefined {
  for (const [index, verb] of words.entries()) {
    const agent = verb.isVerb ? matchAt(AGENT, text, verb.start) : null;
    if (!agent) continue;
    const [start, end] = [verb.start + agent[0].length - (agent[1]?.length ?? 0), verb.start + agent[0].length];
    const after = words.slice(index + 1);
    const isAgent = (word: Word): boolean => word.start >= start && word.start < end;
    return [...after.filter(isAgent), verb, ...words.slice(0, index), ...after.filter((word) => !isAgent(word))];
  }
  return undefined;
}
