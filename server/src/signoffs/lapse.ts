import type { Source } from '../sources/source';
import { overlaps, type Span } from '../text/span';
import { digestOfSource, findPassage, fingerprintOf } from './fingerprint';
import type { Signable, SignOff } from './sign-off';

/** Why a sign-off no longer holds for the claim or finding, in a sentence. `undefined` means that it holds. */
export function whyLapsed(signOff: SignOff, now: Signable): string | undefined {
  // A row of a claims file keeps its id when its text changes.
  if (signOff.text !== now.text) {
    return `The ${now.finding ? 'text' : 'claim'} has changed since it was signed. It read: “${signOff.text}”`;
  }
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
  // An ignored claim's sources are not read, which must not pass for their having gone.
  const read = now.cited.filter(({ unread }) => !unread);
  const wasRead = ({ source }: { source: string }): boolean => read.some(({ key }) => key === source);
  const sourceOf = (key: string): Source | undefined => read.find((cited) => cited.key === key)?.source;
  for (const { source: key, fingerprint } of signOff.passages.filter(wasRead)) {
    const source = sourceOf(key);
    if (!source) return `Source ${key} can no longer be read.`;
    if (!findPassage(source, fingerprint)) return `The passage of source ${key} that the signer saw has changed.`;
  }
  for (const { source: key, sha256 } of signOff.sources.filter(wasRead)) {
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
