import { dirname } from 'node:path';
import type { Cache, Files } from '../../server/src/ports';

export interface MemoryFiles extends Files {
  /** Every file, by absolute path. Tests may change it directly. */
  contents: Map<string, string | Uint8Array>;
  /** The paths that `read` was given, in order. */
  opened: string[];
  text(path: string): string;
}

/** A file system of the given files. A folder exists while it holds a file. */
export function memoryFiles(initial: Record<string, string | Uint8Array> = {}): MemoryFiles {
  const contents = new Map(Object.entries(initial));
  const opened: string[] = [];
  const missing = (path: string) => Object.assign(new Error(`ENOENT: ${path}`), { code: 'ENOENT' });
  const bytesOf = (path: string) => {
    const content = contents.get(path);
    if (content === undefined) throw missing(path);
    return Buffer.from(content);
  };
  const below = (folder: string) => {
    const prefix = dirname(folder) === folder ? folder : `${folder}/`;
    return [...contents.keys()].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  };
  return {
    contents,
    opened,
    text: (path) => bytesOf(path).toString(),
    async stat(path) {
      if (!contents.has(path)) return below(path).length > 0 ? { kind: 'folder', bytes: 0, modifiedMs: 0 } : undefined;
      // A date that follows the content, so that a changed file looks changed.
      const bytes = bytesOf(path);
      return { kind: 'file', bytes: bytes.length, modifiedMs: bytes.reduce((sum, byte) => (sum * 31 + byte) % 1e9, 0) };
    },
    async read(path) {
      opened.push(path);
      return bytesOf(path);
    },
    list: async (folder) => [...new Set(below(folder).map((path) => path.split('/')[0]!))],
    async realPath(path) {
      if (!contents.has(path) && below(path).length === 0) throw missing(path);
      return path;
    },
    write: async (path, content) => void contents.set(path, content),
    remove: async (path) => void contents.delete(path),
  };
}

export function memoryCache(): Cache & { entries: Map<string, string> } {
  const entries = new Map<string, string>();
  return {
    entries,
    get: async (key) => (entries.has(key) ? JSON.parse(entries.get(key)!) : undefined),
    set: async (key, value) => void entries.set(key, JSON.stringify(value)),
  };
}
