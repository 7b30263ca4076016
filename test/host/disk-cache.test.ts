import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { createDiskCache } from '../../server/src/host/disk-cache';
import { nodeFiles } from '../../server/src/host/node-files';
import { userFolders } from '../../server/src/host/user-folders';

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'citeproof-host-'))));
afterEach(() => rmSync(folder, { recursive: true }));

const entries = () =>
  (readdirSync(folder, { recursive: true }) as string[])
    .filter((name) => name.length > 60)
    .map((name) => join(folder, name));

describe('the disk cache', () => {
  it('is shared by two that write at once', async () => {
    const [one, other] = [createDiskCache(folder, 1e9), createDiskCache(folder, 1e9)];
    await Promise.all([1, 2, 3].flatMap((key) => [one.set(`${key}`, { key }), other.set(`${key}`, { key })]));
    expect([await other.get('2'), await other.get('4'), entries().length]).toEqual([{ key: 2 }, undefined, 3]);
  });

  it.each([
    ['cut short', (text: string) => text.slice(0, -3)],
    ['emptied', () => ''],
    ['changed into other valid JSON', (text: string) => text.replace('unsupported', 'supported')],
  ])('forgets an entry that was %s, and takes it again', async (_, damage) => {
    const cache = createDiskCache(folder, 1e9);
    await cache.set('k', { status: 'unsupported' });
    writeFileSync(entries()[0]!, damage(readFileSync(entries()[0]!, 'utf8')));
    expect(await cache.get('k')).toBeUndefined();
    await cache.set('k', 1);
    expect(await cache.get('k')).toBe(1);
  });

  it('drops what was least lately used, and no file of anyone else', async () => {
    const cache = createDiskCache(folder, 3 * 4096);
    writeFileSync(join(folder, 'notes.txt'), 'mine');
    for (const key of ['a', 'b', 'c']) await cache.set(key, key);
    for (const path of entries()) utimesSync(path, new Date(2001, 1), new Date(2001, 1));
    await cache.get('b');
    for (const key of ['d', 'e']) await cache.set(key, key);
    expect(await Promise.all(['a', 'b', 'c', 'd', 'e'].map((key) => cache.get(key)))).toEqual([
      undefined,
      'b',
      undefined,
      'd',
      'e',
    ]);
    expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('mine');
  });

  it('does without a folder that cannot be made', async () => {
    writeFileSync(join(folder, 'file'), '');
    const cache = createDiskCache(join(folder, 'file', 'cache'), 1e9);
    await cache.set('k', 1);
    expect(await cache.get('k')).toBeUndefined();
  });
});

it('a write keeps the mode of the file, and leaves nothing beside it', async () => {
  const path = join(folder, 'draft.md');
  writeFileSync(path, 'old', { mode: 0o600 });
  await nodeFiles.write(path, 'new');
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777, readdirSync(folder)]).toEqual([
    'new',
    0o600,
    ['draft.md'],
  ]);
});

it.each([
  [{}, 'linux', '/home/u/.cache/citeproof/models'],
  [{ XDG_CACHE_HOME: '/fast' }, 'linux', '/fast/citeproof/models'],
  [{ XDG_CACHE_HOME: 'relative', CITEPROOF_MODEL_DIR: '' }, 'linux', '/home/u/.cache/citeproof/models'],
  [{}, 'darwin', '/home/u/Library/Caches/citeproof/models'],
  [{ CITEPROOF_MODEL_DIR: '/models' }, 'darwin', '/models'],
] as const)('with %j on %s the models lie in %s', (env, platform, models) => {
  expect(userFolders(env, platform, '/home/u').models).toBe(models);
});
