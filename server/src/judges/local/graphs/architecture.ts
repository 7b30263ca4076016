import type { Feeds } from '../runtime/session';

/** How to run a model that is published as weights alone. */
export interface Architecture {
  encode(premise: string, hypothesis: string): number[];
  /** An ONNX model whose output `logits` has one value for each label. It takes some seconds. */
  buildGraph(): Uint8Array;
  /** The graph's inputs for one unpadded sequence, so that an answer never depends on another. */
  feeds(ids: readonly number[]): Feeds;
}
