import { z } from 'zod';
import { GraphWriter, type Value } from './graph-writer';
import { floatLinear, int8Linear, level, type Levelled } from './linear';
import type { Safetensors } from './safetensors';
import type { Architecture } from './architecture';
import type { Feeds } from '../runtime/session';
import type { Tokenizer } from '../runtime/tokenizer';

/** The DeBERTa-v3 family, as transformers' `modeling_deberta_v2.py` defines it. */
const debertaConfig = z.object({
  model_type: z.literal('deberta-v2'),
  hidden_size: z.number(),
  intermediate_size: z.number(),
  num_attention_heads: z.number(),
  num_hidden_layers: z.number(),
  layer_norm_eps: z.number(),
  max_position_embeddings: z.number(),
  position_buckets: z.number(),
  position_biased_input: z.literal(false),
  share_att_key: z.literal(true),
  conv_kernel_size: z.literal(0).optional(),
});
type Config = z.infer<typeof debertaConfig>;

export function deberta(rawConfig: unknown, weights: Safetensors, tokenizer: Tokenizer): Architecture {
  const parsed = debertaConfig.safeParse(rawConfig);
  if (!parsed.success) throw new Error('it has no ONNX file, and only DeBERTa-v3 models can run from weights alone');
  const config = parsed.data;
  return {
    encode: (premise, hypothesis) => tokenizer.encodePair(premise, hypothesis).ids,
    buildGraph: () => new DebertaGraph(config, weights).write(),
    feeds: (ids) => feeds(config, weights, ids),
  };
}

/** The embedding table is most of the file, so it stays there and only the rows in use are read. */
function feeds(config: Config, weights: Safetensors, ids: readonly number[]): Feeds {
  const tokens = ids.length;
  const { values, columns } = weights.rows('deberta.embeddings.word_embeddings.weight', ids);
  // Every distance between two tokens, in the order that `byDistance` needs for keys, and reversed for queries.
  const buckets = Int32Array.from({ length: 2 * tokens }, (_, row) => bucket(config, row - (tokens - 1)));
  return {
    embeddings: { values, dims: [tokens, columns] },
    keyBuckets: { values: buckets, dims: [2 * tokens] },
    queryBuckets: { values: buckets.map((_, row) => bucket(config, tokens - 1 - row)), dims: [2 * tokens] },
  };
}

function bucket({ position_buckets: span, max_position_embeddings: longest }: Config, distance: number): number {
  const exact = span / 2;
  const size = Math.abs(distance);
  const squeezed =
    size <= exact ? size : Math.ceil((Math.log(size / exact) / Math.log((longest - 1) / exact)) * (exact - 1)) + exact;
  return Math.min(Math.max(Math.sign(distance) * squeezed + span, 0), 2 * span - 1);
}

class DebertaGraph {
  private readonly graph = new GraphWriter();
  private readonly heads: number;
  private readonly headSize: number;

  constructor(
    private readonly config: Config,
    private readonly weights: Safetensors,
  ) {
    this.heads = config.num_attention_heads;
    this.headSize = config.hidden_size / this.heads;
  }

  write(): Uint8Array {
    const { graph, config } = this;
    let hidden = this.normalise(graph.input('embeddings', 'float', 2), 'deberta.embeddings.LayerNorm');
    graph.input('keyBuckets', 'int32', 1);
    graph.input('queryBuckets', 'int32', 1);
    for (let index = 0; index < config.num_hidden_layers; index++) {
      const layer = `deberta.encoder.layer.${index}`;
      let attended = this.attend(hidden, `${layer}.attention.self`);
      if (index === config.num_hidden_layers - 1) {
        // Only the first token is classified.
        [attended, hidden] = [graph.firstAlong(attended, 0), graph.firstAlong(hidden, 0)];
      }
      hidden = this.addAndNormalise(level(graph, attended, config.hidden_size), hidden, `${layer}.attention.output`);
      const widened = this.linear(level(graph, hidden, config.hidden_size), `${layer}.intermediate.dense`);
      const activated = graph.fusedOp('BiasGelu', [widened, this.vector(`${layer}.intermediate.dense.bias`)]);
      hidden = this.addAndNormalise(level(graph, activated, config.intermediate_size), hidden, `${layer}.output`);
    }
    const pooled = graph.op('Gelu', [this.exactLinear(hidden, 'pooler.dense')]);
    return graph.finish(this.exactLinear(pooled, 'classifier'));
  }

