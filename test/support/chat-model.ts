import fs from 'node:fs';
import path from 'node:path';
import { modelFolder } from './model-folder';

const PIN = {
  repository: 'HuggingFaceTB/SmolLM2-135M-Instruct',
  revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
  files: [
    { path: 'config.json', bytes: 861 },
    { path: 'tokenizer.json', bytes: 2_104_556 },
    { path: 'tokenizer_config.json', bytes: 3764 },
    {
      path: 'model.safetensors',
      bytes: 269_060_552,
      sha256: '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c',
    },
  ],
};

/** The path of SmolLM2 (Apache-2.0) in llama.cpp's format. Its makers publish this size only as safetensors. */
export async function chatModelFile() {
  const folder = await modelFolder(PIN);
  const file = path.join(folder, 'model.gguf');
  if (!fs.existsSync(file)) {
    fs.writeFileSync(`${file}.tmp`, asGguf(folder));
    fs.renameSync(`${file}.tmp`, file);
  }
  return file;
}

// The numbers that the GGUF specification gives to these types.
const VALUE = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };
const TENSOR = { f32: 0, bf16: 30 };
const TOKEN = { normal: 1, control: 3 };
const ALIGNMENT = 32;

const TENSOR_NAMES = {
  'model.embed_tokens': 'token_embd',
  'model.norm': 'output_norm',
  'model.layers': 'blk',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  'self_attn.q_proj': 'attn_q',
  'self_attn.k_proj': 'attn_k',
  'self_attn.v_proj': 'attn_v',
  'self_attn.o_proj': 'attn_output',
  'mlp.gate_proj': 'ffn_gate',
  'mlp.up_proj': 'ffn_up',
  'mlp.down_proj': 'ffn_down',
};

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padded = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

function asGguf(folder: string) {
  const json = (name: string) => JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8'));
  const config = json('config.json');
  const settings = Object.entries(settingsOf(config, json('tokenizer.json'), json('tokenizer_config.json')));
  const headSize = config.hidden_size / config.num_attention_heads;
  const tensors = tensorsOf(fs.readFileSync(path.join(folder, 'model.safetensors')), headSize);
  const header = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(settings.length)];
  for (const [name, value] of settings) header.push(text(name), Buffer.concat(value));
  let offset = 0;
  for (const { name, shape, type, data } of tensors) {
    header.push(text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(type), u64(offset));
    offset += data.length;
  }
  return Buffer.concat([padded(Buffer.concat(header)), ...tensors.map(({ data }) => data)]);
}

function settingsOf(config, { model, added_tokens }, { chat_template }): Record<string, Buffer[]> {
  const whole = (value: number) => [u32(VALUE.u32), u32(value)];
  const real = (value: number) => [u32(VALUE.f32), Buffer.from(Float32Array.of(value).buffer)];
  const string = (value: string) => [u32(VALUE.string), text(value)];
  const list = (type: number, items: Buffer[]) => [u32(VALUE.array), u32(type), u64(items.length), ...items];
  const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  const controls = new Set(added_tokens.map(({ content }) => content));
  const tokenTypes = tokens.map((token) => u32(controls.has(token) ? TOKEN.control : TOKEN.normal));
  return {
    'general.architecture': string('llama'),
    'llama.context_length': whole(config.max_position_embeddings),
    'llama.embedding_length': whole(config.hidden_size),
    'llama.block_count': whole(config.num_hidden_layers),
    'llama.feed_forward_length': whole(config.intermediate_size),
    'llama.attention.head_count': whole(config.num_attention_heads),
    'llama.attention.head_count_kv': whole(config.num_key_value_heads),
    'llama.attention.layer_norm_rms_epsilon': real(config.rms_norm_eps),
    'llama.rope.freq_base': real(config.rope_theta),
    'tokenizer.ggml.model': string('gpt2'),
    'tokenizer.ggml.pre': string('smollm'),
    'tokenizer.ggml.tokens': list(VALUE.string, tokens.map(text)),
    'tokenizer.ggml.token_type': list(VALUE.i32, tokenTypes),
    'tokenizer.ggml.merges': list(VALUE.string, model.merges.map(text)),
    'tokenizer.ggml.bos_token_id': whole(config.bos_token_id),
    'tokenizer.ggml.eos_token_id': whole(config.eos_token_id),
    'tokenizer.chat_template': string(chat_template),
  };
}

function tensorsOf(safetensors: Buffer, headSize: number) {
  const dataStart = 8 + Number(safetensors.readBigUInt64LE());
  const { __metadata__: _, ...entries } = JSON.parse(safetensors.toString('utf8', 8, dataStart));
  return Object.entries<{ shape: number[]; data_offsets: number[] }>(entries).map(([original, entry]) => {
    const name = Object.entries(TENSOR_NAMES).reduce((renamed, [from, to]) => renamed.replace(from, to), original);
    const { shape } = entry;
    const bytes = safetensors.subarray(...entry.data_offsets.map((offset) => dataStart + offset));
    if (shape.length === 1) return { name, shape, type: TENSOR.f32, data: padded(widened(bytes)) };
    const data = /attn_[qk]\./.test(name) ? withPairedRows(bytes, shape[0], headSize) : bytes;
    return { name, shape, type: TENSOR.bf16, data: padded(data) };
  });
}

function widened(bf16: Buffer) {
  return Buffer.from(Uint32Array.from({ length: bf16.length / 2 }, (_, i) => bf16.readUInt16LE(2 * i) << 16).buffer);
}

/** Transformers rotates the first half of a head with the second, and llama.cpp each row with the next. */
function withPairedRows(bytes: Buffer, rows: number, headSize: number) {
  const rowBytes = bytes.length / rows;
  const reordered = Array.from({ length: rows }, (_, row) => {
    const inHead = row % headSize;
    const from = row - inHead + (inHead % 2) * (headSize / 2) + (inHead >> 1);
    return bytes.subarray(from * rowBytes, (from + 1) * rowBytes);
  });
  return Buffer.concat(reordered);
}
