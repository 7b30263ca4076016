import type { Files } from '../ports';
import { decodeText, looksBinary } from '../text/decode';
import { UserError } from './user-error';

/** The files as the writer sees them: an editor's unsaved text stands in for what is on disk. */
export interface Buffers {
  files: Files;
  /** Whether that changed anything. */
  set(path: string, text: string | undefined): boolean;
  has(path: string): boolean;
  /** Rejects with a `UserError` if the file is missing, past the limit or no text. */
  readText(path: string, maxBytes: number): Promise<string>;
}

export function createBuffers(disk: Files): Buffers {
  const buffers = new Map<string, { text: string; revision: number }>();
  let revisions = 0;

  return {
    files: {
      ...disk,
      async stat(path) {
        const buffer = buffers.get(path);
        // The revision stands in for the date, so that whoever compares dates sees each edit.
        return buffer ? { kind: 'file', bytes: buffer.text.length, modifiedMs: buffer.revision } : disk.stat(path);
      },
      async read(path) {
        const buffer = buffers.get(path);
        return buffer ? Buffer.from(buffer.text) : disk.read(path);
      },
      realPath: (path) =>
        disk.realPath(path).catch((error: unknown) => (buffers.has(path) ? path : Promise.reject(error))),
    },
    set(path, text) {
      if (text === buffers.get(path)?.text) return false;
      if (text === undefined) buffers.delete(path);
      else buffers.set(path, { text, revision: ++revisions });
      return true;
    },
    has: (path) => buffers.has(path),
    async readText(path, maxBytes) {
      const text = buffers.get(path)?.text;
      if (text === undefined) return readFromDisk(disk, path, maxBytes);
      refusePastLimit(path, text.length, maxBytes);
      return text;
    },
  };
}

async function readFromDisk(disk: Files, path: string, maxBytes: number): Promise<string> {
  const explain = (error: unknown): never => {
    throw fileError(path, 'read', error);
  };
  const info = await disk.stat(path).catch(explain);
  if (!info) throw new UserError(`${path} does not exist.`);
  if (info.kind !== 'file') throw new UserError(`${path} is not a file.`);
  refusePastLimit(path, info.bytes, maxBytes);
  const text = decodeText(await disk.read(path).catch(explain));
  if (looksBinary(text)) throw new UserError(`${path} is not a text file.`);
  return text;
}

function refusePastLimit(path: string, bytes: number, maxBytes: number): void {
  if (bytes <= maxBytes) return;
  throw new UserError(`${path} is larger than the limit of ${maxBytes / 1e6} MB. Split it into smaller files.`);
}

const MENDS: Record<string, string> = {
  EACCES: 'Check its permissions.',
  EPERM: 'Check its permissions.',
  EROFS: 'The disk is read-only.',
  ENOSPC: 'The disk is full.',
  EDQUOT: 'The disk is full.',
};

export function fileError(path: string, verb: 'read' | 'written', error: unknown): UserError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new UserError(`${path} could not be ${verb}. ${MENDS[code] ?? message}`, { cause: error });
}
