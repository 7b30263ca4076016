import fs from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { UserError, type Engine, type Report } from '../engine';
import type { Run } from '../reports/run';
import { isInside } from '../sources/file-view';

export interface McpOptions {
  engine: Engine;
  /** An assistant may name files in these alone. Relative paths start from the first. */
  folders: [string, ...string[]];
  version: string;
  /** As `engine.check`, but it downloads the models if they are needed. */
  check: (draft: string, signal: AbortSignal, onProgress: (line: string) => void) => Promise<Report>;
  runOf: (reports: Report[]) => Run;
}

export interface DraftRequest {
  path: string;
  /** Stands in for the file, which then need not exist. */
  text?: string;
  signal: AbortSignal;
  onProgress: (line: string) => void;
}

/** Checks a draft as it is now, and calls `use` while the engine still knows that version of it. */
export type WithReport = <T>(request: DraftRequest, use: (report: Report) => T | Promise<T>) => Promise<T>;

/** Requests take turns, since each may put its own text in place of the same file. */
export async function openWorkspace({ engine, folders, check }: McpOptions): Promise<WithReport> {
  const realFolders = await Promise.all(folders.map(realFolder));
  const inTurn = pLimit(1);
  return (request, use) =>
    inTurn(async () => {
      const draft = path.resolve(folders[0], request.path);
      const real = await realLocation(draft);
      if (!realFolders.some((folder) => isInside(folder, real))) {
        throw new UserError(`${request.path} is outside the folders that are served: ${folders.join(', ')}.`);
      }
      // Nothing watches the files between requests.
      engine.invalidate();
      engine.setBuffer(draft, request.text);
      try {
        return await use(await check(draft, request.signal, request.onProgress));
      } finally {
        engine.setBuffer(draft, undefined);
      }
    });
}

async function realFolder(folder: string): Promise<string> {
  const info = await fs.stat(folder).catch(() => undefined);
  if (!info?.isDirectory()) throw new UserError(`${folder} is not a folder.`);
  return fs.realpath(folder);
}

/** Follows the links in as much of the path as exists. */
async function realLocation(file: string): Promise<string> {
  const parent = path.dirname(file);
  if (parent === file) return file;
  return fs.realpath(file).catch(async () => path.join(await realLocation(parent), path.basename(file)));
}
