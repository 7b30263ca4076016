import { expect, it } from 'vitest';
import { probeLabels } from '../../../server/src/judges/local/runtime/label-probe';

/** A model that answers the probes rightly, with its outputs in this order. */
const modelWith = (order: string[]) => async (premise: string, hypothesis: string) => {
  const follows = premise.startsWith(hypothesis.slice(0, -1));
  const denied = /Nobody|never/.test(hypothesis) && order.includes('contradiction');
  const answer = follows ? 'entailment' : denied ? 'contradiction' : 'neutral';
  return Float32Array.from(order, (label) => (label === answer ? 5 : 0));
};

it.each([
  ['entailment', 'neutral', 'contradiction'],
  ['contradiction', 'entailment', 'neutral'],
  ['contradiction', 'neutral', 'entailment'],
])('finds the order %s, %s, %s', async (...order) => {
  const label = await probeLabels(modelWith(order));
  expect(label(Float32Array.of(0, 1, 2))).toEqual(Object.fromEntries(order.map((name, i) => [name, i])));
});

it('never reads a contradiction from a model with two labels', async () => {
  const label = await probeLabels(modelWith(['neutral', 'entailment']));
  const { entailment, neutral, contradiction } = label(Float32Array.of(4, -4));
  expect([entailment, neutral]).toEqual([-4, 4]);
  expect(contradiction).toBeLessThan(-20);
});

it.each([
  ['always says the same', [3, 0, 0]],
  ['is no NLI model', [0, 1, 0, 0, 0]],
])('refuses a model that %s', async (_, outputs) => {
  await expect(probeLabels(async () => Float32Array.from(outputs))).rejects.toThrow(/label probe/);
});