  private attend(hidden: Value, name: string): Value {
    const { graph } = this;
    const input = level(graph, hidden, this.config.hidden_size);
    const project = (projection: string): Value =>
      graph.splitHeads(
        graph.op('Add', [this.linear(input, `${name}.${projection}`), this.vector(`${name}.${projection}.bias`)]),
        this.heads,
        this.headSize,
      );
    const [queries, keys, values] = [project('query_proj'), project('key_proj'), project('value_proj')];
    const toPosition = this.byDistance(queries, `${name}.key_proj`, 'queryBuckets');
    const fromPosition = this.byDistance(keys, `${name}.query_proj`, 'keyBuckets');
    const scores = graph.op('Sum', [
      this.scaledProducts(queries, keys),
      toPosition,
      graph.op('Transpose', [fromPosition], { perm: [0, 2, 1] }),
    ]);
    const mixed = graph.op('MatMul', [graph.op('Softmax', [scores], { axis: -1 }), values]);
    return graph.joinHeads(mixed, this.config.hidden_size);
  }

  /**
   * Scores each token against each distance, `[heads, tokens, 2 * tokens]`, and then picks for every pair of tokens
   * the score of their distance. Read again with rows one shorter, each row slides one place, so no gather is needed.
   */
  private byDistance(tokens: Value, projection: string, buckets: Value): Value {
    const { graph } = this;
    // The table depends on weights alone, so the runtime works it out once, when it loads the graph.
    const positions = graph.shared('positions', () => {
      const { values, rows, columns } = this.weights.matrix('deberta.encoder.rel_embeddings.weight');
      return this.normalise(graph.constant(values, [rows, columns]), 'deberta.encoder.LayerNorm');
    });
    const table = graph.splitHeads(this.exactLinear(positions, projection), this.heads, this.headSize);
    const scores = this.scaledProducts(tokens, graph.op('Gather', [table, buckets], { axis: 1 }));

    const count = graph.shared('count', () => graph.op('Shape', ['embeddings'], { end: 1 }));
    const last = graph.shared('last', () => graph.op('Sub', [count, graph.integers(1)]));
    const shorter = graph.shared('shorter', () => graph.op('Add', [count, last]));
    const slidShape = graph.shared('slid', () =>
      graph.op('Concat', [graph.integers(this.heads), count, shorter], { axis: 0 }),
    );
    const flat = graph.reshape(scores, this.heads, -1);
    const slid = graph.op('Reshape', [
      graph.op('Slice', [flat, last, graph.integers(-1), graph.integers(1)]),
      slidShape,
    ]);
    return graph.op('Slice', [slid, graph.integers(0), count, graph.integers(2)]);
  }

  private scaledProducts(left: Value, right: Value): Value {
    const alpha = { float: 1 / Math.sqrt(3 * this.headSize) };
    return this.graph.fusedOp('FusedMatMul', [left, right], { transB: 1, alpha });
  }

  private addAndNormalise(input: Levelled, residual: Value, name: string): Value {
    // The runtime's fused SkipLayerNormalization is slower than these three steps.
    const { graph } = this;
    const output = graph.op('Add', [this.linear(input, `${name}.dense`), this.vector(`${name}.dense.bias`)]);
    return this.normalise(graph.op('Add', [output, residual]), `${name}.LayerNorm`);
  }

  private normalise(rows: Value, name: string): Value {
    return this.graph.op('LayerNormalization', [rows, this.vector(`${name}.weight`), this.vector(`${name}.bias`)], {
      epsilon: { float: this.config.layer_norm_eps },
    });
  }

  /** Without its bias, which the next operator adds. */
  private linear(input: Levelled, name: string): Value {
    return int8Linear(this.graph, input, this.weights.matrix(`${name}.weight`));
  }

  private exactLinear(rows: Value, name: string): Value {
    return floatLinear(this.graph, rows, this.weights.matrix(`${name}.weight`), this.weights.vector(`${name}.bias`));
  }

  private vector(name: string): Value {
    return this.graph.constant(this.weights.vector(name));
  }
}
