/** A set from words separated by white space, which is how a long list reads best. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
