/** Prints a figure beside the most that it may be. */
export function printAgainstTarget(name: string, figure: number, most: number, unit: string): void {
  console.log(`${name}: ${figure.toFixed(0)} ${unit}, target ${most} ${unit}, ${figure <= most ? 'met' : 'missed'}`);
}

/** `share` is 0.5 for the median. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? NaN;
}
