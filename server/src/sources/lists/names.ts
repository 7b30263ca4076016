import type { EntryFields } from '../entry';

export interface Name {
  given?: string;
  /** With its particles, or the whole name of a body. */
  family: string;
}

export function namesOf(names: Name[]): Pick<EntryFields, 'authors' | 'familyNames'> {
  const known = names.filter(({ family }) => family);
  if (known.length === 0) return {};
  return {
    authors: known.map(({ given, family }) => (given ? `${given} ${family}` : family)),
    familyNames: known.map(({ family }) => family),
  };
}

/** Reads "Family, Given". Without a comma a person cannot be told from a body, so the name is kept whole. */
export function parseName(written: string): Name {
  const [family = '', given] = written.split(',').map((part) => part.trim());
  return { family, given };
}
