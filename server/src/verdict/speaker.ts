import type { SentenceIndex } from '../evidence/sentence-index';
import type { Source } from '../sources/source';
import { overlaps, sliceSpan, type Span } from '../text/span';
import { describe, namesIn, type Name } from './names';

// A speaker is often named once and then called "she" for a few sentences.
const SENTENCES_BACK = 6;
const SPEECH = /\b(?:said|says|told|added|wrote|argued|warned|explained|according to)\b/i;
const TURN_LABEL = /^\s*(\p{Lu}[\p{L}.'’ -]{1,40}):\s/u;

/** Who the source gives as saying this passage, if that is plainly somebody other than the named speaker. */
export async function otherSpeaker(
  speaker: Name,
  passage: Span,
  source: Source,
  index: SentenceIndex,
): Promise<string | undefined> {
  const isSpeaker = (text: string): boolean =>
    speaker.words.some((word) => text.toLowerCase().includes(word.toLowerCase()));
  const position = index.sentences.findIndex((sentence) => overlaps(sentence, passage));
  for (let back = position; back >= Math.max(0, position - SENTENCES_BACK); back--) {
    const sentence = sliceSpan(source.text, index.sentences[back]!);
    const credited = TURN_LABEL.exec(sentence)?.[1] ?? (await creditedIn(sentence));
    if (credited !== undefined) return isSpeaker(credited) || isRole(credited, speaker, source) ? undefined : credited;
    if (isSpeaker(sentence)) return undefined;
  }
  return undefined;
}

/** The name nearest to a verb of speech, outside the quoted words. */
async function creditedIn(sentence: string): Promise<string | undefined> {
  const frame = sentence.replace(/"[^"]*"|“[^“”]*”/g, ',');
  const verb = SPEECH.exec(frame);
  if (!verb) return undefined;
  const before = frame.slice(0, verb.index);
  if (/\b(?:he|she|they|it|who)\s(?:also\s)?$/i.test(before)) return undefined;
  const inverted = /(?:^|,)\s*$/.test(before) && !/\p{L}/u.test(before.split(',')[0] ?? '');
  const clause = inverted || /according/i.test(verb[0]) ? frame.slice(verb.index) : `${before}said`;
  const names = await namesIn(clause.replace(/^[\s,]+/, ''));
  return names.length > 0 ? names.map(({ text }) => text).join(', ') : undefined;
}

/** A body speaks through its people, and an interview may label its one guest by role. */
function isRole(credited: string, speaker: Name, source: Source): boolean {
  const aboutSpeaker = speaker.words.some((word) => describe(source).includes(word));
  return aboutSpeaker && (!speaker.person || /^(?:A|Answer|Speaker \d*|Guest|Interviewee)$/i.test(credited));
}
