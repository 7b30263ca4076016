import { mkdir, open, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import type { Cache } from '../ports';
import { sha256 } from '../text/hash';
import { nodeFiles, temporaryPathFor } from './node-files';

const FORMAT = 'citeproof-cache-1';
const DAY_MS = 24 * 60 * 60 * 1000;
const BLOCK_BYTES = 4096;
const OPEN_FILES = 32;
const SHARD_NAME = /^[\da-f]{2}$/;
const ENTRY_NAME = /^[\da-f]{62}$|\.tmp$/;

/**
 * A cache of one file an entry. An entry is renamed into place and carries its checksum, so processes share the folder
 * without a lock and damage costs only what it touched. Past `maxBytes`, the entries least lately used go.
 */
export function createDiskCache(folder: string, maxBytes: number): Cache {
  const limit = pLimit(OPEN_FILES);
  const pruneMark = join(folder, 'pruned');
  let bytesSincePruning: number | undefined;

  async function pruneIfDue(writtenBytes: number): Promise<void> {
    const firstWrite = bytesSincePruning === undefined;
    bytesSincePruning = (bytesSincePruning ?? 0) + onDisk(writtenBytes);
    if (bytesSincePruning < maxBytes / 10 && !(firstWrite && (await isOlderThanADay(pruneMark)))) return;
    bytesSincePruning = 0;
    await writeFile(pruneMark, '');
    await prune(folder, maxBytes);
  }

  function pathOf(key: string): string {
    const name = sha256(key);
    return join(folder, name.slice(0, 2), name.slice(2));
  }

  return {
    get: (key) => limit(() => readEntry(pathOf(key), key).catch(() => undefined)),
    async set(key, value) {
      try {
        const json = JSON.stringify(value);
        await limit(() => writeEntry(pathOf(key), `${headerOf(key, json)}\n${json}`));
        await pruneIfDue(Buffer.byteLength(json));
      } catch {
        // A full disk or a read-only folder only means that the work is done again next time.
      }
    },
  };
}

function headerOf(key: string, json: string): string {
  return `${FORMAT} ${sha256(key + json)}`;
}

async function readEntry(path: string, key: string): Promise<unknown> {
  const file = await open(path);
  try {
    const [content, { mtimeMs }] = await Promise.all([file.readFile('utf8'), file.stat()]);
    const headerEnd = content.indexOf('\n');
    const json = content.slice(headerEnd + 1);
    if (content.slice(0, headerEnd) !== headerOf(key, json)) return undefined;
    // The file's date tells pruning that the entry is in use. A read-only cache still serves.
    if (Date.now() - mtimeMs > DAY_MS) await utimes(path, new Date(), new Date()).catch(() => undefined);
    return JSON.parse(json);
  } finally {
    await file.close();
  }
}

async function writeEntry(path: string, content: string): Promise<void> {
  // Entries hold the words of sources, some of them confidential.
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const temporary = temporaryPathFor(path);
  try {
    await writeFile(temporary, content, { mode: 0o600 });
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

async function isOlderThanADay(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  return !found || Date.now() - found.mtimeMs > DAY_MS;
}

/** Only names that this cache makes are looked at, because the user may have pointed it at a folder in use. */
async function prune(folder: string, maxBytes: number): Promise<void> {
  const entries: { path: string; bytes: number; usedMs: number }[] = [];
  for (const shard of (await nodeFiles.list(folder)).filter((name) => SHARD_NAME.test(name))) {
    const names = (await nodeFiles.list(join(folder, shard))).filter((name) => ENTRY_NAME.test(name));
    await Promise.all(
      names.map(async (name) => {
        const path = join(folder, shard, name);
        const found = await nodeFiles.stat(path);
        if (found?.kind === 'file') entries.push({ path, bytes: onDisk(found.bytes), usedMs: found.modifiedMs });
      }),
    );
  }
  let keptBytes = 0;
  for (const { path, bytes } of entries.sort((a, b) => b.usedMs - a.usedMs)) {
    keptBytes += bytes;
    if (keptBytes > maxBytes) await nodeFiles.remove(path);
  }
}

function onDisk(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
}
