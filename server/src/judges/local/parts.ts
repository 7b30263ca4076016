import { tagWords, type TaggedWord } from '../../text/parts-of-speech';
import { wordSet } from '../../text/word-set';
import { contentWords } from '../../text/words';

const JOINS_VERBS = wordSet('and but yet then');
const JOINS_CLAUSES = wordSet('and but yet while whereas although though so where');
const OPENS_SIDE_CLAUSE = wordSet('although though while whereas');
const RELATIVES = wordSet('which who');
const OPENS_TIME_CLAUSE = wordSet('when after before once as since because');
// What follows one of these is supposed, denied or reported, and would change its meaning if it stood alone.
const GOVERNS_THE_REST = wordSet('if unless whether either neither');
const LONGEST_SUBJECT = 9;

export interface Part {
  /** The part as a sentence, with its subject put back. */
  statement: string;
  /** As the writer put it, for the message. */
  words: string;
}

/** The separate things that a compound sentence asserts. A simple sentence has none. */
export async function splitIntoParts(claim: string): Promise<Part[]> {
  const parts = /\p{Script=Han}/u.test(claim) ? splitChinese(claim) : splitEnglish(await tagWords(claim), claim);
  const weighty = parts.filter(({ words }) => contentWords(words).length > 0);
  return weighty.length > 1 ? weighty : [];
}

function splitChinese(claim: string): Part[] {
  const pieces = claim.split(/[；;。]|[，,](?=并且?|而且?|但是?|同时|还|也)/).filter((piece) => piece.trim() !== '');
  return pieces.map((words, i) => ({
    words,
    statement: i === 0 ? words : words.replace(/^(?:并且?|而且?|但是?|同时)/, ''),
  }));
}

function splitEnglish(words: TaggedWord[], claim: string): Part[] {
  const textOf = (run: TaggedWord[]): string => closeMarks(claim, run);
  const parts: Part[] = [];
  let auxiliary = '';
  const add = (run: TaggedWord[], subject: TaggedWord[]): void => {
    const statement = [textOf(subject), auxiliary, textOf(run)].filter(Boolean).join(' ');
    parts.push({
      words: textOf(run),
      statement: `${statement.charAt(0).toUpperCase()}${statement.slice(1).replace(/\.?$/, '.')}`,
    });
  };

  const free = outsideBrackets(words, claim);
  let start = OPENS_SIDE_CLAUSE.has(lower(words[0])) ? 1 : 0;
  let sideClause = start === 1;
  let borrowed: TaggedWord[] = [];
  for (let i = start + 1; i < words.length - 1; i++) {
    const before = words.slice(start, i);
    if (before.some((word) => GOVERNS_THE_REST.has(lower(word)))) break;
    const cut = free[i] && before.some(isFiniteVerb) ? cutAt(words, i, sideClause) : undefined;
    if (!cut) continue;
    add(lower(before.at(-1)) === 'even' ? before.slice(0, -1) : before, borrowed);
    const subject = borrowed.length > 0 ? borrowed : subjectOf(before);
    borrowed = cut.subject === 'same' ? subject : cut.subject === 'last-noun' ? lastNounPhrase(before) : [];
    auxiliary = cut.subject === 'same' ? sharedAuxiliary(before, words.slice(cut.next)) : '';
    [start, i, sideClause] = [cut.next, cut.next, false];
  }
  add(words.slice(start), borrowed);
  return parts;
}

