import { readLocator, startsWithLocatorLabel } from './locator';
import type { Mark, WrittenKey } from './mark';
import { prefixOnlyPoints } from './pointers';

// Punctuation belongs to a key only where a letter or digit follows it.
const PLAIN_KEY = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_]|[:.#$%&+?<>~/-](?=[\p{L}\p{N}_])|[:/](?=/))*`;
const BRACED_KEY = String.raw`\{((?:[^{}\s]|\{[^{}\s]{0,200}\}){1,400})\}`;
const KEY = String.raw`(?<![\p{L}\p{N}.\\/])@(?:${BRACED_KEY}|(${PLAIN_KEY}))`;
const WHOLE_PLAIN_KEY = new RegExp(`^${PLAIN_KEY}$`, 'u');
const ANY_KEY = new RegExp(KEY, 'gu');
const KEY_HERE = new RegExp(KEY, 'uy');

const CROSS_REFERENCE =
  /^(fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|apx|tip|nte|wrn|imp|cau)[-:]/i;
const CROSS_REFERENCE_NAMES: Record<string, string> = { fig: 'Figure', tbl: 'Table', sec: 'Section', eq: 'Equation' };

/** The keys in what stands between a citation's brackets, which starts at `offset`. */
export function findPandocKeys(inner: string, offset: number): WrittenKey[] {
  const matches = [...inner.matchAll(ANY_KEY)];
  let previousEnd = 0;
  let pointer = false;
  return matches.map((match, i) => {
    const end = match.index + match[0].length;
    const prefix = inner.slice(previousEnd, match.index).split(';').at(-1) ?? '';
    const suffix = inner.slice(end, matches[i + 1]?.index).split(';', 1)[0] ?? '';
    // "See also" holds for the keys after it too.
    pointer ||= prefixOnlyPoints(prefix);
    previousEnd = end;
    return { ...writtenKey(match, offset), locator: readLocator(suffix, offset + end), pointer };
  });
}

/** `@key` in running text, with the `[p. 4]` that may follow it. */
export function readInTextCitation(text: string, at: number): Mark | undefined {
  KEY_HERE.lastIndex = at;
  const match = KEY_HERE.exec(text);
  if (!match) return undefined;
  const keyEnd = at + match[0].length;
  const start = /(?:^|[\s(])-$/.test(text.slice(Math.max(0, at - 2), at)) ? at - 1 : at;
  const key = writtenKey(match, 0);
  const [bracket = '', suffix = ''] = /^\s{0,2}\[([^[\]]+)\](?![([])/.exec(text.slice(keyEnd, keyEnd + 400)) ?? [];
  if (!startsWithLocatorLabel(suffix.replace(/^\{/, ''))) {
    return { kind: 'pandoc', start, end: keyEnd, inText: true, keys: [key] };
  }
  const end = keyEnd + bracket.length;
  const suffixStart = end - 1 - suffix.length;
  const keys = [{ ...key, locator: readLocator(suffix, suffixStart) }, ...findPandocKeys(suffix, suffixStart)];
  return { kind: 'pandoc', start, end, inText: true, keys };
}

/** How prose names what `@fig-map` refers to. `undefined` means that the key is no cross-reference. */
export function crossReferenceName(key: string): string | undefined {
  const kind = CROSS_REFERENCE.exec(key)?.[1]?.toLowerCase();
  return kind && (CROSS_REFERENCE_NAMES[kind] ?? key);
}

/** The key as it must be written after `@`. */
export function bracedIfNeeded(key: string): string {
  return WHOLE_PLAIN_KEY.test(key) ? key : `{${key}}`;
}

function writtenKey(match: RegExpExecArray, offset: number): WrittenKey {
  const braced = match[1] !== undefined;
  const key = match[1] ?? match[2] ?? '';
  const start = offset + match.index + (braced ? 2 : 1);
  return { key, span: { start, end: start + key.length }, form: braced ? 'braced' : 'pandoc' };
}
