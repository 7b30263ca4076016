import type { SentenceIndex } from '../evidence/sentence-index';
import type { Source } from '../sources/source';
import { tagWords, type TaggedWord } from '../text/parts-of-speech';
import { wordSet } from '../text/word-set';
import { contentWords } from '../text/words';

const TITLES = wordSet('no mr mrs ms miss dr prof professor sir dame st inc ltd plc co corp jr sr');
const LINKS = wordSet('of for de la van von the');
// So many letters in common make "Australia" and "Australian" one name.
const SHARED_ROOT = 5;
// The two countries whose usual names share no root.
const SAME_PLACE = [
  /\b(?:U\.?S\.?A?|United States|Americans?|America)(?!\p{L})/u,
  /\b(?:U\.?K|United Kingdom|Britain|British)(?!\p{L})/u,
];

export interface Name {
  text: string;
  words: string[];
  person: boolean;
}

/** The people, places, bodies and products that an English sentence names. */
export async function namesIn(sentence: string): Promise<Name[]> {
  const words = await tagWords(sentence);
  // In a headline a capital says nothing.
  const long = words.filter(({ text }) => /^\p{L}{4}/u.test(text));
  const headline =
    long.length > 2 &&
    long.every(({ text }) => /^\p{Lu}/u.test(text) || contentWords(text).length === 0) &&
    !/[.!?]\W?$/.test(sentence);
  const runs: TaggedWord[][] = [];
  words.forEach((word, i) => {
    const opens = i === 0 || /[.!?:"“]\s*$/.test(words[i - 1]!.after);
    // In "dendritic cells (DCs)" the writer's own short form names nothing new.
    const shortForm = words[i - 1]?.after.endsWith('(') && word.after.startsWith(')') && /.\p{Lu}/u.test(word.text);
    if (shortForm || !isNameWord(word, opens || headline, words[i + 1])) return;
    const run = runs.at(-1);
    const gap = run && sentence.slice(run.at(-1)!.end, word.start).trim();
    const joined = gap !== undefined && (/^[-.&]?$/.test(gap) || gap.split(' ').every((link) => LINKS.has(link)));
    if (run && joined && !/['’]s$/.test(run.at(-1)!.text)) run.push(word);
    else runs.push([word]);
  });
  return runs.map((run) => ({
    text: withoutPossessive(sentence.slice(run[0]!.start, run.at(-1)!.end)),
    words: run.map(({ text }) => withoutPossessive(text)),
    person:
      run.length > 1 && !run.at(-1)!.ordinary && !/\s\p{Ll}/u.test(sentence.slice(run[0]!.start, run.at(-1)!.end)),
  }));
}

function isNameWord({ text, tags, ordinary }: TaggedWord, capitalIsUsual: boolean, next?: TaggedWord): boolean {
  if (!/^\p{Lu}/u.test(text) || text.length < 2 || TITLES.has(text.toLowerCase().replace('.', ''))) return false;
  if (['Month', 'WeekDay', 'Pronoun', 'Value', 'Currency', 'Unit', 'Demonym'].some((tag) => tags.has(tag)))
    return false;
  if (contentWords(text).length === 0 && !/^\p{Lu}{2}|\./u.test(text)) return false;
  if (!capitalIsUsual || /.\p{Lu}/u.test(text)) return true;
  if (ordinary) return false;
  const known = ['Person', 'Place', 'Organization'].some((tag) => tags.has(tag));
  return (
    known || (!tags.has('Plural') && tags.has('Noun') && /^(?:said|says|told|wrote|announced)$/.test(next?.text ?? ''))
  );
}

/** Whether the name stands in a source or in what is known about it, in full or in a form that writers take as the same. */
export function isNamedIn(name: Name, source: Source, index: SentenceIndex): boolean {
  const about = describe(source);
  const aboutWords = new Set(contentWords(about));
  const matches = (pattern: string, flags: string): boolean => {
    const expression = new RegExp(pattern, flags);
    return expression.test(about) || expression.test(source.text);
  };
  const holds = (word: string): boolean => {
    const stems = contentWords(word);
    if (stems.length > 0 && stems.every((stem) => index.holds(stem) || aboutWords.has(stem))) return true;
    const letters = word.replace(/[^\p{L}\d]|(?<=\p{Lu})s$/gu, '');
    // "SHP-2" is "SHP2", and "U.N." is "UN".
    const punctuated = `\\b${Array.from(letters).join('[-.()]?')}(?!\\p{L})`;
    if (/^\p{Lu}{2,6}$/u.test(letters)) return matches(spelledOut(letters), 'u') || matches(punctuated, 'u');
    if (/.[\p{Lu}\d]/u.test(letters) && matches(punctuated, 'iu')) return true;
    if (matches(`\\b${letters.replace(/(?<=...)(?:a|y|e|o|en|and)$/, '')}(?:ese|ish|i?ans?|i)\\b`, 'u')) return true;
    const root = letters.slice(0, Math.max(SHARED_ROOT, letters.length - 2));
    return letters.length >= SHARED_ROOT && matches(`\\b${root}\\p{L}{0,4}\\b`, 'iu');
  };
  const isSamePlace = (text: string): boolean =>
    SAME_PLACE.some((place) => /^\W*$/.test(text.replace(place, '')) && matches(place.source, 'u'));
  if (isSamePlace(name.text) || name.words.every((word) => holds(word) || isSamePlace(word))) return true;
  if (name.words.length > 1 && matches(`\\b${name.words.map((word) => word.charAt(0)).join('\\.?')}\\b`, 'u'))
    return true;
  // A source may give only the surname. If it gives another first name, it speaks of somebody else.
  const surname = name.words.at(-1)!.replace(/[^\p{L}-]/gu, '');
  return (
    name.person &&
    holds(surname) &&
    !matches(`(?<!\\p{L})(?!Mr|Ms|Dr|Prof|The|But|And)\\p{Lu}\\p{Ll}+ ${surname}\\b`, 'u')
  );
}

export function describe({ title, authors = [], publisher, url, key }: Source): string {
  return [title, ...authors, publisher, url, key.replace(/\d+/g, ' ')].filter(Boolean).join('; ');
}

/** "WHO" as "World Health Organization", or "MS" as "multiple sclerosis". */
function spelledOut(acronym: string): string {
  const words = Array.from(
    acronym,
    (letter) => `[${letter}${acronym.length > 2 ? letter.toLowerCase() : ''}]\\p{L}{2,20}`,
  );
  return `\\b${words.join('[\\s-]+(?:(?:of|for|and|the|on)\\s+){0,2}')}`;
}

function withoutPossessive(text: string): string {
  return text.replace(/['’]s?$/, '');
}
