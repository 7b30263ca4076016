import { overlaps, type Span } from '../text/span';
import { digestOfSource, findPassage, fingerprintOf } from './fingerprint';
import type { Signable, SignOff } from './sign-off';

/** Why a sign-off no longer holds for the claim or finding, in a sentence. `undefined` means that it holds. */
export function whyLapsed(signOff: SignOff, now: Signable): string | undefined {
  // A row of a claims file keeps its id when its text changes.
  if (signOff.text !== now.text) return `The claim has changed since it was signed. It read: “${signOff.text}”`;
  if (signOff.id !== now.id || String(signOff.cites) !== String(now.cited.map(({ key }) => key))) {
    return 'The claim cites other sources than when it was signed.';
  }
  if (signOff.standalone && now.standalone && signOff.standalone !== now.standalone) {
    return `The claim now refers to something else. It meant: “${signOff.standalone}”`;
  }
  return changeOfEvidence(signOff, now) ?? (hasNewConflict(signOff, now) ? NEW_CONFLICT : undefined);
}

const NEW_CONFLICT = 'A new conflict with the source has appeared since it was signed.';

function changeOfEvidence(signOff: SignOff, now: Signable): string | undefined {
  const sourceOf = (key: string): Signable['cited'][number]['source'] => now.cited.find((c) => c.key === key)?.source;
  for (const { source: key, fingerprint } of signOff.passages) {
    const source = sourceOf(key);
    if (!source) return `Source ${key} can no longer be read.`;
    if (!findPassage(source, fingerprint)) return `The passage of source ${key} that the signer saw has changed.`;
  }
  for (const { source: key, sha256 } of signOff.sources) {
    const source = sourceOf(key);
    if (!source && sha256 !== null) return `Source ${key} can no longer be read.`;
    if (source && digestOfSource(source) !== sha256) return `Source ${key} has changed since it was signed.`;
  }
  return undefined;
}

function hasNewConflict(signOff: SignOff, now: Signable): boolean {
  if (!now.conflict || signOff.decision === 'reject') return false;
  if (!signOff.conflict) return true;
  return now.cited.some(({ key, source }) => {
    if (!source) return false;
    const seen = signOff.passages
      .filter((passage) => passage.source === key)
      .flatMap(({ fingerprint }): Span | [] => findPassage(source, fingerprint) ?? []);
    return now.evidence.some((evidence) => {
      const span = evidence.source === key ? findPassage(source, fingerprintOf(evidence.quote)) : undefined;
      return span !== undefined && !seen.some((passage) => overlaps(passage, span));
    });
  });
}
