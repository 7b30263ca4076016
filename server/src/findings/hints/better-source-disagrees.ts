import { compareQuantities } from '../../quantities/compare';
import { backingSources, evidenceAt, titleOf } from './backing';
import { figuresIn } from './figures';
import type { ClaimRule } from './hint';
import { rankOf } from './source-rank';

export const betterSourceDisagrees: ClaimRule = {
  code: 'better-source-disagrees',
  description: 'A source of a kind that the project ranks higher gives another figure.',
  onByDefault: true,

  async check(claim, context) {
    const { sourceRanks } = context;
    if (sourceRanks.length < 2 || figuresIn(claim.text).length === 0) return undefined;
    const best = Math.min(...backingSources(claim).map((source) => rankOf(source, sourceRanks)));
    if (best < 1 || best === Infinity) return undefined;

    const rivals = await context.sourcesOfKinds(sourceRanks.slice(0, best), claim.text);
    for (const { source, passages } of rivals.toSorted(
      (a, b) => rankOf(a.source, sourceRanks) - rankOf(b.source, sourceRanks),
    )) {
      const { outcome, figures } = compareQuantities(claim.text, passages, [source]);
      // The best source that speaks of it has the last word.
      if (outcome === 'agree') return undefined;
      const conflict = figures.find(({ state }) => state === 'conflicts');
      if (!conflict) continue;
      return {
        message:
          `The project ranks ${titleOf(source)} (${source.kind}) above the cited source, and it disagrees. ${conflict.reason ?? ''}`.trim(),
        evidence: conflict.evidence.map((passage) => evidenceAt(source, passage)),
      };
    }
    return undefined;
  },
};
