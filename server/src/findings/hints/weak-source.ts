import { backingOf } from './backing';
import { figuresIn } from './figures';
import type { ClaimRule } from './hint';
import { rankOf } from './source-rank';

export const weakSource: ClaimRule = {
  code: 'weak-source',
  description: 'A figure rests only on the kind of source that the project ranks lowest.',
  onByDefault: true,

  check(claim, { sourceRanks }) {
    const lowest = sourceRanks.length - 1;
    if (lowest < 1 || claim.verdict.status !== 'supported' || figuresIn(claim.text).length === 0) return undefined;
    const backing = backingOf(claim);
    const withFigures = backing.filter(({ evidence }) => figuresIn(evidence.quote).length > 0);
    const [first] = withFigures;
    if (!first || withFigures.some(({ source }) => rankOf(source, sourceRanks) !== lowest)) return undefined;
    return {
      message: `This figure rests only on a source of the kind that the project ranks lowest (${sourceRanks[lowest]}). Look for it in a better one (${sourceRanks[0]}).`,
      evidence: [first.evidence],
    };
  },
};
