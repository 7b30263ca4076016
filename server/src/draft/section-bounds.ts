// A section longer than this is cut at the next table row or sentence, so that an edit stays cheap.
const LONG_SECTION = 16_000;
// Display maths that is still open after this many lines was never closed.
const LONGEST_MATHS = 40;

const LINE = /([^\r\n]{0,65536})(?:\r\n?|\n)?/y;
const FENCE = /^ {0,3}(?:(`{3,})[^`]*$|(~{3,}))/;
const LIST_ITEM = /^(?:[-*+]|\d{1,9}[.)])[ \t]/;
const OWN_SECTION = /^(?:#{1,6}[ \t]|\[\^[^\]\s]{1,200}\]:)/;
const ATTRIBUTION = /^(?:[—–―]|--? ?\p{Lu}|\(?(?:\[[@^\d]|【)[^\]】]*[\]】]\)?\.?\s*$)/u;
const INTRODUCES = /[:：]\s*(?:\[[^\]]{1,200}\]|【\d+】)?\s*$/;

/** Whether the section is fenced code, which holds no prose. */
export function isFencedCode(section: string): boolean {
  return FENCE.test(/^.*/.exec(section)?.[0] ?? '');
}

/**
 * Where the section that starts here ends. Markdown reads the same in a section as in the whole draft.
 * It looks no further than the first line of the next section.
 */
export function findSectionEnd(text: string, start: number): number {
  const first = lineAt(text, start);
  const fence = FENCE.exec(first.content);
  if (fence) return endOfFence(text, first.next, fence[1] ?? fence[2] ?? '');

  const inList = LIST_ITEM.test(first.content.trimStart()) || first.content.startsWith('[^');
  let open: OpenBlock | undefined;
  let previous = '';
  let afterBlank = false;
  for (let offset = start; offset < text.length;) {
    const { content, next } = lineAt(text, offset);
    const blank = content.trim() === '';
    if (!open && !blank) {
      if (offset > start && startsSection(content, previous, afterBlank, inList)) return offset;
      const cut = next - start > LONG_SECTION ? cutInLine(content, start + LONG_SECTION - offset) : undefined;
      if (cut !== undefined && offset + cut > start) return offset + cut;
    }
    open = blockLeftOpen(content, open);
    if (!blank) previous = content;
    afterBlank = blank;
    offset = next;
  }
  return text.length;
}

function startsSection(line: string, previous: string, afterBlank: boolean, inList: boolean): boolean {
  if (/^\s/.test(line)) return !inList && FENCE.test(line);
  if (FENCE.test(line) || OWN_SECTION.test(line) || (inList && LIST_ITEM.test(line))) return true;
  if (!afterBlank) return false;
  // A block quote stays with the words that introduce it or name its source.
  if (line.startsWith('>')) return !INTRODUCES.test(previous.slice(-300));
  return !(previous.startsWith('>') && !LIST_ITEM.test(line) && ATTRIBUTION.test(line));
}

function cutInLine(line: string, from: number): number | undefined {
  if (/^(?:\||\[[^\]]{1,200}\]:|\[\d+\] \p{Lu})/u.test(line)) return 0;
  const sentenceStart = /(?<=[\p{Ll}\d]{4}\.|[\]%)]\.|\.\[\d+\])(?: +(?=\p{Lu}\p{Ll})|$)|(?<=。)(?=\p{Script=Han})/gu;
  sentenceStart.lastIndex = Math.max(0, from);
  return sentenceStart.test(line) ? sentenceStart.lastIndex : undefined;
}

/** Something that runs on over blank lines. */
interface OpenBlock {
  closer: string;
  linesLeft: number;
}

function blockLeftOpen(line: string, open: OpenBlock | undefined): OpenBlock | undefined {
  if (open && !line.includes(open.closer)) {
    return open.linesLeft > 0 ? { ...open, linesLeft: open.linesLeft - 1 } : undefined;
  }
  const rest = (open ? line.slice(line.indexOf(open.closer) + open.closer.length) : line).replace(/`[^`]*`/g, '');
  if (rest.lastIndexOf('<!--') > rest.lastIndexOf('-->')) return { closer: '-->', linesLeft: Infinity };
  if (rest.lastIndexOf('{/*') > rest.lastIndexOf('*/}')) return { closer: '*/}', linesLeft: Infinity };
  if (/^\s*(?:\$\$[^$]*|%%\s*)$/.test(rest)) return { closer: rest.trim().slice(0, 2), linesLeft: LONGEST_MATHS };
  const tag = /^ {0,3}<(pre|script|style)\b/.exec(rest)?.[1];
  return tag && !rest.includes(`</${tag}>`) ? { closer: `</${tag}>`, linesLeft: Infinity } : undefined;
}

function endOfFence(text: string, from: number, fence: string): number {
  const closing = new RegExp(`^ {0,3}${fence[0]}{${fence.length},}[ \\t]*$`, 'gm');
  closing.lastIndex = from;
  return closing.test(text) ? lineAt(text, closing.lastIndex).next : text.length;
}

function lineAt(text: string, offset: number): { content: string; next: number } {
  LINE.lastIndex = offset;
  const [whole = '', content = ''] = LINE.exec(text) ?? [];
  return { content, next: offset + whole.length };
}
