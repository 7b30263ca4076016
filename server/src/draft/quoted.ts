import type { Span } from '../text/span';
import { spanOfMatch } from './mark';

const QUOTED =
  /“[^“”]{1,4000}”|(?<![\w"])"[^"\s][^"]{0,4000}"|「[^「」]{1,4000}」|(?<!\w)‘(?:[^‘’]|’(?=\w)){1,4000}’(?!\w)/g;
const PARENTHESIS = /\([^()]{0,400}\)|（[^（）]{0,400}）/g;

/** The direct quotes in plain prose, with their quotation marks. */
export function findQuoted(text: string): Span[] {
  return [...text.matchAll(QUOTED)].map((match) => spanOfMatch(match));
}

/** The same text with each quote and parenthesis filled in, so that a search sees only the writer's own sentence. */
export function blankQuoted(text: string): string {
  const fill = (found: string): string => '_'.repeat(found.length);
  return text.replace(QUOTED, fill).replace(PARENTHESIS, fill);
}
