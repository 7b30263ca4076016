import type { Source } from '../../sources/source';

/** The place of a source's kind among the project's, from 0 for the best. -1 means that it is not ranked. */
export function rankOf({ kind }: Source, ranks: readonly string[]): number {
  const plain = (name: string): string =>
    name
      .toLowerCase()
      .replace(/[\s_-]+/g, ' ')
      .trim();
  return kind === undefined ? -1 : ranks.map(plain).indexOf(plain(kind));
}
