import type { Span } from '../text/span';
import { findNamedWorks } from './author-year';
import type { Mark } from './mark';
import { findNumberedKeys, numbersAreDoubtful } from './numbered-citations';
import { findPandocKeys } from './pandoc-citations';

const LINK_DESTINATION = /^\(\s*(?:<[^<>\r\n]*>|(?:[^\s()]|\([^\s()]*\))*)(?:\s+(?:"[^"]*"|'[^']*'))?\s*\)/;
const DEFINITION = /:[ \t]*(?:<([^<>\r\n]+)>|([^\s@]\S*))(?:[ \t]+(?:"[^\r\n]*"|'[^\r\n]*'|\([^\r\n]*\)))?[ \t]*$/my;
const LONGEST_DESTINATION = 4000;

/** What a pair of square brackets is. `undefined` leaves it to Markdown. */
export function readBracket(text: string, bracket: Span): Mark | undefined {
  const inner = text.slice(bracket.start + 1, bracket.end - 1);
  const before = text.slice(Math.max(0, bracket.start - 24), bracket.start);
  const after = text.slice(bracket.end, bracket.end + 24);
  const innerSpan = { start: bracket.start + 1, end: bracket.end - 1 };
  const defines = after.startsWith(':') && /(?:^|[\r\n])[ \t>]*$/.test(before);

  if (/^\^[^\s[\]]+$/.test(inner)) {
    const span = { ...innerSpan, start: innerSpan.start + 1 };
    return defines
      ? undefined
      : { kind: 'footnote', ...bracket, label: { key: inner.slice(1), span, form: 'footnote' } };
  }
  if (/^\[[^[\]\r\n]+\]$/.test(inner)) return readDoubleBracket(text, bracket);
  if (linkDestinationAt(text, bracket.end) !== undefined) return undefined;
  if (inner === '')
    return /[\w\]!)>]$/.test(before) || /^[{[]/.test(after) ? undefined : { kind: 'placeholder', ...bracket };
  if (/^![\w-]+$/.test(inner) && /> ?$/.test(before)) return readCalloutTitle(text, bracket);

  const pandocKeys = /[^\s,;]\[|^\[/.test(inner) ? [] : findPandocKeys(inner, innerSpan.start);
  if (pandocKeys.length > 0) return { kind: 'pandoc', ...bracket, keys: pandocKeys, inText: false };
  const definition = defines ? readLinkDefinition(text, bracket, inner) : undefined;
  return definition ?? readNumbers(text, bracket, before, after) ?? readWords(inner, bracket, after);
}

/** The parenthesis that makes the brackets before `offset` a link. */
export function linkDestinationAt(text: string, offset: number): string | undefined {
  return text[offset] === '('
    ? LINK_DESTINATION.exec(text.slice(offset, offset + LONGEST_DESTINATION))?.[0]
    : undefined;
}

function readNumbers(text: string, bracket: Span, before: string, after: string): Mark | undefined {
  // Some journals write a range as [1]–[3].
  const end = bracket.end + (/^[-–—]\[\d{1,3}\]/.exec(after)?.[0].length ?? 0);
  const keys = findNumberedKeys(text.slice(bracket.start + 1, end - 1), bracket.start + 1);
  if (keys.length === 0) return undefined;
  return { kind: 'numbers', start: bracket.start, end, keys, doubtful: numbersAreDoubtful(keys, before) };
}

function readWords(inner: string, bracket: Span, after: string): Mark | undefined {
  if (/^\[(?![@^])/.test(after)) return undefined;
  const works = /\d{4}/.test(inner) && /[\s,]/.test(inner) ? findNamedWorks(inner, bracket.start + 1) : [];
  if (works.length > 0) return { kind: 'author-year', ...bracket, works };
  if (!/^[\p{L}\p{N}][\p{L}\p{N} _.:'’-]{1,59}$/u.test(inner)) return undefined;
  const span = { start: bracket.start + 1, end: bracket.end - 1 };
  return { kind: 'bracketed-word', ...bracket, key: { key: inner, span, form: 'bracketed' } };
}

/** Obsidian's `[[note#heading|alias]]`, or a number in brackets that is itself a link. */
function readDoubleBracket(text: string, bracket: Span): Mark {
  const start = bracket.start + 2;
  const inner = text.slice(start, bracket.end - 2);
  if (text[bracket.start - 1] === '!') return { kind: 'hidden', start: bracket.start - 1, end: bracket.end };

  const keys = /\d{4}/.test(inner) ? [] : findNumberedKeys(inner, start);
  if (keys.length > 0) {
    const destination = linkDestinationAt(text, bracket.end) ?? '';
    const url = /^\(\s*<?([^\s>]+?)>?(?:\s|\)$)/.exec(destination)?.[1];
    return { kind: 'numbers', start: bracket.start, end: bracket.end + destination.length, keys, doubtful: false, url };
  }
  const [target = '', alias] = inner.split(/\\?\|/);
  const key = (target.split('#', 1)[0] ?? '').trimEnd();
  const name = { key, span: { start, end: start + key.length }, form: 'bracketed' as const };
  return { kind: 'wiki-link', ...bracket, name, shown: (alias ?? key).trim() };
}

function readLinkDefinition(text: string, bracket: Span, label: string): Mark | undefined {
  DEFINITION.lastIndex = bracket.end;
  const match = DEFINITION.exec(text);
  const url = match?.[1] ?? match?.[2];
  return url === undefined
    ? undefined
    : { kind: 'link-definition', start: bracket.start, end: DEFINITION.lastIndex, label, url };
}

/** The `[!NOTE]` that opens a callout, with the title after it unless that cites something. */
function readCalloutTitle(text: string, bracket: Span): Mark {
  const title = /^[^\r\n[@]*(?=[\r\n])/.exec(text.slice(bracket.end, bracket.end + 120))?.[0] ?? '';
  return { kind: 'break', start: bracket.start, end: bracket.end + title.length };
}
