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

function continues({ main, right }: Chain, run: Run): boolean {
  const em = Math.max(main.size, run.size);
  const isAlike = Math.min(main.size, run.size) > 0.45 * em;
  return isAlike && Math.abs(run.y - main.y) < 0.6 * em && run.left - right < WIDEST_WORD_GAP * em;
}

function distance({ main }: Chain, run: Run): number {
  return Math.abs(main.y - run.y);
}

// Bold type and shadows are faked by drawing the text twice.
function isOverprint(last: Run, run: Run): boolean {
  return last.text === run.text && run.left - last.left < Math.min(0.15 * run.size, (last.right - last.left) / 2);
}

function fragmentOf({ runs, main, right }: Chain): Fragment {
  let text = '';
  let reached = runs[0]!.left;
  let isLabel = false;
  for (const run of runs) {
    const rise = (main.y - run.y) / main.size;
    const isSmall = run.size < 0.92 * main.size;
    const isRaised = rise > (isSmall ? 0.15 : 0.28);
    const isApart = run.left - reached > NARROWEST_WORD_GAP * main.size;
    if (isApart || (isLabel && !isRaised)) text += ' ';
    isLabel = isRaised && (isLabel || text === '');
    text += isRaised ? raised(run.text) : isSmall && rise < -0.08 ? lowered(run.text, text) : run.text;
    reached = Math.max(reached, run.right);
  }
  const order = runs.reduce((first, run) => Math.min(first, run.order), Infinity);
  return {
    text: withAccents(text.replace(/ +/g, ' ').trim()),
    left: runs[0]!.left,
    right,
    y: main.y,
    size: main.size,
    order,
  };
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
  return text.replace(/(´(?=[aeiouyı])|[¨ˆ˜ˇ˚¸])([a-zı])/gi, (whole, accent: string, letter: string) => {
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
