import nlp from 'compromise/three';
import type { Span } from '../text/span';

export interface Term extends Span {
  word: string;
  tags: ReadonlySet<string>;
}

interface TaggedSentence {
  terms: { text: string; tags: string[]; offset: { start: number; length: number } }[];
}

/** Parts of speech. It often takes a noun for a verb and the reverse, so it serves as a second opinion. */
export function tagTerms(text: string): Term[] {
  const sentences = nlp(text).json({ offset: true }) as TaggedSentence[];
  return sentences
    .flatMap((sentence) => sentence.terms)
    .filter((term) => term.text !== '')
    .map(({ text: word, tags, offset }) => ({
      word,
      tags: new Set(tags),
      start: offset.start,
      end: offset.start + word.length,
    }));
}

/** Whether the text's first word has its capital only because it comes first. */
export function isCommonWord(text: string): boolean {
  const [, word, rest = ''] = /^(\p{Lu}\p{Ll}+)(?![\p{L}\d.])(.*)/u.exec(text) ?? [];
  if (word === undefined || /^(?:['’]s)? \p{Lu}/u.test(rest) || rest.includes(word)) return false;
  const lower = word.toLowerCase();
  if (tagTerms(text)[0]?.tags.has('ProperNoun') && tagTerms(lower)[0]?.tags.has('ProperNoun')) return false;
  const { lexicon } = (nlp.model() as { one: { lexicon: Record<string, unknown> } }).one;
  const known = [lower, lower.replace(/s$/, ''), lower.replace(/ies$/, 'y')].some((form) =>
    Object.hasOwn(lexicon, form),
  );
  return known || /(?:ship|tion|sion|ment|ness|ity|ance|ence|ing|ism|ists|ers|ants|ents|ic|al|ed|ly)s?$/.test(lower);
}

/** "reduce" gives "reduced". */
export function regularPast(base: string): string {
  const verb = nlp(base);
  verb.tag('Infinitive');
  const [forms] = verb.verbs().conjugate() as { PastTense?: string }[];
  return forms?.PastTense ?? `${base.replace(/e$/, '')}ed`;
}
