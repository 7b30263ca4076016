import { onnx } from 'onnx-proto';

const { DataType } = onnx.TensorProto;
const { AttributeType } = onnx.AttributeProto;
const CONTRIB_DOMAIN = 'com.microsoft';

/** A name for a tensor in the graph. */
export type Value = string;
type Attributes = Record<string, number | number[] | { float: number }>;

/** Builds an ONNX model one operator at a time. */
export class GraphWriter {
  private readonly nodes: onnx.INodeProto[] = [];
  private readonly constants: onnx.ITensorProto[] = [];
  private readonly inputs: onnx.IValueInfoProto[] = [];
  private readonly sharedValues = new Map<string, Value>();
  private nameCount = 0;

  input(name: string, type: 'float' | 'int32', rank: number): Value {
    const elemType = type === 'float' ? DataType.FLOAT : DataType.INT32;
    const dim = Array.from({ length: rank }, (_, axis) => ({ dimParam: `${name}_${axis}` }));
    this.inputs.push({ name, type: { tensorType: { elemType, shape: { dim } } } });
    return name;
  }

  constant(values: Float32Array | Int8Array | BigInt64Array, dims: number[] = [values.length]): Value {
    const name = this.newName();
    const dataType =
      values instanceof Float32Array ? DataType.FLOAT : values instanceof Int8Array ? DataType.INT8 : DataType.INT64;
    const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.constants.push({ name, dims, dataType, rawData });
    return name;
  }

  integers(...values: number[]): Value {
    return this.shared(values.join(), () => this.constant(BigInt64Array.from(values, BigInt)));
  }

  /** Makes a value once, however many operators use it. */
  shared(key: string, make: () => Value): Value {
    const value = this.sharedValues.get(key) ?? make();
    this.sharedValues.set(key, value);
    return value;
  }

  op(opType: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.addNode({ opType, input: inputs }, attributes);
  }

  /** One of ONNX Runtime's own fused operators. */
  fusedOp(opType: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.addNode({ opType, input: inputs, domain: CONTRIB_DOMAIN }, attributes);
  }

  reshape(value: Value, ...shape: number[]): Value {
    return this.op('Reshape', [value, this.integers(...shape)]);
  }

  /** `[tokens, heads * headSize]` to `[heads, tokens, headSize]`. */
  splitHeads(rows: Value, heads: number, headSize: number): Value {
    return this.op('Transpose', [this.reshape(rows, -1, heads, headSize)], { perm: [1, 0, 2] });
  }

  joinHeads(heads: Value, width: number): Value {
    return this.reshape(this.op('Transpose', [heads], { perm: [1, 0, 2] }), -1, width);
  }

  firstAlong(value: Value, axis: number): Value {
    return this.op('Slice', [value, this.integers(0), this.integers(1), this.integers(axis)]);
  }

  /** The model's bytes. Its one output is named `logits`. */
  finish(logits: Value): Uint8Array {
    this.nodes.push({ opType: 'Identity', input: [logits], output: ['logits'] });
    return onnx.ModelProto.encode({
      irVersion: 9,
      opsetImport: [
        { domain: '', version: 20 },
        { domain: CONTRIB_DOMAIN, version: 1 },
      ],
      graph: {
        name: 'citeproof',
        node: this.nodes,
        initializer: this.constants,
        input: this.inputs,
        output: [{ name: 'logits', type: { tensorType: { elemType: DataType.FLOAT } } }],
      },
    }).finish();
  }

  private addNode(node: onnx.INodeProto, attributes: Attributes): Value {
    const output = this.newName();
    const attribute = Object.entries(attributes).map(([name, value]): onnx.IAttributeProto => {
      if (typeof value === 'number') return { name, type: AttributeType.INT, i: value };
      if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value };
      return { name, type: AttributeType.FLOAT, f: value.float };
    });
    this.nodes.push({ ...node, name: output, output: [output], attribute });
    return output;
  }

  private newName(): Value {
    return `v${this.nameCount++}`;
  }
}
