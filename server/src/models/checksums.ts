import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, rm, stat, writeFile } from 'node:fs/promises';
import { ModelError } from './model-error';

/** Hashing a model takes seconds, so a stamp beside each file records the state in which it passed. */
export interface Checksums {
  /** Notes that the file, as it is now, has this checksum. */
  remember(path: string, sha256: string | undefined): Promise<void>;
  /** A file that is not there is not damaged. */
  discardIfDamaged(path: string, sha256: string): Promise<boolean>;
}

export function createChecksums(): Checksums {
  // In a read-only folder the stamps live only here.
  const passed = new Set<string>();

  async function keep(path: string, stamp: string): Promise<void> {
    passed.add(path + stamp);
    await writeFile(`${path}.checked`, stamp).catch(() => undefined);
  }

  return {
    async remember(path, sha256) {
      const stamp = sha256 && (await stampOf(path, sha256));
      if (stamp) await keep(path, stamp);
    },

    async discardIfDamaged(path, sha256) {
      const stamp = await stampOf(path, sha256);
      if (stamp === undefined || passed.has(path + stamp)) return false;
      if (stamp === (await readFile(`${path}.checked`, 'utf8').catch(() => undefined))) return false;
      const actual = await hashFile(path).catch((cause: unknown) => {
        throw new ModelError(`The model file ${path} cannot be read. Check its permissions.`, { cause });
      });
      if (actual === sha256) {
        await keep(path, stamp);
        return false;
      }
      await rm(path, { force: true }).catch((cause: unknown) => {
        throw new ModelError(`The model file ${path} is damaged and cannot be deleted. Put a good copy there.`, {
          cause,
        });
      });
      return true;
    },
  };
}

export async function hashFile(path: string, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20, signal })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

async function stampOf(path: string, sha256: string): Promise<string | undefined> {
  const file = await stat(path).catch(() => undefined);
  return file && `v1 ${sha256} ${file.size} ${file.mtimeMs}\n`;
}
