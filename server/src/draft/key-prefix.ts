import type { Span } from '../text/span';
import type { KeyUse } from './draft';

const OPENINGS: [KeyUse['form'], RegExp, RegExp][] = [
  ['braced', /(?<![\p{L}\d.])@\{([^\s{}]*)$/u, /^[^\s{}\]]*/],
  ['pandoc', /(?<![\p{L}\d.\\/])@([\p{L}\d_][\p{L}\d_:.#$%&+?~/-]*)?$/u, /^(?:[\p{L}\d_]|[:./-](?=[\p{L}\d_]))*/u],
  ['footnote', /\[\^([^\s[\]]*)$/, /^[^\s[\]]*(?=\])/],
  ['bracketed', /(?<![![])[[【](?:\d+(?:[-–]\d+)?[,，] ?)*([\p{L}\d_-]*)$/u, /^[\w-]*/],
];

/** The key that is being written at the cursor, perhaps still empty, and the kind of marker that it stands in. */
export function keyBeingTyped(text: string, offset: number): { span: Span; form: KeyUse['form'] } | undefined {
  const before = text.slice(Math.max(0, offset - 200), offset);
  for (const [form, opening, rest] of OPENINGS) {
    const match = opening.exec(before);
    if (!match) continue;
    const typedAfter = rest.exec(text.slice(offset, offset + 200))?.[0] ?? '';
    return { span: { start: offset - (match[1]?.length ?? 0), end: offset + typedAfter.length }, form };
  }
  return undefined;
}
