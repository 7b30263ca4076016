import { z } from 'zod';
import { parseUrl } from '../text/url';
import { describeNetworkError } from '../web/network-error';
import { ModelError, TransientError } from './model-error';
import type { ModelPin } from './model-store';
import { pinSchema } from './pin-file';

export interface HubOptions {
  /** `HF_ENDPOINT`: a mirror of huggingface.co. */
  endpoint?: string;
  /** `HF_TOKEN`, for a private model. A redirect to another host does not carry it. */
  token?: string;
  fetch: typeof fetch;
}

/** Asks for a file from a byte onwards. It resolves only with the status 200, 206 or 416. */
export type FileRequest = (offset: number, signal: AbortSignal) => Promise<Response>;

export interface Hub {
  fileRequest(pin: ModelPin, path: string): FileRequest;
  /** Every file of the repository's current revision. */
  list(repository: string, signal?: AbortSignal): Promise<ModelPin>;
}

const REPOSITORY = /^(?:\w[\w.-]*\/)?\w[\w.-]*$/;
const LISTING_TIMEOUT_MS = 60_000;

const revisionSchema = z.object({ sha: pinSchema.shape.revision });
const treeSchema = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.number().optional(),
    lfs: z.object({ oid: z.string() }).nullish(),
  }),
);

export function createHub({ endpoint, token, fetch }: HubOptions): Hub {
  async function get(path: string, headers: Record<string, string>, signal: AbortSignal): Promise<Response> {
    const base = parseUrl(endpoint?.trim() || 'https://huggingface.co');
    if (base?.protocol !== 'https:' && base?.protocol !== 'http:') {
      throw new ModelError('HF_ENDPOINT must be an address that starts with https:// or http://.');
    }
    const url = `${base.origin}${base.pathname.replace(/\/$/, '')}/${path}`;
    if (token) headers = { ...headers, authorization: `Bearer ${token}` };
    const response = await fetch(url, { headers, signal }).catch((error: unknown) => {
      throw new TransientError(
        `${base.host} could not be reached, because ${describeNetworkError(error)}. Check the connection and the proxy (HTTPS_PROXY), or name a mirror in HF_ENDPOINT.`,
      );
    });
    if (response.ok || response.status === 416) return response;
    await response.body?.cancel();
    throw refusal(base.host, response.status);
  }

  return {
    fileRequest: (pin, path) => (offset, signal) =>
      get(
        `${pin.repository}/resolve/${pin.revision}/${path.split('/').map(encodeURIComponent).join('/')}`,
        offset > 0 ? { range: `bytes=${offset}-` } : { 'accept-encoding': 'identity' },
        signal,
      ),

    async list(repository, signal) {
      if (!REPOSITORY.test(repository)) throw new ModelError('a model on the hub is named as owner/name.');
      const limit = AbortSignal.any([AbortSignal.timeout(LISTING_TIMEOUT_MS), ...(signal ? [signal] : [])]);
      const ask = async (path: string): Promise<unknown> =>
        (await get(`api/models/${repository}/${path}`, {}, limit)).json().catch(() => undefined);
      const revision = revisionSchema.safeParse(await ask('revision/main')).data?.sha;
      const tree =
        revision === undefined ? undefined : treeSchema.safeParse(await ask(`tree/${revision}?recursive=true`)).data;
      const files = tree
        ?.filter(({ type }) => type === 'file')
        .map(({ path, size, lfs }) => ({ path, bytes: size, sha256: lfs?.oid }));
      const pin = pinSchema.safeParse({ repository, revision, files });
      if (!pin.success) throw new ModelError("the hub's list of its files could not be read. Check HF_ENDPOINT.");
      return pin.data;
    },
  };
}

function refusal(host: string, status: number): ModelError {
  const answered = `${host} answered HTTP ${status}.`;
  if (status >= 500 || status === 429 || status === 408) return new TransientError(`${answered} Try again later.`);
  if (status === 404) return new ModelError(`${answered} Check the model's name, and HF_ENDPOINT if it is set.`);
  return new ModelError(
    `${answered} The model may not exist, may be private (set HF_TOKEN), or may be blocked on this network.`,
  );
}
