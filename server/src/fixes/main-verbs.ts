import { findVerbs, isParticiple, type Verb } from '../draft/verbs';
import type { TaggedWord } from '../text/parts-of-speech';

const OPENING_CLAUSE =
  /^(?:although|though|even though|while|whereas|when|after|before|because|since|as|if|once|according to|based on|compared (?:with|to))\b[^,]*, /i;
const ASIDE = /, (?:which|who|whose|where|an? |\w+ed (?:by|in|on|at|for|with|as) )[^,]*,|—[^—]*—/g;
const SUBORDINATE =
  /\b(?:that|which|who|whose|where|because|when|after|before|if|unless|until|since|than|as|what|how|why|according)\b|, \w+(?:ing|ed) |:/;
const CONJUNCTION = /\b(?:and|but|yet|while|whereas|although|though)\b|;/;
const PLAIN_JOINT = /^(?: \S+)? and |(?:, and|\bbut|\byet|\bwhereas|;) |\band (?:\w+ly |then |later |also )?$/;
const NEGATIVE_SUBJECT = /^(?:[^,]*, )?(?:no|not|none|nobody|nothing|neither|never|few|only|rarely|hardly)\b/i;

/** The verb of each main clause. None where there is doubt, since a hedge on the wrong word is no longer English. */
export function findMainVerbs(sentence: string, words: readonly TaggedWord[]): Verb[] {
  const blank = (found: string): string => '_'.repeat(found.length - 1) + (found.endsWith(' ') ? ' ' : '_');
  const text = sentence.replace(OPENING_CLAUSE, blank).replace(ASIDE, (aside) => ` ${blank(aside.slice(1))}`);
  if (NEGATIVE_SUBJECT.test(text)) return [];

  const terms = words.filter((term) => text.charAt(term.start) !== '_');
  const known = findVerbs(text).filter((verb) => !modifiesNoun(verb, text, terms));
  const guessed = terms.flatMap((term, i) =>
    known.some((verb) => verb.start === term.start) ? [] : presentVerb(term, terms[i - 1], terms.slice(i + 1, i + 4)),
  );
  let verbs = [...known, ...guessed].sort((a, b) => a.start - b.start);

  // In "People who cycle are healthier", the first verb belongs to the subject.
  const relative = /\S (?:who|that|which) /.exec(text);
  if (relative && relative.index < (verbs[0]?.start ?? 0)) {
    const rest = verbs.filter((verb) => verb.start > relative.index + relative[0].length);
    const opensWithVerb =
      terms.find((term) => term.start >= relative.index + relative[0].length)?.tags.has('Noun') === false;
    verbs =
      rest.length === 1 && (rest.length < verbs.length || (opensWithVerb && rest[0]?.form === 'auxiliary')) ? rest : [];
  }
  const [first] = verbs;
  if (!first || first.start === 0) return first && !/^\p{Lu}/u.test(text) && verbs.length === 1 ? verbs : [];

  // "The links we found" and a participle after a comma are no main clause.
  const lead = text.slice(0, first.start);
  if (/\p{Ll} (?:we|they|I|he|she|you) $/u.test(lead) || (first.form === 'past' && /^[^,]*, $/.test(lead))) return [];

  if (/\b(?:until|unless|because|when|if|whether)\b[^,]*$/.test(lead)) return [];
  // What follows "he said" is his.
  if (/^(?:said|says)$/.test(first.word)) return [first];

  const end = first.end + (SUBORDINATE.exec(text.slice(first.end))?.index ?? text.length);
  const main = verbs.filter((verb) => verb.start < end);
  const joined = main.slice(1).every((verb, i) => {
    const between = text.slice(main[i]?.end, verb.start);
    // In "was built and opened", the second verb hangs on the first's auxiliary.
    const hangs =
      verb.form !== 'auxiliary' && verb.form !== first.form && /\band (?:\w+ly |then |later )?$/.test(between);
    // A word that may be a noun or a participle must follow a plain joint: not "with 11 tackles and 2 passes defended".
    const isSure = verb.form === 'auxiliary' || (verb.form === 'past' && !isParticiple(verb.word));
    const isDoubtful = !isSure && !PLAIN_JOINT.test(between);
    return CONJUNCTION.test(between) && !hangs && !isDoubtful;
  });
  const leftOver = /;|, (?:and|but|while|whereas) /.test(text.slice(main.at(-1)?.end));
  const missed = terms.some(
    (term, i) =>
      term.start > first.end &&
      term.start < end &&
      terms[i - 1]?.text === 'and' &&
      term.tags.has('PresentTense') &&
      /[^s]s$/.test(term.text) &&
      !main.some(({ start }) => start === term.start || start === terms[i + 1]?.start),
  );
  return joined && !leftOver && !missed ? main : [];
}

/** "Prices set by the council", "Average reported costs". */
function modifiesNoun({ word, form, start, end }: Verb, text: string, terms: readonly TaggedWord[]): boolean {
  if (form !== 'past' || !isParticiple(word)) return false;
  const previous = terms.findLast((term) => term.end <= start);
  if (/\bto \p{Ll}+ $/u.test(text.slice(0, start)) && previous?.tags.has('Verb')) return true;
  if (previous?.tags.has('Adjective') && /^ \p{Ll}+s\b/u.test(text.slice(end))) return true;
  if (
    /^ by (?:the|an?) (?!third|half|quarter|fifth|tenth|factor|further|same|end|record)|^ by \p{Lu}/u.test(
      text.slice(end),
    )
  )
    return true;
  // Before a preposition it may go either way. Another verb, with no conjunction between, settles it.
  const next = findVerbs(text).find((verb) => verb.start > end);
  const between = text.slice(end, next?.start);
  return (
    next !== undefined &&
    /^ (?:in|on|at|for|with|to|from|by|last|under) /.test(between) &&
    !CONJUNCTION.test(between) &&
    !SUBORDINATE.test(between) &&
    !between.includes(',')
  );
}

/** A present-tense verb by the tagger's word, if it also agrees with the noun before it. */
function presentVerb(term: TaggedWord, previous: TaggedWord | undefined, following: TaggedWord[]): Verb[] {
  const [next, afterNext] = following.filter(({ text }) => !text.endsWith('ly'));
  // In "folate levels influence the risk", the verb is the next word.
  const nextIsVerb = next?.tags.has('Noun')
    ? /^(?:the|an?)$/.test(afterNext?.text ?? '')
    : next?.tags.has('PresentTense') && !next.tags.has('Gerund');
  if (nextIsVerb) return [];
  if (
    !term.tags.has('PresentTense') ||
    term.tags.has('Gerund') ||
    !/^(?!like$)[a-z]+$/.test(term.text) ||
    term.after !== ' '
  )
    return [];
  if (
    !previous?.tags.has('Noun') ||
    previous.tags.has('Possessive') ||
    /^(?:of|by|per|was|were|is|are)$/.test(next?.text ?? 'of')
  )
    return [];
  const plural = previous.tags.has('Plural') || /^(?:they|we|people)$/i.test(previous.text);
  return plural === /[^s]s$/.test(term.text)
    ? []
    : [{ word: term.text, form: 'present', start: term.start, end: term.end }];
}
