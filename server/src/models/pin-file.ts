import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { ModelPin } from './model-store';

const PIN_FILE = 'pin.json';
const VERSION = 1;

// The revision and the paths become file names, so they must not lead out of the model's folder.
const relativePath = z
  .string()
  .refine((path) => path.split(/[/\\]/).every((part) => part !== '' && part !== '.' && part !== '..'));

export const pinSchema = z.object({
  repository: z.string(),
  revision: z.string().regex(/^[\da-f]{7,64}$/),
  files: z.array(z.object({ path: relativePath, bytes: z.int().nonnegative(), sha256: z.string().optional() })),
});

const pinFileSchema = z.object({ version: z.literal(VERSION), pin: pinSchema });

/** A missing or damaged pin reads as `undefined`, and is made again. */
export async function readPin(folder: string, repository: string): Promise<ModelPin | undefined> {
  try {
    const { pin } = pinFileSchema.parse(JSON.parse(await readFile(join(folder, PIN_FILE), 'utf8')));
    return pin.repository === repository ? pin : undefined;
  } catch {
    return undefined;
  }
}

export async function writePin(folder: string, pin: ModelPin): Promise<void> {
  await mkdir(folder, { recursive: true });
  const temporary = join(folder, `${PIN_FILE}.${randomUUID()}`);
  await writeFile(temporary, JSON.stringify({ version: VERSION, pin }, undefined, 2));
  await rename(temporary, join(folder, PIN_FILE));
}
