import { contentWords } from '../text/words';

const DOUBT =
  /\b(?:may|might|could|possibly|probably|perhaps|potentially|reportedly|allegedly|(?:appears?|appeared|seems?|seemed) to|(?:is|are|was|were) (?:likely|thought|believed|suspected) to)\b(?! (?:not|only|\d))|可能|或许|也许/g;
const CLAIM_HAS_DOUBT =
  /\b(?:may|might|could|can|able|likely|thought|feared|at risk)\b|\b(?:possibl|probabl|perhaps|potential|reportedly|alleged|appear|seem|believ|suspect|suggest|propos|hypothes|expect|estimat|promis)|可能|或许|也许|有望/i;
// The doubt is about the verb that follows it, so it must come this near to one of the claim's words.
const REACH = 2;

const CONDITION =
  /(?:^|, )(?:If|Unless|Provided that) [^,]{3,120}(?=,)|(?<=\b(?:will|would) [^,;]{1,120}) (?:only )?(?:if|unless) [^,;.]{3,120}/;
const CLAIM_HAS_CONDITION = /\b(?:if|unless|when|once|provided|without|would|could|may|might|should)\b/i;

const ASSOCIATION = /\b(?:associated|correlate[sd]?) with\b|\b(?:association|correlation) between\b/i;
const CAUSE = /\b(?:caus(?:es|ed)|prevent(?:s|ed)|cure[sd]|protect(?:s|ed)|(?:leads|led) to|result(?:s|ed) in)\b/i;
const ANY_EFFECT = /\b(?:caus|prevent|cure|protect|lead|led|result|effect|induc|due to)/i;

/** A way in which a claim goes further than its source, which a model lets pass. */
export interface Overstatement {
  reason: string;
  /** The source's own word of doubt, for the hedge. */
  sourceHedge?: string;
}

/** It must show in each of the passages that hold the most of the claim. */
export function overstatement(claim: string, passages: readonly string[]): Overstatement | undefined {
  const claimed = new Set(contentWords(claim));
  const shared = (text: string): string[] =>
    Array.from(new Set(contentWords(text))).filter((word) => claimed.has(word));
  const most = Math.max(...passages.map((passage) => shared(passage).length));
  const found = passages
    .filter((passage) => shared(passage).length === most)
    .map(
      (passage) =>
        doubtDropped(claim, passage, shared) ?? conditionDropped(claim, passage, shared) ?? causeAdded(claim, passage),
    );
  return found.every(Boolean) ? found[0] : undefined;
}

type SharedWords = (text: string) => string[];

/** "May reduce" cited for "reduces". */
function doubtDropped(claim: string, passage: string, shared: SharedWords): Overstatement | undefined {
  if (CLAIM_HAS_DOUBT.test(claim.replace(/\bMay\b/g, ''))) return undefined;
  const [sourceHedge] =
    Array.from(passage.matchAll(DOUBT)).find(({ index, 0: doubt }) => {
      const [clause = ''] = passage.slice(index + doubt.length).split(/[,;，；]| (?:and|but) /);
      const onlyInDoubt = shared(clause).filter((word) => !shared(passage.replace(clause, ' ')).includes(word));
      const near = contentWords(clause).slice(0, REACH);
      return onlyInDoubt.some((word) => near.includes(word)) || onlyInDoubt.length >= shared(claim).length / 3;
    }) ?? [];
  if (sourceHedge === undefined) return undefined;
  return { reason: `The draft is more certain than its source, which says "${sourceHedge}".`, sourceHedge };
}

/** "If the bill passes, taxes will rise" cited for "taxes will rise". */
function conditionDropped(claim: string, passage: string, shared: SharedWords): Overstatement | undefined {
  const condition = CONDITION.exec(passage)?.[0].replace(/^,? /, '');
  if (!condition || CLAIM_HAS_CONDITION.test(claim)) return undefined;
  const kept = shared(condition).length >= contentWords(condition).length / 2;
  return kept ? undefined : { reason: `The source makes this depend on a condition: "${condition}".` };
}

/** "Is associated with" cited for "causes". */
function causeAdded(claim: string, passage: string): Overstatement | undefined {
  const [cause, link] = [CAUSE.exec(claim)?.[0], ASSOCIATION.exec(passage)?.[0]];
  if (!cause || !link || ANY_EFFECT.test(passage) || CLAIM_HAS_DOUBT.test(claim)) return undefined;
  return { reason: `The draft says "${cause}", and the source only "${link}".` };
}
