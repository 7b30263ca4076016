import type { Draft, PlacedSection, Sentence } from '../../draft/draft';
import { countWhile } from '../../text/binary-search';
import { shiftSpan } from '../../text/span';
import type { Hint } from './hint';
import { drawsConclusion, leaningAfterRemoval, leaningHint, leaningWords } from './leaning-after-removal';
import { hintIfUncited, uncitedClaim } from './uncited-claim';

export type SentenceHinter = (draft: Draft, isOn: (code: string) => boolean) => { sentence: Sentence; hint: Hint }[];

type SectionSentence = PlacedSection['content']['sentences'][number];

/** On a heading, or on a sentence that may get a hint. */
interface Notes {
  sentence: SectionSentence;
  /** Its place among its section's sentences. */
  index: number;
  uncited?: Hint;
  leans?: string;
}

/** How many sentences can be removed at once, and the removal still be seen. */
const LOOK_BACK = 6;
/** Under these headings a paper reports its own work, or lists other people's. */
const NEEDS_NO_CITATIONS =
  /^([\d.]+ )?(abstract|(materials? and |data and )?method(s|ology)?|experiment(s|al \w+)|results( and discussion)?|acknowledge?ments?|funding|references|bibliography|works cited|sources|(end|foot)?notes|further reading|about the authors?|change ?log|to ?do|摘要|方法|结果|致谢|参考文献)$/i;

/**
 * Make one for each open draft, and give it each version in turn: it sees a removal by comparing a version with those
 * before. Only the sections that changed are read again.
 */
export function createSentenceHinter(): SentenceHinter {
  const notesBySection = new WeakMap<object, Notes[]>();
  /** For each sentence that leans on a cited one: the texts that stood before that one. */
  let supports = new Map<string, string[]>();

  function notesOn({ content }: PlacedSection): Notes[] {
    let notes = notesBySection.get(content);
    if (!notes) {
      notes = content.sentences
        .map((sentence, index) => ({
          sentence,
          index,
          uncited: hintIfUncited(sentence),
          leans:
            sentence.ignored || sentence.block === 'heading' || sentence.block === 'cell'
              ? undefined
              : leaningWords(sentence.text),
        }))
        .filter(({ sentence, uncited, leans }) => uncited || leans || sentence.block === 'heading');
      notesBySection.set(content, notes);
    }
    return notes;
  }

  return (draft, isOn) => {
    const hints: ReturnType<SentenceHinter> = [];
    const [uncitedOn, leaningOn] = [isOn(uncitedClaim.code), isOn(leaningAfterRemoval.code)];
    const nextSupports = new Map<string, string[]>();
    const seen = new Map<string, number>();
    let exemptDepth = Infinity;

    function leaning(
      sentence: SectionSentence,
      words: string,
      start: number,
      earlier: SectionSentence[],
    ): Hint | undefined {
      const repeat = (seen.get(sentence.text) ?? 0) + 1;
      seen.set(sentence.text, repeat);
      const key = `${repeat} ${sentence.text}`;
      const previous = earlier.at(-1);
      const known = supports.get(key);
      // What now stands before it used to stand further up, so what lay between is gone.
      const removed = known?.includes(previous?.text ?? '') ?? false;
      if (!removed && previous?.cited) nextSupports.set(key, textsBefore(earlier));
      else if (known) nextSupports.set(key, known);

      if (removed || followsPlaceholder(draft, start)) return leaningHint(words, 'removed');
      const opensSection = !previous || previous.block === 'heading';
      return opensSection && drawsConclusion(sentence.text) && startsSection(draft, start)
        ? leaningHint(words, 'absent')
        : undefined;
    }

    for (const [place, section] of draft.sections.entries()) {
      for (const { sentence, index, uncited, leans } of notesOn(section)) {
        const start = section.start + sentence.span.start;
        if (sentence.block === 'heading') {
          const depth = headingDepth(draft.text, start);
          if (depth <= exemptDepth) exemptDepth = NEEDS_NO_CITATIONS.test(sentence.text) ? depth : Infinity;
        }
        const hint =
          (leans && leaningOn ? leaning(sentence, leans, start, sentencesBefore(draft, place, index)) : undefined) ??
          (uncitedOn && exemptDepth === Infinity ? uncited : undefined);
        if (hint) {
          hints.push({
            sentence: { ...sentence, span: shiftSpan(sentence.span, section.start), sectionStart: section.start },
            hint,
          });
        }
      }
    }
    supports = nextSupports;
    return hints;
  };
}

/** The few that stand before a sentence of the section at `place`. */
function sentencesBefore({ sections }: Draft, place: number, index: number): SectionSentence[] {
  const earlier = sections[place]!.content.sentences.slice(Math.max(0, index - LOOK_BACK - 1), index);
  while (earlier.length <= LOOK_BACK && place > 0)
    earlier.unshift(...sections[--place]!.content.sentences.slice(-LOOK_BACK - 1));
  return earlier;
}

/** Of the sentences before the last. The start of the draft counts as an empty text. */
function textsBefore(earlier: SectionSentence[]): string[] {
  const last = earlier.at(-1)?.text;
  const texts = earlier.slice(-LOOK_BACK - 1, -1).map(({ text }) => text);
  return (earlier.length <= LOOK_BACK ? ['', ...texts] : texts).filter((text) => text !== last);
}

function followsPlaceholder({ text, placeholders }: Draft, start: number): boolean {
  const mark = placeholders[countWhile(placeholders, (span) => span.start <= start) - 1];
  return mark !== undefined && /^[\s>*-]*$/.test(text.slice(mark.end, start));
}

/** Code, an image or a formula between the heading and the sentence gives it something to lean on. */
function startsSection({ text }: Draft, start: number): boolean {
  const before = text.slice(Math.max(0, start - 300), start).trimEnd();
  return before === '' || /^(#{1,6} |={3}|-{3})/.test(before.slice(before.lastIndexOf('\n') + 1));
}

/** A heading that is underlined counts as of the first level. */
function headingDepth(text: string, start: number): number {
  return /^ {0,3}(#+)/.exec(text.slice(text.lastIndexOf('\n', start) + 1, start))?.[1]?.length ?? 1;
}
