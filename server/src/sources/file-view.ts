import path from 'node:path';
import type { FileInfo, Files } from '../ports';

/** The files as one check sees them: each is asked about once, and every path that mattered is noted. */
export interface FileView {
  readonly touched: Set<string>;
  /** Never rejects. */
  stat(file: string): Promise<FileInfo | undefined>;
  list(folder: string): Promise<string[]>;
  /** The file, or else the one that Windows or macOS would open for its name, which ignore case and normal form. */
  find(file: string): Promise<string | undefined>;
  /** The folder that the user would have to allow before the file is read. Links are followed first. */
  folderToAllow(file: string): Promise<string | undefined>;
}

export function createFileView(files: Files, permittedFolders: string[]): FileView {
  const touched = new Set<string>();
  const realPath = once((file) => files.realPath(file).catch(() => file));
  const list = once((folder) => files.list(folder).catch((): string[] => []));
  const looseNames = once(async (folder) => new Map((await list(folder)).map((name) => [looseName(name), name])));
  const stat = once((file) => {
    touched.add(file);
    return files.stat(file).catch(() => undefined);
  });

  async function find(file: string): Promise<string | undefined> {
    if (await stat(file)) return file;
    if (path.dirname(file) === file) return undefined;
    const folder = await find(path.dirname(file));
    const name = folder && (await looseNames(folder)).get(looseName(path.basename(file)));
    return name && (await stat(path.join(folder, name))) ? path.join(folder, name) : undefined;
  }

  async function folderToAllow(file: string): Promise<string | undefined> {
    const real = await realPath(file);
    if (real !== file) touched.add(real);
    const permitted = await Promise.all(permittedFolders.map(realPath));
    if (permitted.some((folder) => isInside(folder, real))) return undefined;
    // Zotero gives each attachment a folder of its own, and nobody wants to allow them one by one.
    return path.dirname(real).replace(/(?<=[\\/]storage)[\\/][A-Z\d]{8}$/, '');
  }

  return { touched, stat, list, find, folderToAllow };
}

export function looseName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** Remembers each answer. */
export function once<T>(compute: (key: string) => T): (key: string) => T {
  const answers = new Map<string, T>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, compute(key));
    return answers.get(key)!;
  };
}
