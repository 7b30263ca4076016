import { findVerbs, isParticiple, type Verb } from '../draft/verbs';
import { type Term, tagTerms } from './tagger';

const OPENING_CLAUSE =
  /^(?:although|though|even though|while|whereas|when|after|before|because|since|as|if|once|according to|based on|compared (?:with|to))\b[^,]*, /i;
const ASIDE = /, (?:which|who|whose|where|an? |\w+ed (?:by|in|on|at|for|with|as) )[^,]*,|—[^—]*—/g;
const SUBORDINATE =
  /\b(?:that|which|who|whose|where|because|when|after|before|if|unless|until|since|than|as|what|how|why|according)\b|, \w+(?:ing|ed) |:/;
const CONJUNCTION = /\b(?:and|but|yet|while|whereas|although|though)\b|;/;
const NEGATIVE_SUBJECT = /^(?:[^,]*, )?(?:no|not|none|nobody|nothing|neither|never|few|only|rarely|hardly)\b/i;

/** The verb of each main clause. None where there is doubt, since a hedge on the wrong word is no longer English. */
export function findMainVerbs(sentence: string): Verb[] {
  const blank = (found: string): string => '_'.repeat(found.length - 1) + (found.endsWith(' ') ? ' ' : '_');
  const text = sentence.replace(OPENING_CLAUSE, blank).replace(ASIDE, (aside) => ` ${blank(aside.slice(1))}`);
  if (NEGATIVE_SUBJECT.test(text)) return [];

  const terms = tagTerms(sentence).filter((term) => text.charAt(term.start) !== '_');
  const known = findVerbs(text).filter((verb) => !modifiesNoun(verb, text, terms));
  const guessed = terms.flatMap((term, i) =>
    known.some((verb) => verb.start === term.start) ? [] : presentVerb(term, terms[i - 1], terms[i + 1]),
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

  const end = first.end + (SUBORDINATE.exec(text.slice(first.end))?.index ?? text.length);
  const main = verbs.filter((verb) => verb.start < end);
  const joined = main.slice(1).every((verb, i) => {
    const between = text.slice(main[i]?.end, verb.start);
    // In "was built and opened", the second verb hangs on the first's auxiliary.
    const hangs =
      verb.form !== 'auxiliary' && verb.form !== first.form && /\band (?:\w+ly |then |later )?$/.test(between);
    return CONJUNCTION.test(between) && !hangs;
  });
  const leftOver = /;|, (?:and|but|while|whereas) /.test(text.slice(main.at(-1)?.end));
  return joined && !leftOver ? main : [];
}

/** "Prices set by the council", "Average reported costs". */
function modifiesNoun({ word, form, start, end }: Verb, text: string, terms: readonly Term[]): boolean {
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
function presentVerb(term: Term, previous: Term | undefined, next: Term | undefined): Verb[] {
  if (!term.tags.has('PresentTense') || term.tags.has('Gerund') || !/^[a-z]+$/.test(term.word)) return [];
  if (
    !previous?.tags.has('Noun') ||
    previous.tags.has('Possessive') ||
    /^(?:of|by|per|was|were|is|are)$/.test(next?.word ?? 'of')
  )
    return [];
  const plural = previous.tags.has('Plural') || /^(?:they|we|people)$/i.test(previous.word);
  return plural === /[^s]s$/.test(term.word)
    ? []
    : [{ word: term.word, form: 'present', start: term.start, end: term.end }];
}
