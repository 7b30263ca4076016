import type Anthropic from '@anthropic-ai/sdk';
import type OpenAI from 'openai';

export type ApiRequest =
  | { route: 'decisions'; body: OpenAI.DecisionCreateParams & { temperature?: number } }
  | { route: 'systemone'; body: object }
  | { route: 'chat'; body: OpenAI.ChatCompletionCreateParamsNonStreaming }
  | { route: 'messages'; body: Anthropic.MessageCreateParamsNonStreaming };

type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

/**
 * Loads the vendor's SDK, which a local check never pays for, and gives a function that makes the request through it.
 * The SDK never holds a key: with a placeholder it looks for none in the environment, and `fetch` adds the real one.
 * Waiting and trying again are ours too, since an SDK gives up long before a minute's rate limit has passed.
 */
export async function prepareSdkCall(request: ApiRequest, url: string): Promise<(fetch: Fetch) => Promise<unknown>> {
  const options = { apiKey: 'unused', baseURL: url, maxRetries: 0, timeout: 2 ** 31 - 1, logLevel: 'off' } as const;

  if (request.route === 'messages') {
    const { Anthropic } = await import('@anthropic-ai/sdk');
    // This SDK's own paths begin with /v1, which our base already ends in.
    const baseURL = url.replace(/\/v1$/, '');
    return (fetch) => new Anthropic({ ...options, baseURL, fetch, openTelemetry: false }).messages.create(request.body);
  }

  const { OpenAI } = await import('openai');
  return (fetch) => {
    const client = new OpenAI({ ...options, fetch });
    if (request.route === 'decisions') return client.decisions.create(request.body);
    if (request.route === 'chat') return client.chat.completions.create(request.body);
    return client.post('/systemone', { body: request.body });
  };
}
