import { wordSet } from '../../../text/word-set';
import { joinerOfLines } from '../line-joiner';

/** Joins a line to the text before it, mending a word that was broken at the line's end. */
export type LineJoiner = (before: string, line: string) => string;

const NUMBER_WORDS = wordSet(
  'one two three four five six seven eight nine twenty thirty forty fifty sixty seventy eighty ninety',
);
const KEEP_THEIR_HYPHEN = wordSet('self well half high low long short full large small non cross year part');
const FOLLOW_A_HYPHEN = wordSet('based related driven specific dependent induced term scale level old free');
const WORD_ENDINGS = /^(?:teen(?:th)?s?|t(?:y|ies|ieth)|fold|ness|ly|e[rn]s?|est|ing|ened|lights?|lighted|ages?)$/;

/** Whether a hyphen belongs to its word is told by how the document writes that word elsewhere. */
export function createLineJoiner(lines: string[]): LineJoiner {
  const counts = new Map<string, number>();
  let isRestOfWord = false;
  for (const line of lines) {
    const words =
      line
        .toLowerCase()
        .replaceAll('‐', '-')
        .match(/\p{L}+(?:-\p{L}+)*/gu) ?? [];
    const isBroken = /\p{L}[-‐\u00ad]$/u.test(line.slice(-2));
    for (const word of words.slice(isRestOfWord ? 1 : 0, isBroken ? -1 : undefined)) {
      const parts = word.split('-');
      for (const form of [...parts, ...parts.slice(1).map((part, i) => `${parts[i]}-${part}`)]) {
        counts.set(form, (counts.get(form) ?? 0) + 1);
      }
    }
    isRestOfWord = isBroken;
  }
  const count = (word: string): number => counts.get(word) ?? 0;

  function keepsHyphen(head: string, tail: string, isInCompound: boolean): boolean {
    if (count(head + tail) !== count(`${head}-${tail}`)) return count(head + tail) < count(`${head}-${tail}`);
    if (WORD_ENDINGS.test(tail)) return false;
    if (isInCompound || head.length === 1 || NUMBER_WORDS.has(head) || KEEP_THEIR_HYPHEN.has(head)) return true;
    return head.length > 3 && (FOLLOW_A_HYPHEN.has(tail) || (tail.length > 3 && count(head) > 0 && count(tail) > 0));
  }

  return (before, line) => {
    const end = before.slice(-40);
    if (end.endsWith('\u00ad')) return before.slice(0, -1) + line;
    const head = /(-?)(\p{L}+)[-‐]$/u.exec(end);
    const tail = /^(\p{L}+)(-?)/u.exec(line);
    if (!head || !tail) return before + (/\S[-‐–—/]$/.test(end) ? '' : joinerOfLines(end, line)) + line;
    if (/^(?:and|or|to)\b /.test(line) && count(head[2]!.toLowerCase() + tail[1]) === 0) return `${before} ${line}`;
    const startsName = /^\p{Lu}/u.test(tail[1]!) && /\p{Ll}/u.test(head[2]! + tail[1]!);
    const keeps =
      startsName || keepsHyphen(head[2]!.toLowerCase(), tail[1]!.toLowerCase(), Boolean(head[1] || tail[2]));
    return (keeps ? before : before.slice(0, -1)) + line;
  };
}