/** Whether a new part begins at word `i`: where its own words start, and whose it is. */
function cutAt(
  words: TaggedWord[],
  i: number,
  afterSideClause: boolean,
): { next: number; subject: 'same' | 'last-noun' | 'own' } | undefined {
  const word = lower(words[i]);
  const pause = words[i - 1]?.after ?? '';
  const rest = words.slice(i + 1);
  const clauseAt = (next: number): ReturnType<typeof cutAt> =>
    opensClause(words.slice(next)) ? { next, subject: 'own' } : undefined;

  if (JOINS_VERBS.has(word) && opensWithVerb(rest)) return { next: i + 1, subject: 'same' };
  const runsToEnd = !rest.some(({ after }) => /,\s/.test(after));
  if (RELATIVES.has(word) && pause.includes(',') && runsToEnd && opensWithVerb(rest))
    return { next: i + 1, subject: 'last-noun' };
  if (JOINS_CLAUSES.has(word)) {
    // With no comma, these words mostly join something smaller, so the next verb must be one beyond doubt.
    const unmarked = !/[,;—–]/.test(pause) && ['and', 'so', 'where'].includes(word);
    const plainVerb = word === 'and' && hasTag(rest.find(isFiniteVerb), 'PastTense', 'Copula', 'Modal', 'Auxiliary');
    return unmarked && !plainVerb ? undefined : clauseAt(i + 1);
  }
  const stopped = /;|[.!?]["”]?\s/.test(pause) && !hasTag(words[i - 1], 'Abbreviation', 'Acronym');
  return stopped || (afterSideClause && pause.includes(',')) ? clauseAt(i) : undefined;
}

function opensWithVerb(words: TaggedWord[]): boolean {
  const position = words.findIndex((word) => !hasTag(word, 'Adverb', 'Negative') && lower(word) !== 'later');
  const verb = words[position];
  const next = words[position + 1];
  if (!verb || !next || !isFiniteVerb(verb)) return false;
  // "Costs" or "alerts" after "and" is as likely a noun, unless an object follows.
  return (
    hasTag(verb, 'PastTense', 'Copula', 'Modal', 'Auxiliary') ||
    hasTag(next, 'Determiner', 'Value', 'Adjective', 'Noun')
  );
}

/** The "was" of "was built in 1882 and rebuilt by the state". */
function sharedAuxiliary(first: TaggedWord[], second: TaggedWord[]): string {
  const verb = first.find(isFiniteVerb);
  const passive =
    hasTag(second[0], 'PastTense') &&
    !hasTag(second[0], 'Copula', 'Auxiliary') &&
    second.some((word) => lower(word) === 'by');
  return passive && hasTag(verb, 'Copula') ? lower(verb) : '';
}

function opensClause(words: TaggedWord[]): boolean {
  const verb = words.findIndex(isFiniteVerb);
  if (verb < 1 || verb > LONGEST_SUBJECT) return false;
  const subject = words.slice(0, verb);
  return (
    subject.some((word) => hasTag(word, 'Noun', 'Value')) &&
    !subject.some(
      (word, i) =>
        RELATIVES.has(lower(word)) ||
        ['that', 'to'].includes(lower(word)) ||
        (i > 0 && lower(word) === 'and' && subject[i - 1]!.after.includes(',')),
    )
  );
}

/** The words before the main verb. An opening "In 2019," is kept, since it dates every part. */
function subjectOf(clause: TaggedWord[]): TaggedWord[] {
  const main = OPENS_TIME_CLAUSE.has(lower(clause[0]))
    ? clause.slice(clause.findIndex(({ after }) => after.includes(',')) + 1)
    : clause;
  const lead = main.slice(0, Math.max(0, main.findIndex(isFiniteVerb)));
  while (hasTag(lead.at(-1), 'Adverb', 'Negative')) lead.pop();
  return lead;
}

function lastNounPhrase(clause: TaggedWord[]): TaggedWord[] {
  const inside = (word: TaggedWord): boolean =>
    hasTag(word, 'Noun', 'Adjective', 'Value', 'Determiner') || lower(word) === 'of';
  return clause.slice(clause.findLastIndex((word) => !inside(word)) + 1);
}

function isFiniteVerb(word: TaggedWord, i = 0, words: TaggedWord[] = []): boolean {
  if (lower(words[i - 1]) === 'to' || (i > 0 && /^\p{Lu}/u.test(word.text))) return false;
  return hasTag(word, 'PastTense', 'PresentTense', 'Copula', 'Modal', 'Auxiliary') && !hasTag(word, 'Gerund');
}

/** For each word, whether it stands outside quotation marks and brackets. */
function outsideBrackets(words: TaggedWord[], claim: string): boolean[] {
  const enclosed = Array.from(claim.matchAll(/"[^"]*"|“[^“”]*”|\([^()]*\)|\[[^[\]]*\]/g));
  return words.map(({ start }) => !enclosed.some(({ index, 0: text }) => index < start && start < index + text.length));
}

function closeMarks(claim: string, run: TaggedWord[]): string {
  const [first, last] = [run[0], run.at(-1)];
  if (!first || !last) return '';
  const opening = /["“($£€]*$/.exec(claim.slice(Math.max(0, first.start - 3), first.start))?.[0] ?? '';
  return opening + claim.slice(first.start, last.end) + (/^[,.]?["”)%]+/.exec(last.after)?.[0] ?? '');
}

function hasTag(word: TaggedWord | undefined, ...tags: string[]): boolean {
  return tags.some((tag) => word?.tags.has(tag));
}

function lower(word: TaggedWord | undefined): string {
  return word?.text.toLowerCase() ?? '';
}
