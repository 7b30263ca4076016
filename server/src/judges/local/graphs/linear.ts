import type { GraphWriter, Value } from './graph-writer';
import type { Matrix } from './safetensors';

/*
 * Plain dynamic int8 is fast and ruins these models: a few channels and a few tokens are far larger than the rest,
 * and use up the whole range. Two exact rewrites remove both before anything is rounded. An orthogonal rotation
 * spreads each channel over its block (the weights are rotated to match), and each token is scaled by its own size.
 */

const BLOCK = 128;
// Without VNNI, x86 adds pairs of products in 16 bits, which full 8-bit weights overflow. Rotated values are rarely
// extreme together, so a little over 7 bits is the most faithful.
const WEIGHT_LIMIT = 72;
// A fixed scatter of signs keeps a block of like values from piling up in one channel.
const SIGNS = Float32Array.from(
  { length: BLOCK },
  (_, channel) => Math.sign(Math.imul(channel * channel + 1, 0x9e3779b1)) / Math.sqrt(BLOCK),
);

/** Rows of activations, `[tokens, width]`, made ready for any number of int8 layers. */
export interface Levelled {
  values: Value;
  rowSizes: Value;
}

export function level(graph: GraphWriter, rows: Value, width: number): Levelled {
  const rotation = graph.shared('rotation', () => graph.constant(rotationMatrix(), [BLOCK, BLOCK]));
  const rotated = graph.reshape(graph.op('MatMul', [graph.reshape(rows, -1, BLOCK), rotation]), -1, width);
  const rowSizes = graph.op('ReduceMax', [rotated, graph.integers(1)]);
  return { values: graph.op('Div', [rotated, rowSizes]), rowSizes };
}

/** `weight` is `[out, in]`, as PyTorch keeps it. */
export function int8Linear(graph: GraphWriter, input: Levelled, weight: Matrix): Value {
  const { rows: outputs, columns: inputs } = weight;
  const rounded = new Int8Array(inputs * outputs);
  const scales = new Float32Array(outputs);
  for (let out = 0; out < outputs; out++) {
    const row = weight.values.slice(out * inputs, (out + 1) * inputs);
    rotate(row);
    let largest = Number.EPSILON;
    for (const value of row) largest = Math.max(largest, Math.abs(value));
    const scale = (scales[out] = largest / WEIGHT_LIMIT);
    for (let i = 0; i < inputs; i++) rounded[i * outputs + out] = Math.round(row[i]! / scale);
  }
  const product = graph.fusedOp('DynamicQuantizeMatMul', [
    input.values,
    graph.constant(rounded, [inputs, outputs]),
    graph.constant(scales),
  ]);
  return graph.op('Mul', [product, input.rowSizes]);
}

export function floatLinear(graph: GraphWriter, rows: Value, weight: Matrix, bias?: Float32Array): Value {
  const weights = graph.constant(weight.values, [weight.rows, weight.columns]);
  return graph.op('Gemm', [rows, weights, ...(bias ? [graph.constant(bias)] : [])], { transB: 1 });
}

/** The Walsh-Hadamard transform of each block, in place. */
function rotate(values: Float32Array): void {
  for (let i = 0; i < values.length; i++) values[i]! *= SIGNS[i % BLOCK]!;
  for (let half = 1; half < BLOCK; half *= 2) {
    for (let start = 0; start < values.length; start += 2 * half) {
      for (let i = start; i < start + half; i++) {
        const [a, b] = [values[i]!, values[i + half]!];
        values[i] = a + b;
        values[i + half] = a - b;
      }
    }
  }
}

function rotationMatrix(): Float32Array {
  const matrix = new Float32Array(BLOCK * BLOCK);
  for (let i = 0; i < BLOCK; i++) matrix[i * BLOCK + i] = 1;
  rotate(matrix);
  return matrix;
}
