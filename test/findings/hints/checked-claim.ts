import type { CheckedClaim } from '../../../server/src/findings/hints/hint';
import type { Source } from '../../../server/src/sources/source';
import { sha256 } from '../../../server/src/text/hash';

export function source(text: string, fields: Partial<Source> = {}): Source {
  return { key: '1', text, hash: sha256(text), ...fields };
}

/** A supported claim. «These marks» pick the evidence out of the source, which is otherwise all of it. */
export function green(text: string, marked: string, fields: Partial<Source> = {}): CheckedClaim {
  const cited = source(marked.replace(/[«»]/g, ''), fields);
  const [start, end] = marked.includes('«') ? [marked.indexOf('«'), marked.indexOf('»') - 1] : [0, marked.length];
  const evidence = [{ source: cited.key, start, end, quote: cited.text.slice(start, end) }];
  return { text, sources: [cited], verdict: { status: 'supported', supported: 0.9, evidence } };
}
