import { probability, UNFITTED, type Calibration, type Weights } from '../../server/src/judges/local/calibration';
import type { ModelProcess } from '../../server/src/judges/local/model-process';
import type { Signals } from '../../server/src/judges/local/signals';
import { DEFAULT_THRESHOLDS } from '../../server/src/verdict/verdict';
import { checkRows, type CheckedRow } from './engine-run';
import type { EvalRow } from './eval-rows';
import { fitLogistic } from './logistic';
import { meanOverSets, UNSURE_OF_CONTRADICTIONS, type MeasureName } from './scores';

export type Profile = 'default' | 'thorough';

const FOR_SUPPORT: (keyof Signals)[] = [
  'support',
  'weakestPart',
  'meanPart',
  'returnedConflict',
  'missingWords',
  'claimWords',
  'passageWords',
  'figuresAgree',
];
const FOR_CONFLICT: (keyof Signals)[] = ['shortConflict', 'longConflict', 'returnedConflict', 'likeness', 'claimWords'];

// A little inside the targets, since other rows will differ by chance.
const GREEN_LIMITS = { 'wrong greens': 9.2 };
const RED_LIMITS = { 'wrong reds': 1.7, 'reds on unsupported': 7.5 };
const RIDGE = 0.01;
// A set with only a handful of rows of one label must not speak for that label.
const SMALLEST_GROUP = 50;
const [ALWAYS, NEVER] = [{ bias: 20 }, { bias: -20 }];

/** What a row gave the judge to weigh, and what the rest of the engine does whatever the weights are. */
export interface Sample extends CheckedRow {
  signals: Signals;
  mayBeGreen: boolean;
  mayBeRed: boolean;
  redByArithmetic: boolean;
}

export async function collectSamples(rows: EvalRow[], profile: Profile, modelProcess: ModelProcess): Promise<Sample[]> {
  const checkWith = (supported: Weights, contradicted: Weights): Promise<CheckedRow[]> =>
    checkRows(rows, { settings: { profile }, modelProcess, calibration: { supported, contradicted } });
  const lenient = await checkWith(ALWAYS, NEVER);
  const harsh = await checkWith(NEVER, ALWAYS);
  const plain = await checkWith(UNFITTED.supported, NEVER);
  return lenient.flatMap(({ signals, ...checked }, i) => {
    const mayBeGreen = checked.claim.status === 'supported';
    const mayBeRed = harsh[i]!.claim.status === 'contradicted';
    const redByArithmetic = plain[i]!.claim.status === 'contradicted';
    return signals ? [{ ...checked, signals, mayBeGreen, mayBeRed, redByArithmetic }] : [];
  });
}

/** Each set and label weighs the same. The intercepts then move, so that the shipped threshold keeps to the limits. */
export function fitCalibration(samples: readonly Sample[], profile: Profile): Calibration {
  const forSupport = profile === 'thorough' ? [...FOR_SUPPORT, 'secondSupport' as const] : FOR_SUPPORT;
  const tellsReds = ({ row }: Sample): boolean =>
    row.label === 'supported' || (row.label !== 'not_supported' && row.set !== UNSURE_OF_CONTRADICTIONS);
  const green = fitWeights(samples, forSupport, 'supported', ({ mayBeGreen }) => mayBeGreen);
  const red = fitWeights(samples.filter(tellsReds), FOR_CONFLICT, 'contradicted', (one) => !one.redByArithmetic);
  return {
    supported: withinLimits(green, samples, GREEN_LIMITS, (one, yes) =>
      yes && one.mayBeGreen ? 'supported' : 'escalate',
    ),
    contradicted: withinLimits(red, samples, RED_LIMITS, (one, yes) =>
      (yes && one.mayBeRed) || one.redByArithmetic ? 'contradicted' : 'escalate',
    ),
  };
}

function fitWeights(
  samples: readonly Sample[],
  names: (keyof Signals)[],
  label: EvalRow['label'],
  isOpen: (sample: Sample) => boolean,
): Weights {
  const groupOf = ({ row }: Sample): string => `${row.set} ${row.label === label}`;
  const sizes = new Map<string, number>();
  for (const group of samples.map(groupOf)) sizes.set(group, (sizes.get(group) ?? 0) + 1);
  const examples = samples.filter(isOpen).map((sample) => ({
    values: names.map((name) => sample.signals[name]),
    positive: sample.row.label === label,
    weight: 1 / Math.max(sizes.get(groupOf(sample))!, SMALLEST_GROUP),
  }));
  const { weights, bias } = fitLogistic(examples, RIDGE);
  return { bias, ...Object.fromEntries(names.map((name, i) => [name, rounded(weights[i]!)])) };
}

/** The highest intercept at which no limit is passed. */
function withinLimits(
  weights: Weights,
  samples: readonly Sample[],
  limits: Partial<Record<MeasureName, number>>,
  statusOf: (sample: Sample, yes: boolean) => CheckedRow['claim']['status'],
): Weights {
  let [low, high] = [weights.bias - 4, weights.bias + 4];
  while (high - low > 0.001) {
    const bias = (low + high) / 2;
    const checked = samples.map((sample) => {
      const yes = probability({ ...weights, bias }, sample.signals) >= DEFAULT_THRESHOLDS.accept;
      return { row: sample.row, claim: { ...sample.claim, status: statusOf(sample, yes) } };
    });
    const passed = Object.entries(limits).some(
      ([name, most]) => (meanOverSets(name as MeasureName, checked) ?? 0) > most,
    );
    [low, high] = passed ? [low, bias] : [bias, high];
  }
  return { ...weights, bias: rounded(low) };
}

function rounded(value: number): number {
  return Number(value.toFixed(3));
}
