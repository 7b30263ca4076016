import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import type { RequestListener } from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createFetch } from '../../server/src/host/network';
import { createModelStore } from '../../server/src/models/hub-store';
import { explainDiskError } from '../../server/src/models/model-error';
import { sha256 } from '../../server/src/text/hash';
import { serve } from '../support/loopback';

const weights = randomBytes(3_000_000);
const revision = 'abc1234';
const pin = {
  repository: 'lab/judge',
  revision,
  files: [{ path: 'onnx/model.onnx', bytes: weights.length, sha256: sha256(weights) }],
};

const sendWeights: RequestListener = (request, response) => {
  const start = Number(/\d+/.exec(request.headers.range ?? '0')![0]);
  if (start > 0) response.writeHead(206, { 'content-range': `bytes ${start}-${weights.length - 1}/${weights.length}` });
  response.end(weights.subarray(start));
};

async function setUp(handler: RequestListener = sendWeights, options = {}) {
  const hub = await serve(handler);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'citeproof-models-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const open = () =>
    createModelStore({ folder, endpoint: `${hub.url}/`, fetch: createFetch({ env: {} }), retryMs: 1, ...options });
  const file = path.join(folder, 'lab--judge', revision, 'onnx/model.onnx');
  const put = (name: string, content: Uint8Array) => {
    fs.mkdirSync(path.dirname(name), { recursive: true });
    fs.writeFileSync(name, content);
  };
  return { hub, folder, store: open(), open, file, put, isWhole: () => fs.readFileSync(file).equals(weights) };
}

