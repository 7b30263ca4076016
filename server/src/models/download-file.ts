import { mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeNetworkError } from '../web/network-error';
import { hashFile } from './checksums';
import type { FileRequest } from './hub';
import { ModelError, TransientError } from './model-error';

interface WantedFile {
  path: string;
  bytes: number;
  sha256?: string;
}

interface DownloadOptions {
  signal: AbortSignal;
  onBytes: (received: number) => void;
  stallMs: number;
  retryMs: number;
}

const FRUITLESS_ATTEMPTS = 3;
const PROGRESS_STEP_BYTES = 1 << 20;

/** The file takes its name only once it is whole and has passed its checksum. Until then it can be resumed. */
export async function downloadFile(file: WantedFile, request: FileRequest, options: DownloadOptions): Promise<void> {
  const partial = partialPath(file.path);
  await mkdir(dirname(partial), { recursive: true });
  const resumed = (await sizeOf(partial)) !== undefined;
  await receiveWithRetries(file, request, options);
  if (file.sha256 === undefined || (await hashFile(partial, options.signal)) === file.sha256) {
    return rename(partial, file.path);
  }
  await rm(partial);
  // The fault may lie in what an earlier run left behind.
  if (resumed) return downloadFile(file, request, options);
  throw notTheFile(file, 'failed its checksum');
}

export function partialPath(path: string): string {
  return `${path}.partial`;
}

export async function sizeOf(path: string): Promise<number | undefined> {
  const file = await stat(path).catch(() => undefined);
  return file?.isFile() ? file.size : undefined;
}

async function receiveWithRetries(file: WantedFile, request: FileRequest, options: DownloadOptions): Promise<void> {
  const partial = partialPath(file.path);
  let furthest = 0;
  let fruitless = 0;
  for (;;) {
    try {
      return await receive(file, request, options);
    } catch (error) {
      options.signal.throwIfAborted();
      const size = (await sizeOf(partial)) ?? 0;
      fruitless = size > furthest ? 0 : fruitless + 1;
      furthest = Math.max(furthest, size);
      if (!(error instanceof TransientError) || fruitless === FRUITLESS_ATTEMPTS) throw error;
      await sleep(options.retryMs * 2 ** fruitless, undefined, { signal: options.signal });
    }
  }
}

async function receive(file: WantedFile, request: FileRequest, options: DownloadOptions): Promise<void> {
  const partial = partialPath(file.path);
  const have = await sizeOf(partial);
  if (have === file.bytes) return;
  const wanted = have === undefined || have > file.bytes ? 0 : have;
  const connection = new AbortController();
  const stall = setTimeout(() => connection.abort(new Error('the server stopped sending')), options.stallMs);
  try {
    const response = await request(wanted, AbortSignal.any([options.signal, connection.signal]));
    const offset = startOf(response);
    if (offset !== wanted && offset !== 0) {
      await rm(partial, { force: true });
      throw new TransientError('the server could not resume the download. Try again.');
    }
    // A network's sign-in page must not replace what has been received so far.
    if (response.headers.get('content-type')?.startsWith('text/html')) throw notTheFile(file, 'came as a web page');
    const length = response.headers.has('content-encoding') ? null : response.headers.get('content-length');
    if (length !== null && offset + Number(length) !== file.bytes) throw notTheFile(file, 'has the wrong size');

    const output = await open(partial, offset === 0 ? 'w' : 'a');
    let received = offset;
    let reported = -Infinity;
    try {
      for await (const chunk of chunksOf(response)) {
        stall.refresh();
        if (received + chunk.length > file.bytes) throw notTheFile(file, 'has the wrong size');
        await output.appendFile(chunk);
        received += chunk.length;
        if (received - reported >= PROGRESS_STEP_BYTES) options.onBytes((reported = received));
      }
    } finally {
      await output.close();
    }
    if (received < file.bytes) throw interrupted('the connection was cut');
  } finally {
    clearTimeout(stall);
    connection.abort();
  }
}

/** A server that ignores `Range` answers 200 and starts again from the first byte. */
function startOf(response: Response): number {
  if (response.status === 200) return 0;
  return Number(/^bytes (\d+)-/.exec(response.headers.get('content-range') ?? '')?.[1]);
}

async function* chunksOf(response: Response): AsyncGenerator<Uint8Array> {
  try {
    if (response.body) yield* response.body;
  } catch (error) {
    throw interrupted(describeNetworkError(error));
  }
}

function interrupted(cause: string): TransientError {
  return new TransientError(`${cause}. Try again; the download goes on where it stopped.`);
}

function notTheFile(file: WantedFile, fault: string): ModelError {
  return new ModelError(
    `${basename(file.path)} ${fault}, so it was not kept. A proxy, a sign-in page or the mirror in HF_ENDPOINT may have sent something else.`,
  );
}
