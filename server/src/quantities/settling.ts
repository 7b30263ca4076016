import type { Case, Check } from './checks/check';
import { isHearsay, saysTheSame, stemsOf } from './pairing';
import type { Subject, Timing } from './reading/fact';

export interface CheckedFact {
  fact: Timing & { subject: Subject; isQualifier?: boolean };
  check: Check;
}

const PRESENT =
  /\b(?:is|are|has|have|now|currently|today|stands|employs)\b(?! (?:been|\w+ed|risen|fallen|grown))|目前|现在|如今/i;
const UNPARSED = /["“”「]|\b(?:only|all|both|every|still|already|again|now|because|due to|thanks to)\b/gi;

/** Whether the statements that agree with the figures also say all else that the claim does, and nothing against it. */
export function isSettled(checked: CheckedFact[], { text, claim }: Case): boolean {
  const proofs = checked.flatMap(({ check }) => check.proof ?? []);
  if (proofs.length < checked.length || claim.words.length === 0) return false;
  const held = stemsOf(
    ...proofs.flatMap(({ subject }) => [subject.words, subject.context, subject.tail, subject.speaker]),
  );
  const evidence = proofs.flatMap((proof) => proof.evidence.map((passage) => passage.text.toLowerCase())).join(' ');
  return (
    claim.words.every(({ stem }) => held.has(stem) || stem.startsWith('#')) &&
    // These are no part of any subject, but each adds to what is claimed.
    (text.match(UNPARSED) ?? []).every((word) => evidence.includes(word.toLowerCase())) &&
    checked.every(({ fact, check: { proof } }) => {
      // A qualifier is among the words of the figure that it qualifies, and is matched there.
      if (
        fact.isQualifier &&
        claim.amounts.some(({ subject }) =>
          subject.words.some(({ start, stem }) => stem.startsWith('#') && start === fact.subject.position),
        )
      )
        return true;
      if (!proof || !saysTheSame(fact.subject, proof)) return false;
      const isReported = isHearsay(proof.subject) && fact.subject.speaker.length === 0;
      const isStale = !fact.time && proof.time !== undefined && PRESENT.test(text) && !PRESENT.test(evidence);
      const isQuestioned = proof.subject.tail.some(({ stem }) => stem === 'not');
      return proof.doubt === claim.doubt && !isReported && !isStale && !isQuestioned;
    })
  );
}
