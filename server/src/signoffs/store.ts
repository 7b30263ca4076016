import { join } from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Files } from '../ports';
import { decodeText } from '../text/decode';
import { sha256 } from '../text/hash';
import { SIGN_OFF_VERSION, signOffSchema, type SignOff } from './sign-off';

const MAX_BYTES = 1_000_000;
const OPEN_FILES = 32;

/**
 * Each sign-off is a file of its own, named after its content and never written twice. So branches merge without
 * a conflict, writers need no lock, and a process that is killed loses nothing that was there.
 */
export interface StoredSignOffs {
  folder: string;
  /** The latest first. */
  signOffs: StoredSignOff[];
  damaged: { path: string; message: string }[];
}

export interface StoredSignOff extends SignOff {
  path: string;
}

export function signOffFolder(project: string): string {
  return join(project, '.citeproof', 'sign-offs');
}

export async function readSignOffs(files: Files, project: string): Promise<StoredSignOffs> {
  const folder = signOffFolder(project);
  const stored: StoredSignOffs = { folder, signOffs: [], damaged: [] };
  const listed = await files.list(folder).catch((error: unknown): string[] => {
    stored.damaged.push({ path: folder, message: unreadable(error) });
    return [];
  });
  const names = listed.filter((name) => /^[^.].*\.json$/i.test(name));
  const limit = pLimit(OPEN_FILES);
  const paths = names.sort().map((name) => join(folder, name));
  const readings = await Promise.all(paths.map((path) => limit(async () => [path, await read(files, path)] as const)));
  for (const [path, reading] of readings) {
    if (typeof reading === 'string') stored.damaged.push({ path, message: reading });
    else if (reading) stored.signOffs.push({ ...reading, path });
  }
  stored.signOffs.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  return stored;
}

/** The new sign-off is safe on disk before those that it replaces go. */
export async function writeSignOff(
  files: Files,
  folder: string,
  signOff: SignOff,
  replaces: readonly StoredSignOff[],
): Promise<void> {
  const content = `${JSON.stringify(signOff, undefined, 2)}\n`;
  const path = join(folder, `${signOff.id.replace(/[^\w-]/g, '_').slice(0, 40)}.${sha256(content).slice(0, 12)}.json`);
  await files.write(path, content);
  await removeSignOffs(
    files,
    replaces.filter((old) => old.path !== path),
  );
}

/** The oldest go first, so that an interruption never brings an earlier decision back. */
export async function removeSignOffs(files: Files, latestFirst: readonly StoredSignOff[]): Promise<void> {
  for (const { path } of latestFirst.toReversed()) await files.remove(path);
}

/** A string says what is wrong with the file. `undefined` means that another process has just removed it. */
async function read(files: Files, path: string): Promise<SignOff | string | undefined> {
  let json: unknown;
  try {
    const info = await files.stat(path);
    if (!info) return undefined;
    if (info.kind !== 'file' || info.bytes > MAX_BYTES) return damage('it is not a sign-off');
    json = JSON.parse(decodeText(await files.read(path)));
  } catch (error) {
    if (error instanceof SyntaxError) return damage('it is not valid JSON');
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? undefined : unreadable(error);
  }
  if (z.object({ version: z.number().gt(SIGN_OFF_VERSION) }).safeParse(json).success) {
    return 'This sign-off file was written by a newer version of Citeproof. Update Citeproof to read it.';
  }
  const parsed = signOffSchema.safeParse(json);
  return parsed.data ?? damage(`"${parsed.error?.issues[0]?.path.join('.') || 'version'}" is missing or wrong`);
}

function damage(fault: string): string {
  return `This sign-off file is damaged: ${fault}. Restore it from version control, or delete it and sign again.`;
}

function unreadable(error: unknown): string {
  return `The sign-offs here cannot be read (${(error as NodeJS.ErrnoException).code}). Check the permissions.`;
}
