import { contentWords } from '../text/words';

const DOUBT =
  /\b(?:may|might|could|possibly|probably|perhaps|potentially|reportedly|allegedly|(?:appears?|appeared|seems?|seemed) to|(?:is|are|was|were) (?:likely|thought|believed|suspected) to)\b(?! (?:not|only|\d))|可能|或许|也许/g;
const CLAIM_HAS_DOUBT =
  /\b(?:may|might|could|can|able|possibl|probabl|perhaps|potential|reportedly|alleged|appear|seem|likely|thought|believ|suspect|suggest|propos|hypothes|expect|estimat|risk|promis)|可能|或许|也许|有望/i;
// The doubt is about the verb that follows it, so it must come this near to one of the claim's words.
const REACH = 2;

/**
 * The source's word of doubt, where every passage that makes the claim's point makes it with one and the claim has
 * none: "may reduce" cited for "reduces".
 */
export function doubtDropped(claim: string, passages: readonly string[]): string | undefined {
  if (CLAIM_HAS_DOUBT.test(claim.replace(/\bMay\b/g, ''))) return undefined;
  const claimed = new Set(contentWords(claim));
  const shared = (text: string): string[] =>
    Array.from(new Set(contentWords(text))).filter((word) => claimed.has(word));
  const most = Math.max(...passages.map((passage) => shared(passage).length));
  const fullest = passages.filter((passage) => shared(passage).length === most);
  const doubts = fullest.map((passage) =>
    Array.from(passage.matchAll(DOUBT)).find(({ index, 0: doubt }) => {
      const [clause = ''] = passage.slice(index + doubt.length).split(/[,;，；]| (?:and|but) /);
      const onlyInDoubt = shared(clause).filter((word) => !shared(passage.replace(clause, ' ')).includes(word));
      const near = contentWords(clause).slice(0, REACH);
      return onlyInDoubt.some((word) => near.includes(word)) || onlyInDoubt.length >= claimed.size / 3;
    }),
  );
  return doubts.every(Boolean) ? doubts[0]?.[0] : undefined;
}
