import { mkdir, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { createChecksums } from './checksums';
import { downloadFile, partialPath, sizeOf } from './download-file';
import { withFolderLock } from './folder-lock';
import { createHub, type HubOptions } from './hub';
import { explainDiskError, formatBytes, ModelError } from './model-error';
import type { ModelPin, ModelStore } from './model-store';
import { readPin, writePin } from './pin-file';

export interface ModelStoreOptions extends HubOptions {
  folder: string;
  /** A download that receives nothing for this long is cut and resumed. */
  stallMs?: number;
  /** The first wait before another attempt. It doubles. */
  retryMs?: number;
}

type PinnedFile = ModelPin['files'][number];

/** Creating one touches neither the disk nor the network. */
export function createModelStore(options: ModelStoreOptions): ModelStore {
  const { folder, stallMs = 120_000, retryMs = 1000 } = options;
  const hub = createHub(options);
  const checksums = createChecksums();
  const repositoryFolder = (repository: string): string => join(folder, repository.replaceAll(/[/\\]/g, '--'));
  const folderOf = (pin: ModelPin): string => join(repositoryFolder(pin.repository), pin.revision);
  const knownPin: ModelStore['knownPin'] = (repository) => readPin(repositoryFolder(repository), repository);

  async function missingFiles(pin: ModelPin): Promise<PinnedFile[]> {
    const sizes = await Promise.all(pin.files.map((file) => sizeOf(join(folderOf(pin), file.path))));
    return pin.files.filter((file, i) => sizes[i] !== file.bytes);
  }

  async function missingBytes(pin: ModelPin): Promise<number> {
    let missing = 0;
    for (const file of await missingFiles(pin)) {
      const received = (await sizeOf(partialPath(join(folderOf(pin), file.path)))) ?? 0;
      missing += Math.max(1, received > file.bytes ? file.bytes : file.bytes - received);
    }
    return missing;
  }

  const download: ModelStore['download'] = async (pin, { signal, onProgress }) => {
    if ((await missingBytes(pin)) === 0) return;
    const target = folderOf(pin);
    const totalBytes = sumBytes(pin.files);
    const report = (receivedBytes: number): void =>
      onProgress?.({ repository: pin.repository, receivedBytes, totalBytes });
    // While another window holds the lock, its progress can be read off the disk.
    const whileWaiting = async (): Promise<void> => report(Math.max(0, totalBytes - (await missingBytes(pin))));
    try {
      await mkdir(target, { recursive: true });
      await withFolderLock(target, { signal, whileWaiting }, async (held) => {
        await requireRoom(target, await missingBytes(pin));
        const files = await missingFiles(pin);
        let done = totalBytes - sumBytes(files);
        for (const file of files) {
          const path = join(target, file.path);
          const request = hub.fileRequest(pin, file.path);
          const onBytes = (bytes: number): void => report(done + bytes);
          await downloadFile({ ...file, path }, request, { signal: held, onBytes, stallMs, retryMs });
          await checksums.remember(path, file.sha256);
          done += file.bytes;
        }
      });
      report(totalBytes);
    } catch (error) {
      signal?.throwIfAborted();
      throw new ModelError(`Could not download ${pin.repository}: ${explainDiskError(error, target)}`, {
        cause: error,
      });
    }
  };

  return {
    folderOf,
    missingBytes,
    download,
    knownPin,

    async discardDamaged(pin) {
      const damaged: string[] = [];
      for (const file of pin.files) {
        const path = join(folderOf(pin), file.path);
        if (file.sha256 !== undefined && (await checksums.discardIfDamaged(path, file.sha256))) damaged.push(file.path);
      }
      return damaged;
    },

    async pin(repository, choose, signal) {
      const known = await knownPin(repository);
      if (known) return known;
      try {
        const listing = await hub.list(repository, signal);
        const chosen = new Set(choose(listing.files.map((file) => file.path)));
        const pin = { ...listing, files: listing.files.filter((file) => chosen.has(file.path)) };
        if (pin.files.length === 0) throw new ModelError('it holds no file that can be used.');
        await writePin(repositoryFolder(repository), pin);
        return pin;
      } catch (error) {
        signal?.throwIfAborted();
        throw new ModelError(`Could not use the model ${repository}: ${explainDiskError(error, folder)}`, {
          cause: error,
        });
      }
    },
  };
}

function sumBytes(files: readonly PinnedFile[]): number {
  return files.reduce((sum, file) => sum + file.bytes, 0);
}

async function requireRoom(folder: string, bytes: number): Promise<void> {
  const disk = await statfs(folder).catch(() => undefined);
  // Some network drives report no size at all.
  if (!disk || disk.blocks === 0) return;
  const free = disk.bavail * disk.bsize;
  if (free < bytes) {
    throw new ModelError(
      `it needs ${formatBytes(bytes)} in ${folder}, and the disk has ${formatBytes(free)} free. Make room, or choose another model folder (CITEPROOF_MODEL_DIR).`,
    );
  }
}
