import type { Span } from '../text/span';
import type { ParseOptions } from './draft';
import { type Mark, type MarkContent, spanOfMatch } from './mark';

interface Syntax {
  pattern: RegExp;
  /** `undefined` leaves the text to Markdown, but nothing inside it is a mark. */
  read: (match: RegExpExecArray) => MarkContent | undefined;
  only?: ParseOptions['format'];
}

const BLOCK_TAGS =
  /^(?:p|div|li|ul|ol|dd|dt|td|th|tr|table|h[1-6]|hr|blockquote|figure|figcaption|caption|details|summary|section|aside)$/;
const ALONE_ON_LINE = String.raw`(?<=^[ \t>]{0,20})`;

const hidden = (): MarkContent => ({ kind: 'hidden' });
const sentenceBreak = (): MarkContent => ({ kind: 'break' });
const computed = (): MarkContent => ({ kind: 'computed' });

// By first character. The first pattern that matches wins.
const SYNTAXES: Record<string, Syntax[]> = {
  '`': [
    {
      pattern: /(?<=^[ \t>*+\d.-]{0,20})(`{3,})[^`\r\n]*$[^]*?(?:^[ \t>]*\1`*[ \t]*$|(?![^]))/my,
      read: () => undefined,
    },
    { pattern: /`(?:r|\{[a-z]+\})\s[^`]{1,2000}`/y, read: computed },
    {
      pattern: /(`{1,8})(?!`)(?:(?!\n\s*\n)[^]){0,4000}?[^`]\1(?!`)/y,
      read: (match) => ({ kind: 'verbatim', delimiter: match[1]?.length ?? 1 }),
    },
    { pattern: /`+/y, read: () => undefined },
  ],
  '~': [{ pattern: /(?<=^[ \t>*+\d.-]{0,20})(~{3,})[^]*?(?:^[ \t>]*\1~*[ \t]*$|(?![^]))/my, read: () => undefined }],
  $: [
    { pattern: new RegExp(String.raw`${ALONE_ON_LINE}\$\$(?:[^$]|\$(?!\$)){1,8000}\$\$`, 'my'), read: sentenceBreak },
    { pattern: /\$\$(?!\$)(?:(?!\n\s*\n)[^$]){1,2000}\$\$/y, read: () => ({ kind: 'verbatim', delimiter: 2 }) },
    // Pandoc's rule, which leaves "$5 million, up from $3 million" alone. A sum of money before a marker is prose too.
    {
      pattern:
        /\$(?![\s$]|\d[^$]{0,1000}(?:\s\[[\d@^]|\. \p{Lu}))(?:\\[^]|[^$\\\r\n]|\r?\n(?!\s*\n)){1,1000}(?<!\s)\$(?!\d)/uy,
      read: () => ({ kind: 'verbatim', delimiter: 1 }),
    },
  ],
  '<': [
    { pattern: /<!--([^]*?)-->/y, read: readComment },
    { pattern: /<(pre|script|style|code)\b[^]{0,20000}?<\/\1>/iy, read: hidden },
    { pattern: /<(https?:\/\/[^\s<>]{1,4000})>/y, read: (match) => ({ kind: 'address', url: match[1] ?? '' }) },
    {
      pattern:
        /<\/?([A-Za-z][\w.-]{0,40})(?:\s+[\w:@.-]+(?:=(?:"[^"]*"|'[^']*'|\{[^]{0,2000}?\}(?=[\s/>])|[^\s"'<>{]+))?){0,40}\s*\/?>/y,
      read: readTag,
    },
  ],
  '{': [
    { pattern: /\{\/\*([^]*?)\*\/\}/y, read: readComment },
    {
      pattern: /\{\{<\s*include\s+(?:"([^"\r\n]+)"|'([^'\r\n]+)'|([^\s>]+))\s*>\}\}/y,
      read: (match) => ({ kind: 'include', path: match[1] ?? match[2] ?? match[3] ?? '' }),
    },
    {
      pattern: new RegExp(
        String.raw`${ALONE_ON_LINE}\{(?:\{[<%][^\r\n]{0,1000}?[>%]\}|%[^\r\n]{0,1000}?%)\}(?=[ \t]*$)`,
        'my',
      ),
      read: sentenceBreak,
    },
    { pattern: /\{\{[^]{1,1000}?\}\}|\{%[^]{1,1000}?%\}|(?<=\$)\{[^{}\r\n]{1,200}\}/y, read: computed },
    { pattern: /\{(?:[#.][\w-]|-\}|=\w|[\w-]{1,40}=["\w])[^{}\r\n]{0,500}(?:\}|(?<=\}))/y, read: hidden },
    { pattern: /\{(?:[^{}]|\{[^{}]{0,500}\}){1,1000}\}/y, read: computed, only: 'mdx' },
  ],
  '%': [{ pattern: /(?<![\d%])%%([^]{1,8000}?)%%/y, read: readComment }],
  ':': [
    { pattern: new RegExp(`${ALONE_ON_LINE}:::.*`, 'my'), read: sentenceBreak },
    // It opens a definition, or a table's caption.
    { pattern: /^:(?= )/my, read: sentenceBreak },
  ],
  '^': [{ pattern: /(?<= )\^[\w-]{1,40}$/my, read: hidden }],
  // Without its "!", an image is read as a link, and so its caption is prose.
  '!': [{ pattern: /!(?=\[(?!\[)[^\]\r\n]{1,1000}(?:[[@]|citeproof:))/y, read: sentenceBreak }],
};

/** Code, maths, comments, HTML, attributes or a shortcode that starts at `at`. A bare span is text to pass over. */
export function readNonProse(
  text: string,
  at: number,
  format: ParseOptions['format'],
): Mark | (Span & { kind?: never }) | undefined {
  for (const { pattern, read, only } of SYNTAXES[text.charAt(at)] ?? []) {
    if (only && only !== format) continue;
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) continue;
    const content = read(match);
    return content ? { ...spanOfMatch(match), ...content } : spanOfMatch(match);
  }
  return undefined;
}

function readComment(match: RegExpExecArray): MarkContent {
  const name = /^\s*citeproof(?::\s*|-|\s+(?=ignore))([\w-]+)/i.exec(match[1] ?? '')?.[1];
  return name === undefined ? hidden() : { kind: 'directive', name: name.toLowerCase() };
}

function readTag(match: RegExpExecArray): MarkContent {
  const name = match[1] ?? '';
  const before = match.input.slice(Math.max(0, match.index - 20), match.index);
  const opensLine = /(?:^|[\r\n])[ \t]*$/.test(before);
  // A component with no content, in mid-sentence, renders something that the draft does not hold.
  if (/^[A-Z][a-z]/.test(name) && match[0].endsWith('/>') && /[\p{L}\d,] $/u.test(before)) return computed();
  return BLOCK_TAGS.test(name.toLowerCase()) || (opensLine && /^[A-Z]/.test(name)) ? sentenceBreak() : hidden();
}
