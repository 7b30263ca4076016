import fitted from './calibration.json';
import type { Signals } from './signals';

/** A logistic regression. */
export type Weights = { bias: number } & Partial<Signals>;

export interface Calibration {
  supported: Weights;
  contradicted: Weights;
}

/** For the default model, by profile. `bench/fit-calibration.ts` writes them. */
export const FITTED: Record<'default' | 'thorough', Calibration> = fitted;

/** For any other model, which is taken at its word. */
export const UNFITTED: Calibration = {
  supported: { bias: 0, support: 0.75, secondSupport: 0.25 },
  contradicted: { bias: 0, shortConflict: 0.25, longConflict: 0.5, returnedConflict: 0.25 },
};

export function probability({ bias, ...weights }: Weights, signals: Signals): number {
  const names = Object.keys(weights) as (keyof Signals)[];
  return 1 / (1 + Math.exp(-names.reduce((sum, name) => sum + (weights[name] ?? 0) * signals[name], bias)));
}
