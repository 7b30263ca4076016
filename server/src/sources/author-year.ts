import type { Entry } from './entry';

/** The one entry, among those of its year, that `(Ode and Lund 2019)` names. `undefined` if there is none, or several. */
export function matchAuthorYear(cited: { authors: string[]; year: string }, ofThatYear: Entry[]): Entry | undefined {
  const names = cited.authors.map(comparable);
  const candidates = ofThatYear.filter((entry) => {
    const known = entry.familyNames ?? (entry.publisher ? [entry.publisher] : []);
    return names.length > 0 && names.every((name, i) => known[i] !== undefined && isSameName(name, known[i]));
  });
  if (candidates.length < 2) return candidates[0];
  const hasLetter = /[a-z]$/.test(cited.year);
  const lettered = candidates.filter(({ key, date }) => hasLetter && (key.endsWith(cited.year) || date === cited.year));
  return lettered.length === 1 ? lettered[0] : undefined;
}

export function yearOf(entry: Entry): string {
  return /\d{4}/.exec(entry.date ?? '')?.[0] ?? '';
}

/** "Berg" names "van den Berg", and "WHO" the "World Health Organization". */
function isSameName(cited: string, known: string): boolean {
  const name = comparable(known);
  if (name === cited || name.endsWith(` ${cited}`)) return true;
  const initials = known.match(/(?<!\p{L})\p{Lu}/gu) ?? [];
  return initials.length >= 3 && comparable(initials.join('')) === cited;
}

function comparable(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase();
}
