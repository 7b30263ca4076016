const PLAIN = '0123456789+-−–()';
const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾';
const LOWERED = '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎';

/** Keeps a superscript from joining the number before it: 10³ is not 103, and 2019² is a year with a footnote. */
export function raised(text: string): string {
  return /^\[.*\]$/.test(text.trim()) || !/\d/.test(text) ? text : shifted(text, RAISED);
}

/** "CO2" is how writers type it, so a subscript is kept apart only from a digit. */
export function lowered(text: string, before: string): string {
  return /\d/.test(before.slice(-1)) ? shifted(text, LOWERED) : text;
}

function shifted(text: string, forms: string): string {
  return text.replace(/[\d+−–()-]/g, (character) => forms.charAt(PLAIN.indexOf(character)));
}
