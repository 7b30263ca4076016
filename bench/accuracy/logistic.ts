const STEPS = 600;
const RATE = 0.7;

export interface Example {
  values: number[];
  positive: boolean;
  weight: number;
}

/** Weighted logistic regression with a ridge penalty, by gradient descent on standardised values. */
export function fitLogistic(examples: readonly Example[], penalty: number): { weights: number[]; bias: number } {
  const total = examples.reduce((sum, { weight }) => sum + weight, 0);
  const meanOf = (value: (example: Example, i: number) => number): number =>
    examples.reduce((sum, example, i) => sum + example.weight * value(example, i), 0) / total;
  const means = examples[0]!.values.map((_, j) => meanOf(({ values }) => values[j]!));
  const spreads = means.map((mean, j) => Math.sqrt(meanOf(({ values }) => (values[j]! - mean) ** 2)) || 1);
  const rows = examples.map(({ values }) => values.map((value, j) => (value - means[j]!) / spreads[j]!));

  let weights = means.map(() => 0);
  let bias = 0;
  for (let step = 0; step < STEPS; step++) {
    const errors = rows.map((row, i) => 1 / (1 + Math.exp(-bias - dot(weights, row))) - Number(examples[i]!.positive));
    weights = weights.map(
      (weight, j) => weight - RATE * (meanOf((_, i) => errors[i]! * rows[i]![j]!) + penalty * weight),
    );
    bias -= RATE * meanOf((_, i) => errors[i]!);
  }
  const unscaled = weights.map((weight, j) => weight / spreads[j]!);
  return { weights: unscaled, bias: bias - dot(unscaled, means) };
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, i) => sum + value * b[i]!, 0);
}
