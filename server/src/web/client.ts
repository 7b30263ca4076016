import type { Clock } from '../ports';
import { parseUrl } from '../text/url';
import { createCookieJar } from './cookies';
import { isAllowedHost, isPrivateHost, isPublicAddress } from './hosts';
import type { Network } from './network';
import { describeNetworkError } from './network-error';
import type { Pacer } from './pacer';

/** GET under the guards. It rejects only when the run's signal is aborted. */
export type Get = (url: string, request?: GetRequest) => Promise<Reply | NoReply>;

export interface GetRequest {
  accept?: string;
  /** The address is a look-up service's, which the user chose. The hosts that it redirects to are still guarded. */
  service?: { gapMs: number };
}

export interface Reply {
  ok: true;
  /** After redirects. */
  url: URL;
  status: number;
  headers: Headers;
  bytes: Uint8Array;
}

export interface NoReply {
  ok: false;
  /** `postponed` means that nothing was asked, so nothing was learnt. */
  kind: 'refused' | 'unreachable' | 'over-limit' | 'postponed';
  /** A clause that gives the cause, then the mend. It names hosts, and never a whole address, which may hold a key. */
  reason: string;
}

export interface Limits {
  /** After decompression. */
  bytes: number;
  /** For the server to start its answer, and for the whole of it. */
  answerMs: number;
  totalMs: number;
  redirects: number;
  /** In one run. */
  requestsPerHost: number;
  gapMs: number;
}

export const DEFAULT_LIMITS: Limits = {
  bytes: 50 * 1024 * 1024,
  answerMs: 20_000,
  totalMs: 60_000,
  redirects: 10,
  requestsPerHost: 200,
  gapMs: 250,
};

interface ClientOptions {
  network: Network;
  clock: Clock;
  pacer: Pacer;
  limits: Limits;
  allowedHosts: readonly string[];
  signal?: AbortSignal;
}

const HEADERS = {
  'user-agent': 'Mozilla/5.0 (compatible; Citeproof; citation checker)',
  accept: 'text/html,application/xhtml+xml,application/pdf,text/plain;q=0.9,*/*;q=0.8',
};
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const LONGEST_WAIT_SECONDS = 10;
const ATTACH = 'Attach a saved copy';

/** A client for one run. */
export function createClient({ network, clock, pacer, limits, allowedHosts, signal }: ClientOptions): Get {
  const requestsByHost = new Map<string, number>();

  async function exchange(url: URL, headers: Record<string, string>, trusted: boolean): Promise<Reply | NoReply> {
    const connection = new AbortController();
    const giveUpAfter = (ms: number): NodeJS.Timeout => setTimeout(() => connection.abort(new Timeout(ms)), ms);
    const answerTimer = giveUpAfter(limits.answerMs);
    const totalTimer = giveUpAfter(limits.totalMs);
    const limited = signal ? AbortSignal.any([signal, connection.signal]) : connection.signal;
    try {
      const addresses = await unlessAborted(network.resolve(url), limited);
      if (!trusted && !addresses.every(isPublicAddress)) return refusePrivate(url);
      const response = await network.get(url, { addresses, headers, signal: limited });
      clearTimeout(answerTimer);
      const bytes = REDIRECTS.has(response.status) ? new Uint8Array() : await readBody(response, limits.bytes);
      if (!bytes)
        return noReply('over-limit', `it is larger than ${limits.bytes / 2 ** 20} MB. Attach the part that you cite`);
      return { ok: true, url, status: response.status, headers: response.headers, bytes };
    } catch (error) {
      signal?.throwIfAborted();
      const cause = describeNetworkError(connection.signal.aborted ? connection.signal.reason : error);
      return noReply('unreachable', `${url.host} could not be read, because ${cause}. Try again later`);
    } finally {
      clearTimeout(answerTimer);
      clearTimeout(totalTimer);
      connection.abort();
    }
  }

  async function hop(url: URL, headers: Record<string, string>, service?: { gapMs: number }): Promise<Reply | NoReply> {
    const trusted = service !== undefined || isAllowedHost(url, allowedHosts);
    if (!trusted && isPrivateHost(url)) return refusePrivate(url);
    const count = (requestsByHost.get(url.host) ?? 0) + (service ? 0 : 1);
    if (!service && count > limits.requestsPerHost) {
      return noReply(
        'postponed',
        `one run asks ${url.host} at most ${limits.requestsPerHost} times. Fetch again for the rest`,
      );
    }
    requestsByHost.set(url.host, count);
    const ask = async (): Promise<Reply | NoReply> => {
      const reply = await exchange(url, headers, trusted);
      const waitMs = reply.ok ? shortWaitAskedBy(reply) : undefined;
      if (waitMs === undefined) return reply;
      await clock.sleep(waitMs, signal);
      return exchange(url, headers, trusted);
    };
    return pacer(url.host, service?.gapMs ?? limits.gapMs, ask, signal);
  }

  return async (address, { accept = HEADERS.accept, service } = {}) => {
    const cookies = createCookieJar();
    let url = parseUrl(address);
    const origin = url?.origin;
    for (let redirects = 0; redirects <= limits.redirects; redirects++) {
      if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
        const subject = redirects === 0 ? 'it is not' : 'it redirects to something that is not';
        return noReply('refused', `${subject} an http or https address. Mend the link, or attach a saved copy`);
      }
      url.username = url.password = '';
      const headers = { ...HEADERS, accept, ...cookies.headersFor(url) };
      const reply = await hop(url, headers, url.origin === origin ? service : undefined);
      const location = reply.ok && REDIRECTS.has(reply.status) && reply.headers.get('location');
      if (!reply.ok || !location) return reply;
      cookies.keep(url, reply.headers);
      // Headers are read as Latin-1, and servers write addresses in UTF-8.
      url = parseUrl(Buffer.from(location, 'latin1').toString('utf8'), url);
    }
    return noReply('over-limit', `it redirects more than ${limits.redirects} times. ${ATTACH}`);
  };
}

class Timeout extends Error {
  constructor(ms: number) {
    super(`it took more than ${ms / 1000} seconds`);
  }
}

function noReply(kind: NoReply['kind'], reason: string): NoReply {
  return { ok: false, kind, reason: `${reason}.` };
}

function refusePrivate(url: URL): NoReply {
  return noReply(
    'refused',
    `${url.host} is a private or loopback address, which is refused. If you trust it, pass --allow-host ${url.hostname} or add it to the allowedHosts setting`,
  );
}

/** `undefined` means that it is larger than `limit`. */
async function readBody(response: Response, limit: number): Promise<Uint8Array | undefined> {
  if (Number(response.headers.get('content-length')) > limit) return undefined;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > limit) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function shortWaitAskedBy({ status, headers }: Reply): number | undefined {
  const seconds = Number(headers.get('retry-after') ?? Number.NaN);
  return (status === 429 || status === 503) && seconds >= 0 && seconds <= LONGEST_WAIT_SECONDS
    ? seconds * 1000
    : undefined;
}

// Resolving a name cannot be cancelled, but it need not be waited for.
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    work.then(resolve, reject);
  });
}
