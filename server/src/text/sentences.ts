import { abbreviationKind, opensSentence } from './abbreviations';
import { lineBreakEndsSentence } from './line-breaks';
import type { Span } from './span';

// A run of stops with its closing marks and bracketed reference numbers, or a line break.
const CANDIDATE =
  /([.!?…。！？](?:[.!?…。！？]| \.(?!\w)){0,12})(["'”’»)\]）」』》*_]{0,6})((?:\[\^?[\w ,–-]{1,24}\]|【\d{1,4}】){0,20})|\r\n?|[\n\f\u2028\u2029]/g;
const RAISED_REFERENCE = /^(?:[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–]*|\d{1,3}(?:[,–-]\d{1,3})*)(?=\s+\p{Lu})/u;
const SPEECH_TAG = /^(?:\p{Lu}[\p{L}.'’-]* ){1,3}(?:said|says|asked|asks|shouted|replied|wrote|added)[.,]/u;
const LOOK_AROUND = 48;

/**
 * The sentences of an English or Chinese text, in order and without the space around them.
 * A blank line ends a sentence, and so does the end of a heading or list item. A hard-wrapped line does not.
 */
export function splitSentences(text: string): Span[] {
  const sentences: Span[] = [];
  let start = skipSpace(text, 0);
  for (const match of text.matchAll(CANDIDATE)) {
    if (match.index < start) continue;
    const end = match[1] === undefined ? endAtLineBreak(text, match) : endAtStop(text, start, match);
    if (end === undefined) continue;
    sentences.push({ start, end: skipSpaceBack(text, end) });
    start = skipSpace(text, end);
  }
  if (start < text.length) sentences.push({ start, end: skipSpaceBack(text, text.length) });
  return sentences;
}

function endAtLineBreak(text: string, match: RegExpExecArray): number | undefined {
  return lineBreakEndsSentence(text, match.index, match.index + match[0].length) ? match.index : undefined;
}

function endAtStop(text: string, sentenceStart: number, match: RegExpExecArray): number | undefined {
  const [whole, stop = '', closers = '', references = ''] = match;
  const end = match.index + whole.length;
  if (/[。！？]/.test(stop)) return end;

  const before = text.slice(Math.max(sentenceStart, match.index - LOOK_AROUND), match.index);
  const after = text.slice(end, end + LOOK_AROUND);
  if (/^\S/.test(after)) return endBeforeGluedText(before, stop, after, end);

  const nextStart = skipSpace(text, end);
  const next = text.slice(nextStart, nextStart + LOOK_AROUND);
  if (/^[,;:)\]]/.test(next)) return undefined;
  if (stop !== '.') return startsLowerCase(next) || (closers !== '' && SPEECH_TAG.test(next)) ? undefined : end;
  if (closers + references !== '' && opensSentence(next)) return end;
  return fullStopEnds(before, next) ? end : undefined;
}

/** With no space after it, a stop is mostly part of a number or an address. */
function endBeforeGluedText(before: string, stop: string, after: string, end: number): number | undefined {
  if (/^\p{Script=Han}/u.test(after)) {
    return /[!?]/.test(stop) || (stop === '.' && /\p{Script=Han}$/u.test(before)) ? end : undefined;
  }
  if (!/(?:\p{Ll}{3}|[%)”])$/u.test(before) || abbreviationKind(lastWord(before))) return undefined;
  const reference = RAISED_REFERENCE.exec(after);
  if (reference) return end + reference[0].length;
  return /^\p{Lu}\p{Ll}+ /u.test(after) && opensSentence(after) ? end : undefined;
}

function fullStopEnds(before: string, next: string): boolean {
  if (/^(?:#+ )?(?:\d{1,3}(?:\.\d{1,2})*|[a-z]|[ivx]{2,4}|[IVX]{2,4})$/.test(before)) return false;
  const word = lastWord(before);
  // Text that was split into tokens has a space before each stop, and often no capitals.
  if (word === '' && before.endsWith(' ')) return true;
  const kind = abbreviationKind(word, before);
  if (kind === 'leading') return false;
  if (kind === 'ambiguous') return opensSentence(next);
  if (kind === 'numbering') return /^["“‘]?\p{Lu}(?:\p{Ll}| )/u.test(next);
  return !startsLowerCase(next) || (kind === undefined && /^(?:\p{Ll}{6,}|\d{4})$/u.test(word));
}

/** Names such as "mRNA", "iPhone" and "p53" keep their small letter at the start of a sentence. */
function startsLowerCase(text: string): boolean {
  return /^[(["“‘]?\p{Ll}/u.test(text) && !/^\p{Ll}{1,3}[\p{Lu}\d]/u.test(text);
}

function lastWord(text: string): string {
  let start = text.length;
  while (start > 0 && /[\w.\u00c0-\u024f\u0400-\u04ff]/.test(text.charAt(start - 1))) start--;
  return text.slice(start);
}

function skipSpace(text: string, offset: number): number {
  while (/\s/.test(text.charAt(offset))) offset++;
  return offset;
}

function skipSpaceBack(text: string, offset: number): number {
  while (/\s/.test(text.charAt(offset - 1))) offset--;
  return offset;
}
