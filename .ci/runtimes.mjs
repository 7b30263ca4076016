// The files of ONNX Runtime that cannot be bundled. Each is `{from, to}`, where `to` is relative to the package.
// They ship inside the package because onnxruntime-node, as a dependency, would download CUDA when it is installed.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './files.mjs';

export const HOST_TARGET = `${process.platform}-${process.arch}`;

/** None where the runtime has no build for the target. The bundled loader looks in `../bin/napi-v6`. */
export function nativeRuntimeFiles(target) {
  const folder = path.join('bin/napi-v6', ...target.split('-'));
  const origin = path.join(ROOT, 'node_modules/onnxruntime-node', folder);
  if (!fs.existsSync(origin)) return [];
  return fs
    .readdirSync(origin)
    .filter((name) => !name.includes('_providers_'))
    .map((name) => ({ from: path.join(origin, name), to: path.join(folder, name) }));
}

export function wasmRuntimeFiles() {
  return ['ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'].map((name) => ({
    from: path.join(ROOT, 'node_modules/onnxruntime-web/dist', name),
    to: path.join('dist', name),
  }));
}
