import { z } from 'zod';
import { describeNetworkError } from '../../web/network-error';
import { redactMessage, redactReply, type ApiKey } from './api-key';
import type { Endpoint } from './endpoint';
import { explainFailure, type HttpReply } from './http-failure';
import { parseJson, RemoteError } from './remote-error';
import type { RemoteHost } from './remote-judge';
import { prepareSdkCall, type ApiRequest } from './sdk';

const MAX_REPLY_BYTES = 32_000_000;
const ANTHROPIC_VERSION = '2023-06-01';
const objectSchema = z.record(z.string(), z.unknown());

export interface SendOptions {
  endpoint: Endpoint;
  key: ApiKey | undefined;
  host: RemoteHost;
  timeoutSeconds: number;
  signal?: AbortSignal;
}

/** Makes one request, once. Nothing that it gives or throws holds the key. */
export async function send(request: ApiRequest, options: SendOptions): Promise<Record<string, unknown>> {
  const call = await prepareSdkCall(request, options.endpoint.url);
  // An SDK wraps whatever its `fetch` throws, so the cause is kept here.
  let failure: unknown;
  const reply = await call((url, init) =>
    post(url instanceof Request ? url.url : url.toString(), init ?? {}, request, options).catch((error: unknown) => {
      failure = error;
      throw error;
    }),
  ).catch((error: unknown) => Promise.reject(failure ?? error));
  return objectSchema.parse(reply);
}

async function post(url: string, init: RequestInit, request: ApiRequest, options: SendOptions): Promise<Response> {
  const { endpoint, key, host } = options;
  const reply = await exchange(url, { method: 'POST', body: init.body, headers: headersFor(request, key) }, options);
  if (reply.status >= 300) throw explainFailure(reply, endpoint, key, host.clock.now());
  if (!objectSchema.safeParse(parseJson(reply.text)).success) {
    const what = /^\s*</.test(reply.text) ? 'a web page' : 'something that is not a whole JSON object';
    const mend = `Check the address ${endpoint.url}, and whether the network wants you to log in.`;
    throw new RemoteError('bad-reply', `The reply from ${endpoint.service.label} was ${what}. ${mend}`);
  }
  return new Response(reply.text, { headers: { 'content-type': 'application/json' } });
}

// Made afresh, because the SDKs add headers from the environment that are meant for their own vendors alone.
function headersFor({ route }: ApiRequest, key: ApiKey | undefined): Record<string, string> {
  const common = { accept: 'application/json', 'content-type': 'application/json', 'user-agent': 'Citeproof' };
  if (route !== 'messages') return { ...common, ...(key && { authorization: `Bearer ${key.value}` }) };
  return { ...common, 'anthropic-version': ANTHROPIC_VERSION, ...(key && { 'x-api-key': key.value }) };
}

async function exchange(url: string, init: RequestInit, options: SendOptions): Promise<HttpReply> {
  const { endpoint, key, host, timeoutSeconds, signal } = options;
  const { label } = endpoint.service;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutSeconds * 1000);
  try {
    // A redirect is not followed: it would take the text, and perhaps the key, where the user never agreed.
    const stop = AbortSignal.any([deadline.signal, ...(signal ? [signal] : [])]);
    const response = await host.fetch(url, { ...init, redirect: 'manual', signal: stop });
    return { status: response.status, headers: response.headers, text: redactReply(await readBody(response), key) };
  } catch (error) {
    if (error instanceof RemoteError) throw error;
    if (deadline.signal.aborted) {
      const message = `No answer came from ${label} within ${timeoutSeconds} s. Check again, or allow more time.`;
      throw new RemoteError('timeout', message);
    }
    const cause = redactMessage(describeNetworkError(error), key);
    throw new RemoteError('unavailable', `No answer came from ${label}: ${cause}. Check the address ${endpoint.url}.`);
  } finally {
    clearTimeout(timer);
  }
}

async function readBody(response: Response): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES)
      throw new RemoteError('bad-reply', "The judge's reply is far too long to be an answer.");
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}
