/** Turns sentences into unit vectors whose dot product says how alike they are in meaning. */
export interface Embedder {
  /** `undefined` means that the model cannot be used now, and keywords alone must do. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[] | undefined>;
}

export function similarity(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, i) => sum + value * (b[i] ?? 0), 0);
}
