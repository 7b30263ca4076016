import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { PROTOCOLS, type Ruling } from './judge-protocols';

export type { Ruling } from './judge-protocols';

export type Fault =
  | 'hang'
  | 'hang-in-body'
  | 'reset'
  | 'server-error'
  | 'html'
  | 'firewall'
  | 'redirect'
  | 'malformed'
  | 'partial'
  | 'refusal'
  | 'out-of-range'
  | 'no-credit'
  | { status: number; body?: unknown; headers?: Record<string, string> };

export interface Received {
  /** `decisions`, `systemone`, `chat/completions` or `messages`. */
  route: string;
  headers: http.IncomingHttpHeaders;
  body: any;
  /** The body as it came, for asserting what was never sent. */
  text: string;
  claim: string;
  /** The sources' sentences, as the model would see them. */
  sentences: string[];
  /** How many replies of the model the conversation already holds. */
  turn: number;
}

export interface JudgeServiceOptions {
  /** Any other key gets a 401 that echoes it. */
  key?: string;
  /** By default a claim is supported if a sentence holds it word for word, and otherwise unsupported. */
  rule?: (request: Received) => Ruling;
  /** `count` is 1 for the first request. */
  fault?: (request: Received, count: number) => Fault | undefined;
  delayMs?: number;
  /** Past this many in a minute, by `now`, it answers 429 with no Retry-After, as Valen does. */
  perMinute?: number;
  now?: () => Date;
}

export interface JudgeService {
  /** Ends in `/v1`. */
  url: string;
  requests: Received[];
  /** Requests that broke a documented rule, and got a 400. */
  rejected: string[];
  mostAtOnce: number;
  close(): Promise<void>;
}

/** Stands in, on loopback, for every remote judge's service: it holds requests to the documented shapes and limits. */
export async function startJudgeService(options: JudgeServiceOptions = {}): Promise<JudgeService> {
  let atOnce = 0;
  const served: number[] = [];

  async function handle(incoming: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const json = (status: number, body: unknown, headers = {}) => {
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    };
    const page = (status: number, type: string, text: string) => {
      response.writeHead(status, { 'content-type': type }).end(text);
    };

    const text = Buffer.concat(await incoming.toArray()).toString();
    const route = incoming.url!.replace('/v1/', '');
    const protocol = PROTOCOLS[route];
    if (!protocol || incoming.method !== 'POST') return json(404, { detail: 'Not Found' });
    const { headers } = incoming;
    if (/^(OpenAI|Anthropic|node|undici|$)/.test(headers['user-agent'] ?? '')) {
      return page(403, 'text/plain', 'error code: 1010');
    }
    const body = JSON.parse(text);
    const broken = protocol.check(body, headers);
    if (broken) {
      service.rejected.push(broken);
      return json(400, protocol.error(broken));
    }

    const request = { route, headers, body, text, ...protocol.read(body) };
    const count = service.requests.push(request);
    const key = route === 'messages' ? headers['x-api-key'] : headers.authorization?.replace('Bearer ', '');
    if (options.key && key !== options.key) return json(401, protocol.error(`Incorrect API key: ${String(key)}`));
    const now = (options.now?.() ?? new Date()).getTime();
    if (served.filter((at) => at > now - 60_000).length >= (options.perMinute ?? Infinity)) {
      return json(429, protocol.error('Too many requests'));
    }
    served.push(now);

    service.mostAtOnce = Math.max(service.mostAtOnce, ++atOnce);
    await new Promise((resolve) => setTimeout(resolve, options.delayMs ?? 0));
    atOnce -= 1;

    const reply = protocol.reply(request, (options.rule ?? wordForWord)(request));
    const fault = options.fault?.(request, count);
    switch (fault) {
      case undefined:
        return json(200, reply);
      case 'hang':
        return;
      case 'hang-in-body':
        return void response.writeHead(200, { 'content-type': 'application/json' }).write('{');
      case 'reset':
        return void response.destroy();
      case 'server-error':
        return json(500, protocol.error(`Upstream failed for ${String(key)}`));
      case 'html':
        return page(200, 'text/html', '<!doctype html><title>Guest Wi-Fi</title><p>Log in');
      case 'firewall':
        return page(403, 'text/plain', 'error code: 1010');
      case 'redirect':
        return json(307, {}, { location: `${service.url}/${route}` });
      case 'malformed':
        return page(200, 'application/json', JSON.stringify(reply).slice(0, -20));
      case 'no-credit':
        return json(429, { error: { code: 'insufficient_quota', message: 'You exceeded your current quota.' } });
      case 'partial':
      case 'refusal':
      case 'out-of-range':
        protocol.spoil[fault](reply);
        return json(200, reply);
      default:
        return json(fault.status, fault.body ?? protocol.error('Failed'), fault.headers);
    }
  }

  const server = http.createServer((incoming, response) => {
    handle(incoming, response).catch((error) => response.writeHead(500).end(String(error)));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const service: JudgeService = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: [],
    rejected: [],
    mostAtOnce: 0,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
  return service;
}

function wordForWord({ claim, sentences }: Received): Ruling {
  const sentence = sentences.find((candidate) => candidate.includes(claim.replace(/[.。]$/, '')));
  return sentence ? { verdict: 'supported', quotes: [sentence] } : { verdict: 'unsupported' };
}
