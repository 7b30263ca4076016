/** A service's or a model's words, made fit to stand in a message: one line, no control codes, and not too long. */
export function oneLine(text: string, maxLength: number): string {
  const line = text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
  return line.length <= maxLength ? line : `${line.slice(0, maxLength - 1).replace(/\p{Cs}$/u, '')}…`;
}