describe('download', () => {
  it('fetches the pinned revision once, with progress', async () => {
    const { hub, store, isWhole } = await setUp();
    expect(await store.missingBytes(pin)).toBe(weights.length);
    const progress: number[] = [];
    await store.download(pin, { onProgress: ({ receivedBytes }) => progress.push(receivedBytes) });
    await store.download(pin, {});
    expect(isWhole()).toBe(true);
    expect(await store.missingBytes(pin)).toBe(0);
    expect(hub.requests.map(({ url }) => url)).toEqual([`/lab/judge/resolve/${revision}/onnx/model.onnx`]);
    expect(progress.length).toBeGreaterThan(2);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(weights.length);
  });

  it('resumes through a redirect, and keeps the token from the other host', async () => {
    const storage = await serve(sendWeights);
    const { hub, store, file, put, isWhole } = await setUp(
      (_, response) => response.writeHead(302, { location: storage.url }).end(),
      { token: 'made-up' },
    );
    put(`${file}.partial`, weights.subarray(0, 1000));
    expect(await store.missingBytes(pin)).toBe(weights.length - 1000);
    await store.download(pin, {});
    expect(isWhole()).toBe(true);
    expect(hub.requests[0]!.headers.authorization).toBe('Bearer made-up');
    expect(storage.requests.map(({ headers }) => [headers.range, headers.authorization])).toEqual([
      ['bytes=1000-', undefined],
    ]);
  });

  it.each<[string, RequestListener]>([
    ['a cut connection', (_, response) => response.write(weights.subarray(0, 500_000), () => response.destroy())],
    ['a stall', (_, response) => response.write(weights.subarray(0, 500_000))],
    ['a 503', (_, response) => response.writeHead(503).end()],
  ])('gets past %s', async (_name, fail) => {
    let asked = 0;
    const { store, isWhole } = await setUp((...exchange) => (asked++ === 0 ? fail : sendWeights)(...exchange), {
      stallMs: 1500,
    });
    await store.download(pin, {});
    expect(isWhole()).toBe(true);
  });

  it.each<[string, Uint8Array, RequestListener]>([
    ['the server ignores Range', weights.subarray(0, 1000), (_, response) => response.end(weights)],
    ['what was left is damaged', randomBytes(1000), sendWeights],
    ['what was left is too long', randomBytes(weights.length + 1), sendWeights],
    [
      'the range is refused',
      weights.subarray(0, 1000),
      (request, response) => (request.headers.range ? response.writeHead(416).end() : response.end(weights)),
    ],
  ])('starts again when %s', async (_name, left, handler) => {
    const { store, file, put, isWhole } = await setUp(handler);
    put(`${file}.partial`, left);
    await store.download(pin, {});
    expect(isWhole()).toBe(true);
  });

  it.each<[RegExp, RequestListener]>([
    [/failed its checksum/, (_, response) => response.end(randomBytes(weights.length))],
    [/has the wrong size/, (_, response) => response.end('short')],
    [
      /came as a web page/,
      (_, response) => response.setHeader('content-type', 'text/html').end('<p>Sign in to the Wi-Fi'),
    ],
    [/HTTP 404\. Check the model's name/, (_, response) => response.writeHead(404).end()],
    [/HTTP 500\. Try again later/, (_, response) => response.writeHead(500).end()],
    [/could not be reached, because the connection was cut/, (request) => request.socket.destroy()],
  ])('keeps nothing and says %s', async (message, handler) => {
    const { store, file } = await setUp(handler);
    await expect(store.download(pin, {})).rejects.toThrow(message);
    expect(fs.existsSync(file)).toBe(false);
    expect(await store.missingBytes(pin)).toBe(weights.length);
  });

  it('stops when cancelled, and can go on from there', async () => {
    const { hub, store, isWhole } = await setUp();
    const cancel = new AbortController();
    const reason = new Error('cancelled');
    await expect(store.download(pin, { signal: cancel.signal, onProgress: () => cancel.abort(reason) })).rejects.toBe(
      reason,
    );
    await store.download(pin, {});
    expect(hub.requests[1]!.headers.range).toMatch(/^bytes=[1-9]/);
    expect(isWhole()).toBe(true);
  });

  it('is shared by two windows', async () => {
    const { hub, open, isWhole } = await setUp();
    await Promise.all([open().download(pin, {}), open().download(pin, {})]);
    expect(hub.requests).toHaveLength(1);
    expect(isWhole()).toBe(true);
  });

  it('takes over the lock of a download that was killed', async () => {
    const { store, isWhole } = await setUp();
    const lock = path.join(store.folderOf(pin), '.download.lock');
    fs.mkdirSync(lock, { recursive: true });
    fs.utimesSync(lock, new Date(0), new Date(0));
    await store.download(pin, {});
    expect(isWhole()).toBe(true);
  });

  it('asks for nothing that the disk cannot hold', async () => {
    const { hub, store } = await setUp();
    const vast = { ...pin, files: [{ path: 'model.onnx', bytes: Number.MAX_SAFE_INTEGER }] };
    await expect(store.download(vast, {})).rejects.toThrow(/it needs .* GB in .*, and the disk has .* free/);
    expect(hub.requests).toEqual([]);
  });

  it('names the folder when a file is in its way', async () => {
    const { store, folder, put } = await setUp();
    put(path.join(folder, 'lab--judge'), new Uint8Array());
    await expect(store.download(pin, {})).rejects.toThrow(
      `a file stands where the folder ${store.folderOf(pin)} should be`,
    );
  });

  it.each([
    ['ENOSPC', 'the disk that holds /models is full'],
    ['EROFS', "/models cannot be written to. Copy the model's files there"],
  ])('explains %s', (code, message) => {
    expect(explainDiskError(Object.assign(new Error('write failed'), { code }), '/models')).toContain(message);
  });
});

describe('a folder filled by hand', () => {
  it('is used without the network, and without a write', async () => {
    const { hub, store, file, put } = await setUp();
    put(file, weights);
    await store.download(pin, {});
    expect(fs.readdirSync(store.folderOf(pin), { recursive: true })).toHaveLength(2);
    expect(await store.discardDamaged(pin)).toEqual([]);
    expect(hub.requests).toEqual([]);
  });

  it('loses a file that was damaged after it passed', async () => {
    const { store, open, file, put } = await setUp();
    put(file, weights);
    await store.discardDamaged(pin);
    put(file, randomBytes(weights.length));
    fs.utimesSync(file, new Date(0), new Date(0));
    expect(await open().discardDamaged(pin)).toEqual(['onnx/model.onnx']);
    expect(await store.missingBytes(pin)).toBe(weights.length);
  });
});

describe("the user's own model", () => {
  const listing =
    (name: string): RequestListener =>
    (request, response) => {
      const tree = [
        { type: 'file', path: 'README.md', size: 9 },
        { type: 'directory', path: 'old.onnx', size: 0 },
        { type: 'file', path: name, size: weights.length, lfs: { oid: sha256(weights) } },
      ];
      response.end(JSON.stringify(request.url!.includes(`/tree/${revision}`) ? tree : { sha: revision }));
    };
  const onnx = (paths: string[]) => paths.filter((name) => name.endsWith('.onnx'));

  it('is pinned once', async () => {
    const { hub, store, open } = await setUp(listing('onnx/model.onnx'));
    expect(await store.knownPin('lab/judge')).toBeUndefined();
    expect(await store.pin('lab/judge', onnx)).toEqual(pin);
    expect(await open().pin('lab/judge', onnx)).toEqual(pin);
    expect(await open().knownPin('lab/judge')).toEqual(pin);
    expect(hub.requests).toHaveLength(2);
  });

  it.each([
    ['lab/judge', '../outside.onnx', /list of its files could not be read/],
    ['lab/judge', 'model.bin', /holds no file that can be used/],
    ['my judge', 'model.onnx', /named as owner\/name/],
  ])('is refused as %s with %s', async (repository, name, message) => {
    const { store } = await setUp(listing(name));
    await expect(store.pin(repository, onnx)).rejects.toThrow(message);
  });
});
