import type { CheckedRow } from './engine-run';
import { bySet, meanOverSets, MEASURES, type MeasureName } from './scores';

const NAMES = Object.keys(MEASURES) as MeasureName[];
const TARGETS: [MeasureName, 'at least' | 'at most', number, string?][] = [
  ['balanced accuracy', 'at least', 75],
  ['balanced accuracy', 'at least', 72, 'wice'],
  ['true greens', 'at least', 60],
  ['wrong greens', 'at most', 10],
  ['wrong reds', 'at most', 2],
  ['reds on unsupported', 'at most', 8],
  ['contradictions caught', 'at least', 50],
];
const SCORE_BANDS = [0, 0.3, 0.5, 0.7, 0.85, Infinity];

export function printScores(title: string, rows: readonly CheckedRow[]): void {
  const line = (name: string, cells: string[]): string =>
    [name.padEnd(18), ...cells.map((cell, i) => cell.padStart(NAMES[i]!.length))].join('  ');
  const figures = (some: readonly CheckedRow[]): string[] =>
    NAMES.map((name) => meanOverSets(name, some)?.toFixed(1) ?? '-');
  console.log(`\n${title}\n${line('set', NAMES)}`);
  for (const set of bySet(rows)) console.log(line(set[0]!.row.set, figures(set)));
  if (bySet(rows).length > 1) console.log(line('mean', figures(rows)));
}

export function printTargets(rows: readonly CheckedRow[]): void {
  console.log();
  for (const [name, bound, target, set] of TARGETS) {
    const figure = meanOverSets(name, set ? rows.filter(({ row }) => row.set === set) : rows) ?? NaN;
    const met = bound === 'at least' ? figure >= target : figure <= target;
    console.log(
      `${name}${set ? ` on ${set}` : ''}: ${figure.toFixed(1)}, target ${bound} ${target}, ${met ? 'met' : 'missed'}`,
    );
  }
}

/** Whether a score means what it says. */
export function printReliability(rows: readonly CheckedRow[]): void {
  console.log();
  SCORE_BANDS.slice(0, -1).forEach((low, i) => {
    const high = SCORE_BANDS[i + 1]!;
    const band = rows.filter(
      ({ claim }) => claim.supported !== null && claim.supported >= low && claim.supported < high,
    );
    const share = (100 * band.filter(({ row }) => row.label === 'supported').length) / band.length;
    console.log(`score ${low} to ${Math.min(high, 1)}: ${band.length} claims, ${share.toFixed(0)}% labelled supported`);
  });
}
