import type { LineJoiner } from './hyphens';
import type { Line } from './lines';

export interface Paragraph {
  text: string;
  size: number;
  /** A footnote, a caption or a table's row, which may stand in the middle of a sentence of the main text. */
  isAside: boolean;
  /** Its last line reaches the edge of its column. */
  endsFull: boolean;
}

/** What holds for a whole document. */
export interface Typesetting {
  bodySize: number;
  /** From one baseline of a paragraph to the next, in ems. */
  leading: number;
  join: LineJoiner;
}

const ENDS_SENTENCE = /[.!?:。！？][)"”’\]⁰¹²³⁴-⁹,⁻]{0,12}$/;
const ENDS_IN_MID_PHRASE = / (?:the|an?|of|for|by|with|from|than)$/;
const STARTS_ITEM = /^(?:[•◦▪‣·] ?|\[\d{1,3}\] \p{Lu}|[⁰¹²³⁴-⁹]{1,3} )/u;
const CAPTION = /^(?:Figure|Fig\.|Table) [\dIVX.]{1,6}[.:]/;
const NEIGHBOURS = 5;

/** The paragraphs of a page. One that runs on into the next column is made whole. */
export function paragraphsOf(lines: Line[], typesetting: Typesetting): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let open: Paragraph | undefined;
  let hasJumped = false;
  for (const [i, line] of lines.entries()) {
    const previous = lines[i - 1];
    const isAbove = previous !== undefined && line.y < previous.y + 0.5 * line.size;
    hasJumped ||= isAbove;
    const endsFull = shareOfColumn(lines, i) > 0.75;
    if (open && !isAbove && followsOn(previous!, line, open.endsFull, typesetting)) {
      Object.assign(open, { text: typesetting.join(open.text, line.text), endsFull });
      continue;
    }
    const isAside = line.isRow || line.size < 0.93 * typesetting.bodySize || CAPTION.test(line.text);
    const next = { text: line.text, size: line.size, isAside, endsFull };
    const interrupted = hasJumped ? paragraphs.findLast((one) => one.isAside === isAside) : undefined;
    if (interrupted && !line.isRow && (!isAside || interrupted === open) && continuesAfterJump(interrupted, next)) {
      open = Object.assign(interrupted, { text: typesetting.join(interrupted.text, line.text), endsFull });
    } else paragraphs.push((open = next));
    hasJumped &&= isAside;
  }
  return paragraphs;
}

/** Whether a paragraph at the top of a column or page is the rest of one before. */
export function continuesAfterJump(before: Paragraph, after: Paragraph): boolean {
  if (!isSameSize(before, after) || STARTS_ITEM.test(after.text)) return false;
  return /^\p{Ll}/u.test(after.text) || (before.endsFull && !ENDS_SENTENCE.test(before.text.slice(-16)));
}

function followsOn(previous: Line, line: Line, previousIsFull: boolean, { leading }: Typesetting): boolean {
  if (previous.isRow || line.isRow || STARTS_ITEM.test(line.text)) return false;
  if (line.left > previous.right || line.right < previous.left - 3 * line.size) return false;
  const step = (line.y - previous.y) / Math.max(line.size, previous.size);
  const endsSentence = ENDS_SENTENCE.test(previous.text.slice(-16));
  const goesOn = /^\p{Ll}/u.test(line.text) || ENDS_IN_MID_PHRASE.test(previous.text.slice(-16));
  if (goesOn && !endsSentence && previousIsFull) return step < Math.max(2.6, 1.3 * leading);
  if (!isSameSize(previous, line) || step > 1.22 * leading) return false;
  if (/^\p{Ll}/u.test(line.text)) return true;
  const isIndented = line.left - previous.left > 0.8 * line.size;
  return previousIsFull && !(endsSentence && isIndented);
}

/** How far a line reaches across its column, which is as wide as the lines around it. */
function shareOfColumn(lines: Line[], at: number): number {
  const line = lines[at]!;
  const around = lines
    .slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1)
    .filter((other) => Math.abs(other.left - line.left) < 4 * line.size && (other === line || !other.isRow));
  const alike = around.filter((other) => isSameSize(other, line));
  // Text of full width above a column says nothing about the column.
  const next = lines[at + 1];
  const previous = lines[at - 1];
  const isLevel = (other?: Line): boolean =>
    other !== undefined && Math.abs(other.right - line.right) < 1 && line.right - line.left > 10 * line.size;
  if (isLevel(next) || isLevel(previous)) return 1;
  const right = Math.max(...(alike.length > 1 ? alike : around).map((other) => other.right));
  return line.right - line.left < 8 * line.size ? 0 : (line.right - line.left) / (right - line.left);
}

function isSameSize(a: { size: number }, b: { size: number }): boolean {
  return Math.abs(a.size - b.size) < 0.07 * a.size;
}

/** The commonest step between two lines of which the second is clearly the rest of a sentence. */
export function leadingOf(pages: Line[][]): number {
  const steps = pages.flatMap((lines) =>
    lines.slice(1).flatMap((line, i) => {
      const step = (line.y - lines[i]!.y) / line.size;
      return /^[\p{Ll}\p{Lo}]/u.test(line.text) && step > 0.8 && step < 3 && isSameSize(line, lines[i]!) ? step : [];
    }),
  );
  return Math.max(1.15, steps.sort((a, b) => a - b)[Math.floor(steps.length / 2)] ?? 1.4);
}
