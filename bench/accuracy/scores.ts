import type { CheckedRow } from './engine-run';
import type { EvalRow } from './eval-rows';

/** Its labels say "refuted" where the passage is only silent, so it cannot score a red. */
export const UNSURE_OF_CONTRADICTIONS = 'factcheck-bench';

type Measure = (rows: readonly CheckedRow[]) => number | undefined;

const labelled = (label: EvalRow['label']) => (checked: CheckedRow) => checked.row.label === label;
const given = (status: CheckedRow['claim']['status']) => (checked: CheckedRow) => checked.claim.status === status;
const sureOfReds = (rows: readonly CheckedRow[]): CheckedRow[] =>
  rows.filter(({ row }) => row.set !== UNSURE_OF_CONTRADICTIONS);

const trueGreens: Measure = (rows) => percent(rows.filter(labelled('supported')), given('supported'));
const wrongGreens: Measure = (rows) =>
  percent(
    rows.filter(({ row }) => row.label !== 'supported'),
    given('supported'),
  );

/** Each gives a percentage for one set's rows, or nothing where the set has no rows of that kind. */
export const MEASURES = {
  'balanced accuracy': (rows) => ((trueGreens(rows) ?? NaN) + 100 - (wrongGreens(rows) ?? NaN)) / 2,
  'true greens': trueGreens,
  'wrong greens': wrongGreens,
  'wrong reds': (rows) => percent(rows.filter(labelled('supported')), given('contradicted')),
  'reds on unsupported': (rows) => percent(sureOfReds(rows).filter(labelled('unsupported')), given('contradicted')),
  'contradictions caught': (rows) => percent(sureOfReds(rows).filter(labelled('contradicted')), given('contradicted')),
  escalated: (rows) => percent(rows, given('escalate')),
  unchecked: (rows) => percent(rows, given('unchecked')),
  'evidence quoted': (rows) =>
    percent(
      rows.filter(({ row }) => row.evidence?.length),
      quotesEvidence,
    ),
} satisfies Record<string, Measure>;
export type MeasureName = keyof typeof MEASURES;

/** Every set counts the same, whatever its size. */
export function meanOverSets(name: MeasureName, rows: readonly CheckedRow[]): number | undefined {
  const figures = bySet(rows).flatMap((set) => MEASURES[name](set) ?? []);
  return figures.length > 0 ? figures.reduce((sum, figure) => sum + figure) / figures.length : undefined;
}

export function bySet(rows: readonly CheckedRow[]): CheckedRow[][] {
  const sets = new Set(rows.map(({ row }) => row.set));
  return Array.from(sets, (set) => rows.filter(({ row }) => row.set === set));
}

function quotesEvidence({ row, claim }: CheckedRow): boolean {
  return (row.evidence ?? []).some((sentence) => {
    const start = row.source.indexOf(sentence);
    return start >= 0 && claim.evidence.some((quote) => quote.start < start + sentence.length && start < quote.end);
  });
}

function percent(rows: readonly CheckedRow[], holds: (row: CheckedRow) => boolean): number | undefined {
  return rows.length > 0 ? (100 * rows.filter(holds).length) / rows.length : undefined;
}
