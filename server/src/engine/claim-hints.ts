import type { HintContext } from '../findings/hints/hint';
import { hintForClaim } from '../findings/hints/hints';
import { severityOf } from '../findings/kinds';
import type { Item, Loaded } from './loaded';
import { readEntries } from './other-sources';
import type { Parts } from './parts';

const MAX_RANKED_SOURCES = 50;

/** Works out the hint on a claim that has just been settled. A row of a claims file gets none. */
export async function addHint(parts: Parts, { surroundings }: Loaded, { claim, basis }: Item): Promise<void> {
  const { verdict, sources } = basis;
  if (!claim || !verdict) return;
  const { findings, sourceRanks } = surroundings.project.config;
  const context: HintContext = {
    today: parts.host.clock.now(),
    sourceRanks,
    async sourcesOfKinds(kinds, claimText) {
      const wanted = new Set(kinds.map((kind) => kind.toLowerCase()));
      const entries = surroundings.catalogue.entries.filter(({ kind }) => kind && wanted.has(kind.toLowerCase()));
      const others = await readEntries(surroundings, entries.slice(0, MAX_RANKED_SOURCES));
      // Keywords alone, so that a draft whose verdicts are cached loads no model.
      const { byKeywords } = parts.judges;
      return Promise.all(
        others.map(async (source) => ({ source, passages: await byKeywords.rank(claimText, source) })),
      );
    },
  };
  basis.hint = await hintForClaim(
    { text: claim.text, verdict, sources },
    context,
    (code) => severityOf(code, findings) !== 'off',
  );
  basis.remarkable ||= basis.hint !== undefined;
}
