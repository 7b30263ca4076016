import type Anthropic from '@anthropic-ai/sdk';
import { z } from 'zod';
import type { Assertion } from '../../draft/claim';
import { parseUrl } from '../../text/url';
import type { Ask } from './asker';
import { readMessage } from './claude';
import { oneLine } from './one-line';
import { asJsonData, SEARCH_INSTRUCTIONS } from './prompts';
import { RemoteError } from './remote-error';
import type { SearchHit } from './remote-judge';
import type { RemoteSettings } from './settings';

const MAX_TURNS = 4;
const PAGE_TOKENS = 8000;

const searchSchema = z.object({
  type: z.literal('web_search_tool_result'),
  content: z.union([
    z.array(z.object({ url: z.string(), title: z.string().nullish() })),
    z.object({ error_code: z.string() }),
  ]),
});
const fetchedSchema = z.object({ type: z.literal('web_fetch_tool_result'), content: z.object({ url: z.string() }) });
const citingSchema = z.object({
  type: z.literal('text'),
  citations: z.array(z.object({ url: z.string().optional() })),
});
const toolUseSchema = z.object({ type: z.literal('server_tool_use'), name: z.string() });

/** Has Claude search for pages that state the claim. Only the claim is sent, and only search results are believed. */
export async function searchWeb(
  claim: Assertion,
  { model, settings, ask }: { model: string; settings: RemoteSettings; ask: Ask },
  signal?: AbortSignal,
): Promise<SearchHit[]> {
  const messages: Anthropic.MessageParam[] = [
    { role: 'user', content: asJsonData({ claim: claim.standalone ?? claim.text }) },
  ];
  const blocks: unknown[] = [];
  // The service counts uses for each request, so a turn that is resumed gets only what is left.
  const left = (tool: string): number =>
    settings.maxSearches - matching(toolUseSchema, blocks).filter(({ name }) => name === tool).length;

  for (let turn = 0; turn < MAX_TURNS && left('web_search') > 0 && left('web_fetch') > 0; turn += 1) {
    const searches = left('web_search');
    const tools = toolsFor(searches, left('web_fetch'), settings.allowedDomains);
    const body = { model, max_tokens: settings.maxOutputTokens, system: SEARCH_INSTRUCTIONS, messages, tools };
    const expected = { searches, inputTokens: searches * PAGE_TOKENS, outputTokens: 500 };
    const { answer } = await ask({ request: { route: 'messages', body }, expected, read: readMessage }, signal);
    blocks.push(...answer.content);
    if (answer.stop_reason !== 'pause_turn') break;
    // The service checks that its blocks come back untouched.
    messages.push({ role: 'assistant', content: answer.content as unknown as Anthropic.ContentBlockParam[] });
  }
  return hitsIn(blocks).filter(({ url }) => isAllowed(url, settings.allowedDomains));
}

// The 2025 tools, because the later ones filter by running code, which falls outside zero retention.
function toolsFor(searches: number, fetches: number, domains: string[]): Anthropic.ToolUnion[] {
  const within = domains.length > 0 && { allowed_domains: domains };
  return [
    { type: 'web_search_20250305', name: 'web_search', max_uses: searches, ...within },
    { type: 'web_fetch_20250910', name: 'web_fetch', max_uses: fetches, max_content_tokens: PAGE_TOKENS, ...within },
  ];
}

function hitsIn(blocks: unknown[]): SearchHit[] {
  const searches = matching(searchSchema, blocks).map(({ content }) => content);
  const results = searches.flatMap((content) => (Array.isArray(content) ? content : []));
  const [failure] = searches.flatMap((content) => (Array.isArray(content) ? [] : content.error_code));
  if (results.length === 0 && failure !== undefined && failure !== 'max_uses_exceeded') {
    throw new RemoteError('unavailable', `The web search failed (${oneLine(failure, 60)}). Try again later.`);
  }

  const titles = new Map(results.map(({ url, title }) => [url, title ? oneLine(title, 200) : undefined]));
  const cited = matching(citingSchema, blocks).flatMap(({ citations }) => citations.flatMap(({ url }) => url ?? []));
  const fetched = matching(fetchedSchema, blocks).map(({ content }) => content.url);
  return [...new Set([...cited, ...fetched, ...titles.keys()])]
    .filter((url) => titles.has(url))
    .map((url) => ({ url, title: titles.get(url) }));
}

function isAllowed(address: string, domains: string[]): boolean {
  const url = parseUrl(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return false;
  const within = (domain: string): boolean => {
    const { hostname, pathname } = new URL(`https://${domain}`);
    return `.${url.hostname}`.endsWith(`.${hostname}`) && url.pathname.toLowerCase().startsWith(pathname);
  };
  return domains.length === 0 || domains.some(within);
}

function matching<Schema extends z.ZodType>(schema: Schema, blocks: unknown[]): z.output<Schema>[] {
  return blocks.flatMap((block) => {
    const parsed = schema.safeParse(block);
    return parsed.success ? [parsed.data] : [];
  });
}
