import type { Logits } from '../messages';
import type { Classifier } from './classifier';

/** A premise, then what follows from it, what it leaves open and what it rules out. */
type Probe = readonly [string, string, string, string];

const ENGLISH: Probe[] = [
  [
    'A woman is reading a book in the garden.',
    'A woman is reading.',
    'The book was a gift from her brother.',
    'Nobody is reading.',
  ],
  ['The shop opened on Monday.', 'The shop opened.', 'The shop sells shoes.', 'The shop has never opened.'],
];
const CHINESE: Probe[] = [
  ['一个女人在花园里看书。', '一个女人在看书。', '这本书是她哥哥送的礼物。', '没有人在看书。'],
  ['商店星期一开业了。', '商店开业了。', '这家商店卖鞋。', '商店从未开业。'],
];

// Far enough below any real score to count as no chance at all.
const NEVER = -30;

/**
 * Finds which output means what by asking, because a model's configuration often names its labels wrongly or not at
 * all. Reading them in the wrong order would turn contradictions green.
 */
export async function probeLabels(classify: Classifier<Float32Array>): Promise<(outputs: Float32Array) => Logits> {
  const order = (await findOrder(classify, ENGLISH)) ?? (await findOrder(classify, CHINESE));
  if (!order) {
    throw new Error('it failed the label probe: it does not tell plain support from plain contradiction');
  }
  const [entailment, neutral, contradiction] = order;
  return (outputs) => ({
    entailment: outputs[entailment] ?? NEVER,
    neutral: outputs[neutral] ?? NEVER,
    // A two-label model only tells support from its absence.
    contradiction: contradiction === neutral ? NEVER : (outputs[contradiction] ?? NEVER),
  });
}

async function findOrder(
  classify: Classifier<Float32Array>,
  probes: Probe[],
): Promise<[number, number, number] | undefined> {
  const answers = new Set<string>();
  let order: number[] = [];
  let labelCount = 0;
  for (const [premise, ...hypotheses] of probes) {
    order = [];
    for (const hypothesis of hypotheses) {
      const outputs = (await classify(premise, hypothesis)) ?? new Float32Array();
      labelCount = outputs.length;
      if (labelCount !== 2 && labelCount !== 3) return undefined;
      order.push(outputs.indexOf(Math.max(...outputs)));
    }
    answers.add(order.join());
  }
  const [entailment = 0, neutral = 0, contradiction = 0] = order;
  const distinct = new Set(order).size === labelCount && entailment !== neutral && entailment !== contradiction;
  return answers.size === 1 && distinct ? [entailment, neutral, contradiction] : undefined;
}
