// Control characters drive a terminal, and the bidirectional overrides reorder what it shows.
const ACTIVE = /(?![\t\n\r])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** One line that a terminal or a log shows as it stands. Control characters are spelled out. */
export function harmlessLine(text: string): string {
  return spellOutControls(text)
    .replace(/[\t\n\r \u2028\u2029]+/g, ' ')
    .trim();
}

/** Parses back to the same value, and is as safe to print as `harmlessLine`. */
export function harmlessJson(value: unknown): string {
  return `${spellOutControls(JSON.stringify(value, undefined, 2))}\n`;
}

function spellOutControls(text: string): string {
  return text.replace(ACTIVE, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
