import fc from 'fast-check';
import { expect, it } from 'vitest';
import { generatedCases } from '../support/generated-reports';
import { compare, rulingOf } from '../support/quantities';

const RUNS = { seed: 1, numRuns: 250 };

it('never calls a true statement a conflict', async () => {
  await fc.assert(
    fc.asyncProperty(
      generatedCases,
      async ({ report, truth }) => rulingOf(await compare(truth, report)) !== 'conflict',
    ),
    RUNS,
  );
});

it('never leaves a changed figure free to turn green, whatever a judge says', async () => {
  await fc.assert(
    fc.asyncProperty(generatedCases, async ({ report, falsehood }) =>
      ['conflict', 'blocked'].includes(rulingOf(await compare(falsehood, report))),
    ),
    RUNS,
  );
});

it('settles nine statements in ten with no judge', async () => {
  const decided = await Promise.all(
    fc
      .sample(generatedCases, RUNS)
      .flatMap(({ report, truth, falsehood }) => [
        compare(truth, report).then((comparison) => rulingOf(comparison) === 'settled'),
        compare(falsehood, report).then((comparison) => rulingOf(comparison) === 'conflict'),
      ]),
  );
  expect(decided.filter(Boolean).length / decided.length).toBeGreaterThanOrEqual(0.9);
});
