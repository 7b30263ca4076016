/** Turns sentences into unit vectors whose dot product says how alike they are in meaning. */
export interface Embedder {
  /** `undefined` means that the model cannot be used now, and keywords alone must do. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[] | undefined>;
}
