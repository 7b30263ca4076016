import type { JudgedSource } from '../judges/judge';
import { compareQuantities } from '../quantities/compare';
import type { Comparison } from '../quantities/comparison';
import type { Source } from '../sources/source';
import { shiftSpan, type Replacement } from '../text/span';

/** A conflict with any one source stands, even where another source agrees. */
export function compareWithSources(statement: string, sources: JudgedSource[], originals: Source[]): Comparison {
  const together = compareQuantities(
    statement,
    sources.flatMap(({ passages }) => passages),
    originals,
  );
  if (sources.length === 1 || together.outcome === 'conflict') return together;
  const apart = sources.map(({ passages }, i) => compareQuantities(statement, passages, originals.slice(i, i + 1)));
  return apart.find(({ outcome }) => outcome === 'conflict') ?? together;
}

/** Moves replacements from the claim's standalone form to its own text, dropping any in the words that were filled in. */
export function onOwnText(replacements: Replacement[], statement: string, text: string): Replacement[] {
  return replacements.flatMap(({ span, text: inserted }) => {
    if (text.startsWith(statement.slice(0, span.end))) return [{ span, text: inserted }];
    if (!text.endsWith(statement.slice(span.start))) return [];
    return [{ span: shiftSpan(span, text.length - statement.length), text: inserted }];
  });
}
