import { join } from 'node:path';
import { SENTENCE_ENCODER_FILE } from '../pins';
import { openSession, tokenFeeds } from './session';
import { loadTokenizer } from './tokenizer';

// The start of a very long sentence is enough to rank it.
const MAX_TOKENS = 96;

export type SentenceEncoder = (text: string) => Promise<Float32Array>;

/** The mean of the tokens' vectors, at unit length. One text at a time, since a quantised batch shares its rounding. */
export async function loadSentenceEncoder(folder: string): Promise<SentenceEncoder> {
  const tokenizer = await loadTokenizer(folder);
  const session = await openSession(join(folder, SENTENCE_ENCODER_FILE), 'untuned');
  return async (text) => {
    const all = tokenizer.encode(text);
    const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
    const byToken = await session.run(tokenFeeds(ids));
    const sum = new Float32Array(byToken.length / ids.length);
    for (let i = 0; i < byToken.length; i++) sum[i % sum.length]! += byToken[i]!;
    const length = Math.hypot(...sum) || 1;
    return sum.map((value) => value / length);
  };
}
