import { openSync, readSync } from 'node:fs';
import { z } from 'zod';

const MAX_HEADER_BYTES = 16 * 1024 * 1024;
const tensorEntry = z.object({
  dtype: z.string(),
  shape: z.array(z.number()),
  data_offsets: z.tuple([z.number(), z.number()]),
});

export interface Matrix {
  rows: number;
  columns: number;
  values: Float32Array;
}

/** Reads weights from a `.safetensors` file as they are asked for, so the file is never in memory whole. */
export class Safetensors {
  private readonly descriptor: number;
  private readonly header: Record<string, unknown>;
  private readonly dataStart: number;

  constructor(path: string) {
    this.descriptor = openSync(path, 'r');
    const headerBytes = Number(this.read(0, 8).readBigUInt64LE());
    if (headerBytes > MAX_HEADER_BYTES) throw new Error(`${path} is not a safetensors file`);
    this.header = z.record(z.string(), z.unknown()).parse(JSON.parse(this.read(8, headerBytes).toString()));
    this.dataStart = 8 + headerBytes;
  }

  vector(name: string): Float32Array {
    return this.matrix(name).values;
  }

  matrix(name: string): Matrix {
    const { dtype, shape, data_offsets: offsets } = this.entry(name);
    const values = decode(this.read(this.dataStart + offsets[0], offsets[1] - offsets[0]), dtype);
    const rows = shape[0] ?? 1;
    return { rows, columns: values.length / rows, values };
  }

  rows(name: string, indices: readonly number[]): Matrix {
    const { dtype, shape, data_offsets: offsets } = this.entry(name);
    const [rowCount = 1, columns = 1] = shape;
    const rowBytes = (offsets[1] - offsets[0]) / rowCount;
    const values = new Float32Array(indices.length * columns);
    indices.forEach((row, i) => {
      values.set(decode(this.read(this.dataStart + offsets[0] + row * rowBytes, rowBytes), dtype), i * columns);
    });
    return { rows: indices.length, columns, values };
  }

  private entry(name: string): z.infer<typeof tensorEntry> {
    if (!(name in this.header)) throw new Error(`the weights have no tensor "${name}"`);
    return tensorEntry.parse(this.header[name]);
  }

  private read(position: number, length: number): Buffer {
    const bytes = Buffer.alloc(length);
    if (readSync(this.descriptor, bytes, 0, length, position) < length) throw new Error('the weights are cut short');
    return bytes;
  }
}

let halfFloats: Float32Array | undefined;

function decode(bytes: Buffer, dtype: string): Float32Array {
  if (dtype === 'F32') return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  if (dtype !== 'F16') throw new Error(`weights of type ${dtype} cannot be read`);
  halfFloats ??= Float32Array.from({ length: 0x10000 }, (_, bits) => halfToFloat(bits));
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const values = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) values[i] = halfFloats[halves[i]!]!;
  return values;
}

function halfToFloat(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 1024;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}
