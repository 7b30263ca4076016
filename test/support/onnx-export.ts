import fs from 'node:fs';
import path from 'node:path';
import { onnx } from 'onnx-proto';
import { deberta } from '../../server/src/judges/local/graphs/deberta';
import { Safetensors } from '../../server/src/judges/local/graphs/safetensors';
import { loadTokenizer, readModelJson } from '../../server/src/judges/local/runtime/tokenizer';

const LONGEST = 512;
const { FLOAT, INT32, INT64 } = onnx.TensorProto.DataType;

/** Writes a DeBERTa model as the hub's ONNX exports have it: one file that takes `input_ids`. It needs no Python. */
export async function exportToOnnx(from: string, to: string) {
  const weights = new Safetensors(path.join(from, 'model.safetensors'));
  const architecture = deberta(await readModelJson(from, 'config.json'), weights, await loadTokenizer(from));
  const model = onnx.ModelProto.decode(architecture.buildGraph());
  const table = weights.matrix('deberta.embeddings.word_embeddings.weight');
  const longest = architecture.feeds(Array(LONGEST).fill(0));
  const tensor = (name: string, dataType: number, values, dims = [values.length]) => ({
    name,
    dataType,
    dims,
    rawData: new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
  });
  const node = (opType: string, input: string[], output: string) => ({ opType, input, output: [output] });

  const graph = model.graph!;
  graph.input = [{ name: 'input_ids', type: { tensorType: { elemType: INT64 } } }];
  graph.initializer!.push(
    tensor('table', FLOAT, table.values, [table.rows, table.columns]),
    tensor('flat', INT64, BigInt64Array.of(-1n)),
    tensor('middle', INT64, BigInt64Array.of(BigInt(LONGEST))),
    tensor('allKeyBuckets', INT32, longest.keyBuckets.values),
    tensor('allQueryBuckets', INT32, longest.queryBuckets.values),
  );
  graph.node!.unshift(
    node('Reshape', ['input_ids', 'flat'], 'ids'),
    node('Gather', ['table', 'ids'], 'embeddings'),
    node('Shape', ['ids'], 'length'),
    node('Sub', ['middle', 'length'], 'from'),
    node('Add', ['middle', 'length'], 'to'),
    node('Slice', ['allKeyBuckets', 'from', 'to'], 'keyBuckets'),
    node('Slice', ['allQueryBuckets', 'from', 'to'], 'queryBuckets'),
  );
  fs.mkdirSync(path.join(to, 'onnx'), { recursive: true });
  fs.writeFileSync(path.join(to, 'onnx/model.onnx'), onnx.ModelProto.encode(model).finish());
  for (const name of ['config.json', 'tokenizer.json']) fs.copyFileSync(path.join(from, name), path.join(to, name));
}
