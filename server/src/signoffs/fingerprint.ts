import { z } from 'zod';
import type { Source } from '../sources/source';
import { sha256 } from '../text/hash';
import type { Span } from '../text/span';

export const fingerprintSchema = z.object({ length: z.int().min(0), sum: z.int().min(0), sha256: z.string() });

/** Enough to find a passage again, however it is wrapped, without holding its words. */
export type Fingerprint = z.infer<typeof fingerprintSchema>;

export function fingerprintOf(passage: string): Fingerprint {
  const text = unwrap(passage);
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum += text.charCodeAt(i);
  return { length: text.length, sum, sha256: sha256(text) };
}

/** Where the passage stands. The span is good only for comparing with another from this function. */
export function findPassage(source: Source, passage: Fingerprint): Span | undefined {
  const { text, found } = unwrappedOf(source);
  if (!found.has(passage.sha256)) found.set(passage.sha256, search(text, passage));
  return found.get(passage.sha256);
}

export function digestOfSource(source: Source): string {
  const unwrapped = unwrappedOf(source);
  return (unwrapped.digest ??= sha256(unwrapped.text));
}

// The running sum picks out the few windows that are worth hashing.
function search(text: string, passage: Fingerprint): Span | undefined {
  let sum = 0;
  for (let end = 0; end <= text.length; end++) {
    const start = end - passage.length;
    if (start >= 0) {
      if (sum === passage.sum && sha256(text.slice(start, end)) === passage.sha256) return { start, end };
      sum -= text.charCodeAt(start);
    }
    sum += text.charCodeAt(end);
  }
  return undefined;
}

interface Unwrapped {
  text: string;
  digest?: string;
  found: Map<string, Span | undefined>;
}

const unwrappedSources = new WeakMap<Source, Unwrapped>();

function unwrappedOf(source: Source): Unwrapped {
  let unwrapped = unwrappedSources.get(source);
  if (!unwrapped) unwrappedSources.set(source, (unwrapped = { text: unwrap(source.text), found: new Map() }));
  return unwrapped;
}

// Chinese is wrapped where there was no space.
function unwrap(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/(?<=[\u3000-\u9fff\uff00-\uffef]) | (?=[\u3000-\u9fff\uff00-\uffef])/g, '')
    .trim();
}
