import type { Span } from './span';

export interface TaggedWord extends Span {
  text: string;
  /** The punctuation and space up to the next word. */
  after: string;
  /** compromise's tags, such as `Noun`, `PastTense` and `Person`. They are guesses. */
  tags: ReadonlySet<string>;
  /** The tagger's dictionary has it as an ordinary word, so a capital need not make it a name. */
  ordinary: boolean;
}

/** For English. The tagger is large, so it is loaded when first needed. */
export async function tagWords(text: string): Promise<TaggedWord[]> {
  const { default: nlp } = await import('compromise/two');
  const { lexicon } = (nlp.model() as { one: { lexicon: Record<string, string | string[] | undefined> } }).one;
  const isOrdinary = (word: string): boolean => {
    const entry = lexicon[word] ?? lexicon[word.replace(/s$/, '')];
    return (
      entry !== undefined &&
      !/Name|Person|Place|City|Country|Region|Organization|Demonym|SportsTeam|Proper/.test(String(entry))
    );
  };
  const words: TaggedWord[] = [];
  for (const term of nlp(text).document.flat()) {
    const previous = words.at(-1);
    const start = term.text === '' ? -1 : text.indexOf(term.text, previous?.end);
    if (start < 0) continue;
    if (previous) previous.after = text.slice(previous.end, start);
    const end = start + term.text.length;
    // The tagger takes "rose" for the flower, even straight after its subject.
    const misread = term.text === 'rose' && previous?.tags.has('Noun') && !previous.tags.has('Possessive');
    const tags = misread ? new Set(['Verb', 'PastTense']) : (term.tags ?? new Set<string>());
    words.push({ text: term.text, start, end, after: text.slice(end), tags, ordinary: isOrdinary(term.normal) });
  }
  return words;
}
