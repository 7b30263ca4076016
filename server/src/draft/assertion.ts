import { wordsOf } from './block';
import type { Assertion, CitationTarget } from './claim';
import { citingAnchors, type Excerpt, textOf } from './excerpt';
import { capitalise, decapitalise } from './letter-case';
import { leansOnContext, resolveReference } from './standalone';

/** Prose that a later claim may lean on. */
export interface Antecedent {
  text: string;
  /** With its own opening pronoun filled in, so that a run of "It … It …" keeps its subject. */
  resolved: string;
  targets: CitationTarget[];
}

export type SituatedAssertion = Assertion & { contextTargets?: CitationTarget[] };

/** `previous` is the sentence before, and `introduction` the line that ends in a colon above a list. */
export function assertionOf(excerpt: Excerpt, previous?: Antecedent, introduction?: Antecedent): SituatedAssertion {
  const text = textOf(excerpt);
  if (excerpt.partOf && excerpt.partOf.index > 0) return assertionOfClause(excerpt, excerpt.partOf, previous);
  if (excerpt.prose.blocks[0]?.row) return { text, ...withStandalone(text, describeCells(excerpt)) };
  if (introduction && excerpt.range.start === 0) {
    const continues = /^\p{Ll}/u.test(text) ? `${introduction.resolved.replace(/[:：]$/, '')} ${text}` : undefined;
    return { text, ...withStandalone(text, continues), ...withContext(introduction) };
  }
  if (!previous || !leansOnContext(excerpt.partOf ? capitalise(text) : text)) return { text };
  return { text, ...withStandalone(text, resolveReference(text, previous.resolved)), ...withContext(previous) };
}

export function antecedentOf(sentence: Excerpt, previous: Antecedent | undefined): Antecedent {
  const text = textOf(sentence);
  const resolved = previous && resolveReference(text, previous.resolved);
  const targets = citingAnchors(sentence).flatMap(({ citations }) => citations.flatMap((citation) => citation.targets));
  return {
    text,
    resolved: resolved ?? text,
    targets: resolved && previous ? unique([...targets, ...previous.targets]) : targets,
  };
}

function assertionOfClause(
  excerpt: Excerpt,
  partOf: NonNullable<Excerpt['partOf']>,
  previous?: Antecedent,
): SituatedAssertion {
  const { sentence, clauses, index } = partOf;
  const text = textOf(excerpt);
  const { subject, frame = '' } = clauses[index] ?? {};
  const before = textOf(sentence).slice(0, clauses[index - 1]?.end);
  const whole = antecedentOf(sentence, previous);
  const completed = subject ? `${subject} ${text}` : text;
  const antecedent = subject ? previous?.resolved : whole.resolved.slice(clauses[0]?.start);
  const resolved = (antecedent && resolveReference(completed, antecedent)) ?? completed;
  const standalone = frame ? frame + decapitalise(resolved) : resolved === text ? undefined : capitalise(resolved);
  return { text, ...withStandalone(text, standalone), ...withContext({ ...whole, text: before }) };
}

/** A cell means little without its column's header and the name of its row. */
function describeCells(excerpt: Excerpt): string | undefined {
  const { blocks } = excerpt.prose;
  const row = blocks[0]?.row;
  if (!row || row.headers.length === 0) return undefined;
  const text = textOf(excerpt);
  if (blocks.length === 1 && /^\p{Lu}.* .* .*[.!?]$|。$/u.test(text)) return undefined;
  const parts = row.cells.flatMap((cell, column) => {
    const words = blocks.length === 1 && cell === blocks[0] ? text : wordsOf(cell);
    if (words === '' || (column > 0 && !blocks.includes(cell))) return [];
    const header = row.headers[column];
    return [header && (column > 0 || blocks[0] === cell) ? `${header}: ${words}` : words];
  });
  return blocks.length === 1 && row.cells[0] === blocks[0] ? undefined : parts.join(', ');
}

function withStandalone(text: string, standalone: string | undefined): Pick<Assertion, 'standalone'> {
  return standalone === undefined || standalone === text ? {} : { standalone };
}

function withContext({ text, targets }: Antecedent): Pick<SituatedAssertion, 'context' | 'contextTargets'> {
  return { context: text, contextTargets: targets };
}

function unique(targets: CitationTarget[]): CitationTarget[] {
  return [...new Map(targets.map((target) => [JSON.stringify(target), target])).values()];
}
