/** Text that is drawn in one go. It reads from left to right, and `y`, its baseline, grows down the page. */
export interface Run {
  text: string;
  left: number;
  right: number;
  y: number;
  /** The font's size. */
  size: number;
  /** Its place in the file's own order of drawing. */
  order: number;
}

interface TextItem {
  str: string;
  transform: number[];
  width: number;
  height: number;
}

// Less than this in another direction than the page's is a stamp in the margin or the label of an axis.
const LEAST_TURNED_CHARACTERS = 200;
const BELOW_THE_PAGE = 100_000;

/** Slanted text, such as a watermark, is left out. A table that is turned on its side is put below the rest. */
export function runsOf(items: TextItem[], viewport: { transform: number[] }): Run[] {
  const [va = 1, vb = 0, vc = 0, vd = 1, ve = 0, vf = 0] = viewport.transform;
  const byDirection: Run[][] = [[], [], [], []];
  for (const [order, { str, transform, width, height }] of items.entries()) {
    if (!str.trim()) continue;
    const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = transform;
    const turns = Math.atan2(vb * a + vd * b, va * a + vc * b) / (Math.PI / 2);
    if (!(Math.abs(turns - Math.round(turns)) < 0.1)) continue;
    const direction = (Math.round(turns) + 4) % 4;
    const [x, y] = [va * e + vc * f + ve, vb * e + vd * f + vf];
    const left = [x, y, -x, -y][direction]!;
    const size = plausibleSize(height || Math.hypot(c, d), width / str.length);
    byDirection[direction]!.push({
      text: withLetters(str),
      left,
      right: left + width,
      y: [y, -x, -y, x][direction]!,
      size,
      order,
    });
  }
  const characters = (runs: Run[]): number => runs.reduce((sum, run) => sum + run.text.length, 0);
  return byDirection
    .sort((a, b) => characters(b) - characters(a))
    .filter((runs, i) => i === 0 || characters(runs) >= LEAST_TURNED_CHARACTERS)
    .flatMap((runs, i) => runs.map((run) => ({ ...run, y: run.y + i * BELOW_THE_PAGE })));
}

// A bitmap font has a scale of its own, so its size is told from the width of its letters.
function plausibleSize(declared: number, letterWidth: number): number {
  return declared < letterWidth / 3 || declared <= 0 ? Math.max(1, 2 * letterWidth) : declared;
}

// TeX's bitmap fonts give their own codes for these.
const TEX_CODES: Record<string, string> = {
  '\x10': '“',
  '\x11': '”',
  '\x15': '–',
  '\x16': '—',
  '\x1b': 'ff',
  '\x1c': 'fi',
  '\x1d': 'fl',
  '\x1e': 'ffi',
  '\x1f': 'ffl',
};

/** A glyph that names no character is shown as such, since it may have been a minus sign. */
function withLetters(text: string): string {
  return text
    .replace(/[\ufb00-\ufb06\u2f00-\u2fd5]/g, (compound) => compound.normalize('NFKC'))
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\s/g, ' ')
    .replace(/\uf02d/g, '−')
    .replace(/[\uf0b7\uf0a7]/g, '•')
    .replace(/\p{Cc}/gu, (code) => TEX_CODES[code] ?? '\uFFFD');
}
