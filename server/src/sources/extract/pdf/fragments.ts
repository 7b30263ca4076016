import { lowered, raised } from '../raised';
import type { Run } from './runs';

/** Runs that follow each other closely on one line: a line of one column, or of one cell. */
export type Fragment = Run;

export interface PageFragments {
  height: number;
  fragments: Fragment[];
}

// In ems. Columns can be as near as one.
const WIDEST_WORD_GAP = 0.8;
const NARROWEST_WORD_GAP = 0.13;
const BAND_HEIGHT = 8;

interface Chain {
  runs: Run[];
  /** The largest run, which gives the baseline. */
  main: Run;
  right: number;
}

/** It goes by place, not by order of drawing, since superscripts and bold words may be drawn last. */
export function fragmentsOf(runs: Run[]): Fragment[] {
  const chains: Chain[] = [];
  const bands = new Map<number, Chain[]>();
  for (const run of runs.toSorted((a, b) => a.left - b.left)) {
    const band = Math.round(run.y / BAND_HEIGHT);
    const near = [-2, -1, 0, 1, 2].flatMap((step) => bands.get(band + step)?.slice(-8) ?? []);
    const [chain] = near.filter((one) => continues(one, run)).sort((a, b) => distance(a, run) - distance(b, run));
    if (!chain) {
      chains.push({ runs: [run], main: run, right: run.right });
      if (!bands.has(band)) bands.set(band, []);
      bands.get(band)!.push(chains.at(-1)!);
    } else if (!isOverprint(chain.runs.at(-1)!, run)) {
      chain.runs.push(run);
      chain.right = Math.max(chain.right, run.right);
      if (
        run.size > chain.main.size * 1.1 ||
        (run.size >= chain.main.size * 0.95 && run.text.length > chain.main.text.length)
      )
        chain.main = run;
    }
  }
  return chains.map(fragmentOf).sort((a, b) => a.order - b.order);
}

function continues({ runs, main, right }: Chain, run: Run): boolean {
  const [smaller, larger] = [Math.min(main.size, run.size), Math.max(main.size, run.size)];
  const isDrawnNext = Math.abs(run.order - runs.at(-1)!.order) <= 2;
  const widestGap = (isDrawnNext ? WIDEST_WORD_GAP : WIDEST_WORD_GAP / 2) * (isDrawnNext ? larger : smaller);
  return smaller > 0.45 * larger && Math.abs(run.y - main.y) < 0.6 * larger && run.left - right < widestGap;
}

function distance({ main }: Chain, run: Run): number {
  return Math.abs(main.y - run.y);
}

// Bold type and shadows are faked by drawing the text twice.
function isOverprint(last: Run, run: Run): boolean {
  return last.text === run.text && run.left - last.left < Math.min(0.15 * run.size, (last.right - last.left) / 2);
}

function fragmentOf({ runs, main, right }: Chain): Fragment {
  const pieces: { text: string; shift: Shift }[] = [];
  let reached = runs[0]!.left;
  for (const run of runs) {
    const shift = shiftOf(run, main);
    const text = (run.left - reached > NARROWEST_WORD_GAP * main.size ? ' ' : '') + run.text;
    if (pieces.at(-1)?.shift === shift) pieces.at(-1)!.text += text;
    else pieces.push({ text, shift });
    reached = Math.max(reached, run.right);
  }
  const joined = pieces.reduce((before, { text, shift }) => {
    // A raised letter marks an author's affiliation or a table's note, and is no part of the word.
    if (shift === 'up' && /^[a-z](?:,[a-z])*$/.test(text) && /\p{Ll}{2}$/u.test(before)) return `${before} ${text}`;
    if (shift === 'up') return before + raised(text) + (before ? '' : ' ');
    return before + (shift === 'down' ? lowered(text, before) : text);
  }, '');
  // LibreOffice sets a footnote's number on the line, with no space after it.
  const text = withAccents(joined.replace(/ +/g, ' ').trim()).replace(
    /^\d{1,3}(?=\p{Lu}\p{Ll}{2})/u,
    (label) => `${raised(label)} `,
  );
  const order = runs.reduce((first, run) => Math.min(first, run.order), Infinity);
  return { text, left: runs[0]!.left, right, y: main.y, size: main.size, order };
}

type Shift = 'up' | 'down' | 'none';

function shiftOf(run: Run, main: Run): Shift {
  const rise = (main.y - run.y) / main.size;
  const isSmall = run.size < 0.92 * main.size;
  if (rise > (isSmall ? 0.15 : 0.28)) return 'up';
  return isSmall && rise < -0.08 ? 'down' : 'none';
}

const ACCENTS: Record<string, string> = {
  '¨': '\u0308',
  '´': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  ˇ: '\u030c',
  '˚': '\u030a',
  '¸': '\u0327',
};

/** TeX draws an accent, and then the letter under it. An accent that stands for an apostrophe is left. */
function withAccents(text: string): string {
  // Its bitmap font of symbols has the times sign where others have Ö.
  return text
    .replace(/(?<=\d ?)Ö(?= ?\d)/g, '×')
    .replace(/(´(?=[aeiouyı])|[¨ˆ˜ˇ˚¸])([a-zı])/gi, (whole, accent: string, letter: string) => {
      const composed = (letter.replace('ı', 'i') + ACCENTS[accent]!).normalize('NFC');
      return composed.length === 1 ? composed : whole;
    });
}

/** Fragments that share a baseline, from the top down, and each row from the left. */
export function rowsOf(fragments: Fragment[]): Fragment[][] {
  const rows: Fragment[][] = [];
  for (const fragment of fragments.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && sharesBaseline(row[0]!, fragment)) row.push(fragment);
    else rows.push([fragment]);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}

export function sharesBaseline(a: Fragment, b: Fragment): boolean {
  return Math.abs(a.y - b.y) < 0.45 * Math.min(a.size, b.size);
}

/** The size in which most of the text is set. */
export function commonSize(texts: { text: string; size: number }[]): number {
  const characters = new Map<number, number>();
  for (const { text, size } of texts) {
    const rounded = Math.round(size * 4) / 4;
    characters.set(rounded, (characters.get(rounded) ?? 0) + text.length);
  }
  return [...characters].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}
