import { z } from 'zod';
import type { Feeds } from '../runtime/session';
import type { Tokenizer } from '../runtime/tokenizer';
import type { Architecture } from './architecture';
import { GraphWriter, type Value } from './graph-writer';
import { floatLinear, int8Linear, level, type Levelled } from './linear';
import type { Safetensors } from './safetensors';

const t5Config = z.object({
  d_model: z.number(),
  d_ff: z.number(),
  d_kv: z.number(),
  num_heads: z.number(),
  num_layers: z.number(),
  num_decoder_layers: z.number(),
  decoder_start_token_id: z.number(),
  layer_norm_epsilon: z.number(),
  relative_attention_num_buckets: z.number(),
  relative_attention_max_distance: z.number(),
  feed_forward_proj: z.literal('gated-gelu'),
});
type Config = z.infer<typeof t5Config>;

const OPTIONS = ['Yes', "It's impossible to say", 'No'];

/** Flan-T5 as a classifier: it is asked as in its training, and the first token of each answer is scored. */
export function flanT5(rawConfig: unknown, weights: Safetensors, tokenizer: Tokenizer): Architecture {
  const config = t5Config.parse(rawConfig);
  const answers = OPTIONS.map((option) => tokenizer.encode(option)[0] ?? 0);
  const options = OPTIONS.map((option) => `- ${option}`).join('\n');
  return {
    encode: (premise, hypothesis) =>
      tokenizer.encode(
        `${premise}\n\nBased on the paragraph above can we conclude that "${hypothesis}"?\n\nOPTIONS:\n${options}`,
      ),
    buildGraph: () => new T5Graph(config, weights).write(answers),
    feeds: (ids) => feeds(config, weights, ids),
  };
}

function feeds(config: Config, weights: Safetensors, ids: readonly number[]): Feeds {
  const tokens = ids.length;
  const buckets = Int32Array.from({ length: tokens * tokens }, (_, i) =>
    bucket(config, (i % tokens) - Math.floor(i / tokens)),
  );
  return {
    embeddings: { values: weights.rows('shared.weight', ids).values, dims: [tokens, config.d_model] },
    buckets: { values: buckets, dims: [tokens, tokens] },
  };
}

function bucket(config: Config, distance: number): number {
  const side = config.relative_attention_num_buckets / 2;
  const exact = side / 2;
  const size = Math.abs(distance);
  const share = Math.log2(size / exact) / Math.log2(config.relative_attention_max_distance / exact);
  return (distance > 0 ? side : 0) + (size < exact ? size : Math.min(exact + Math.floor(share * exact), side - 1));
}

class T5Graph {
  private readonly graph = new GraphWriter();

  constructor(
    private readonly config: Config,
    private readonly weights: Safetensors,
  ) {}

  write(answers: number[]): Uint8Array {
    const { graph, config, weights } = this;
    const encoded = this.encode();
    let hidden = graph.constant(weights.rows('shared.weight', [config.decoder_start_token_id]).values, [
      1,
      config.d_model,
    ]);
    for (let index = 0; index < config.num_decoder_layers; index++) {
      const block = `decoder.block.${index}.layer`;
      // A lone token attends only to itself.
      const own = this.linear(this.normalised(hidden, `${block}.0`), `${block}.0.SelfAttention.v`);
      hidden = this.addProjected(hidden, own, `${block}.0.SelfAttention.o`);
      hidden = this.feedForward(this.attendToEncoder(hidden, encoded, `${block}.1`), `${block}.2`);
    }
    const final = this.normalise(hidden, 'decoder.final_layer_norm');
    return graph.finish(floatLinear(graph, final, weights.rows('lm_head.weight', answers)));
  }

  private encode(): Value {
    const { graph, config } = this;
    let hidden = graph.input('embeddings', 'float', 2);
    const table = this.shaped('encoder.block.0.layer.0.SelfAttention.relative_attention_bias', [
      config.relative_attention_num_buckets,
      config.num_heads,
    ]);
    const byPair = graph.op('Gather', [table, graph.input('buckets', 'int32', 2)]);
    const positionBias = graph.op('Transpose', [byPair], { perm: [2, 0, 1] });
    for (let index = 0; index < config.num_layers; index++) {
      const block = `encoder.block.${index}.layer`;
      const input = this.normalised(hidden, `${block}.0`);
      const project = (name: string): Value => this.heads(input, `${block}.0.SelfAttention.${name}`);
      const products = graph.fusedOp('FusedMatMul', [project('q'), project('k')], { transB: 1 });
      const attention = graph.op('Softmax', [graph.op('Add', [products, positionBias])], { axis: -1 });
      const mixed = graph.joinHeads(graph.op('MatMul', [attention, project('v')]), config.d_model);
      hidden = this.feedForward(this.addProjected(hidden, mixed, `${block}.0.SelfAttention.o`), `${block}.1`);
    }
    return this.normalise(hidden, 'encoder.final_layer_norm');
  }

  /** With one query, it is far cheaper to apply the key and value weights on its side than to every token. */
  private attendToEncoder(hidden: Value, encoded: Value, layer: string): Value {
    const { graph, config } = this;
    const name = `${layer}.EncDecAttention`;
    const byHead = [config.num_heads, config.d_kv, config.d_model];
    const query = this.heads(this.normalised(hidden, layer), `${name}.q`);
    const keyed = graph.reshape(graph.op('MatMul', [query, this.shaped(`${name}.k`, byHead)]), -1, config.d_model);
    const attention = graph.op('Softmax', [graph.op('Gemm', [keyed, encoded], { transB: 1 })], { axis: -1 });
    const mixed = graph.reshape(graph.op('MatMul', [attention, encoded]), -1, config.d_model, 1);
    const values = graph.op('MatMul', [this.shaped(`${name}.v`, byHead), mixed]);
    return this.addProjected(hidden, graph.reshape(values, 1, -1), `${name}.o`);
  }

  private feedForward(hidden: Value, layer: string): Value {
    const { graph } = this;
    const input = this.normalised(hidden, layer);
    const gate = graph.fusedOp('FastGelu', [this.linear(input, `${layer}.DenseReluDense.wi_0`)]);
    const gated = graph.op('Mul', [gate, this.linear(input, `${layer}.DenseReluDense.wi_1`)]);
    const output = this.linear(level(graph, gated, this.config.d_ff), `${layer}.DenseReluDense.wo`);
    return graph.op('Add', [hidden, output]);
  }

  private addProjected(hidden: Value, rows: Value, name: string): Value {
    return this.graph.op('Add', [hidden, this.linear(level(this.graph, rows, this.config.d_model), name)]);
  }

  private heads(input: Levelled, name: string): Value {
    return this.graph.splitHeads(this.linear(input, name), this.config.num_heads, this.config.d_kv);
  }

  private normalised(rows: Value, layer: string): Levelled {
    return level(this.graph, this.normalise(rows, `${layer}.layer_norm`), this.config.d_model);
  }

  private normalise(rows: Value, name: string): Value {
    return this.graph.op('SimplifiedLayerNormalization', [rows, this.shaped(name, [this.config.d_model])], {
      epsilon: { float: this.config.layer_norm_epsilon },
    });
  }

  private linear(input: Levelled, name: string): Value {
    return int8Linear(this.graph, input, this.weights.matrix(`${name}.weight`));
  }

  private shaped(name: string, dims: number[]): Value {
    return this.graph.constant(this.weights.vector(`${name}.weight`), dims);
  }
}
