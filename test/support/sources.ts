import type { Source } from '../../server/src/sources/source';
import { sha256 } from '../../server/src/text/hash';

export function sourceOf(text: string, fields: Partial<Source> = {}): Source {
  return { key: '1', text, hash: sha256(text), ...fields };
}
