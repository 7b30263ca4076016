import { z } from 'zod';
import { keyWanted, redactMessage, type ApiKey } from './api-key';
import { UNNAMED_MODEL, type Endpoint } from './endpoint';
import { oneLine } from './one-line';
import { parseJson, RemoteError } from './remote-error';

/** The key has been taken out of its text. */
export interface HttpReply {
  status: number;
  headers: Headers;
  text: string;
}

/** The service asks us to come back later. */
export class Busy extends RemoteError {
  constructor(
    message: string,
    /** `undefined` if it did not say when. */
    readonly waitMs: number | undefined,
  ) {
    super('unavailable', message);
  }
}

/** The service does not accept the request as it is. */
export class Rejected extends RemoteError {
  constructor(
    message: string,
    readonly reply: string,
  ) {
    super('unavailable', message);
  }
}

const ANTHROPIC_OVERLOADED = 529;
const NO_CREDIT = /insufficient_quota|billing_error|credit balance/;
const TOO_LONG = /context|too long|too large|at most \d+ char|exceeds? .{0,40}(char|token|length)/i;

const detailSchema = z.union([
  z.string(),
  z.object({ message: z.string() }).transform(({ message }) => message),
  z
    .array(z.object({ msg: z.string(), loc: z.array(z.unknown()).default([]) }))
    .transform((faults) => faults.map(({ loc, msg }) => `${loc.join('.')} ${msg}`).join('; ')),
]);
const errorSchema = z.object({
  error: detailSchema.optional().catch(undefined),
  detail: detailSchema.optional().catch(undefined),
  message: detailSchema.optional().catch(undefined),
});

export function explainFailure(
  { status, headers, text }: HttpReply,
  endpoint: Endpoint,
  key: ApiKey | undefined,
  now: Date,
): RemoteError {
  const { label } = endpoint.service;
  const body = errorSchema.safeParse(parseJson(text)).data;

  if (status === 402 || (status < 500 && NO_CREDIT.test(text))) {
    return new RemoteError(
      'bad-key',
      `The account with ${label} has no credit left. Add some, or use another key.`,
      true,
    );
  }
  // These never repeat the service's words, which often show a part of the key. A 403 that is not JSON is a firewall's.
  if (status === 401 && !key) return keyWanted(endpoint.service);
  if (key && (status === 401 || (status === 403 && body))) {
    const mend = `Check that it is current, and may use ${endpoint.model}.`;
    return new RemoteError('bad-key', `The judge cannot run: ${label} rejected ${key.label}. ${mend}`, true);
  }
  if (status === 429 || status === ANTHROPIC_OVERLOADED) {
    return new Busy(`Too many requests for ${label} (HTTP ${status}).`, askedWaitMs(headers, now));
  }

  const words = body?.error ?? body?.detail ?? body?.message ?? (/<\w/.test(text) ? '' : text);
  const detail = oneLine(redactMessage(words, key), 240);
  const said = `The request to ${label} failed with HTTP ${status}${detail ? ` (${detail})` : ''}.`;
  const rejected = status === 400 || status === 422;
  if (status === 413 || (rejected && TOO_LONG.test(detail))) {
    return new RemoteError('too-long', `${said} Shorten the claim, or use a model that reads more.`);
  }
  const message = `${said} ${mendFor(status, endpoint)}`;
  if (rejected) return new Rejected(message, text);
  return new RemoteError(status === 408 || status === 504 ? 'timeout' : 'unavailable', message);
}

function mendFor(status: number, { judge, model, url, service }: Endpoint): string {
  if (status < 400) return "A redirect is never followed: give the judge's new address.";
  if (status === 403) return 'A firewall or a proxy may be blocking it.';
  if (status >= 500 && status !== 501) return 'Check again later.';
  if (model === UNNAMED_MODEL) return `Name the judge's model, and check the address ${url}.`;
  const check = `Check the address ${url} and the model ${model}.`;
  const mayLackDecisions = (judge === 'valen' || judge === 'openai') && URL.canParse(service.keyNames[0] ?? '');
  return mayLackDecisions
    ? `${check} For vLLM use the judge "openai"; for Ollama, llama.cpp or SGLang, "systemone".`
    : check;
}

function askedWaitMs(headers: Headers, now: Date): number | undefined {
  const milliseconds = Number.parseFloat(headers.get('retry-after-ms') ?? '');
  const after = headers.get('retry-after') ?? '';
  const secondsOrDate = /^\d+(\.\d+)?$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now.getTime();
  const asked = [milliseconds, secondsOrDate].find(Number.isFinite);
  return asked === undefined ? undefined : Math.max(0, asked);
}
