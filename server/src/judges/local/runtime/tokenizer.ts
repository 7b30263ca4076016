import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Tokenizer as HubTokenizer } from '@huggingface/tokenizers';
import { z } from 'zod';

const anyObject = z.record(z.string(), z.unknown());
const addedTokens = z.array(z.object({ content: z.string() })).catch([]);

export interface Tokenizer {
  encode(text: string): number[];
  encodePair(first: string, second: string): { ids: number[]; segments: number[] };
}

export async function loadTokenizer(folder: string): Promise<Tokenizer> {
  const definition = await readModelJson(folder, 'tokenizer.json');
  const tokenizer = new HubTokenizer(
    definition,
    await readModelJson(folder, 'tokenizer_config.json').catch(() => ({})),
  );
  const controlTokens = addedTokens.parse(definition.added_tokens).map(({ content }) => content);
  // A "[SEP]" in a writer's text must stay text.
  const plain = (text: string): string =>
    controlTokens
      .reduce((result, token) => result.replaceAll(token, () => `${token.charAt(0)} ${token.slice(1)}`), text)
      .replace(/\s+/g, ' ')
      .trim();
  return {
    encode: (text) => tokenizer.encode(plain(text)).ids,
    encodePair(first, second) {
      const encoded = tokenizer.encode(plain(first), { text_pair: plain(second), return_token_type_ids: true });
      return { ids: encoded.ids, segments: encoded.token_type_ids ?? encoded.ids.map(() => 0) };
    },
  };
}

export async function readModelJson(folder: string, name: string): Promise<Record<string, unknown>> {
  try {
    return anyObject.parse(JSON.parse(await readFile(join(folder, name), 'utf8')));
  } catch (cause) {
    throw new Error(`its ${name} is missing or damaged`, { cause });
  }
}
