/** One pattern, blind to letter case, from alternatives that read best a line each. */
export function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|'), 'i');
}
