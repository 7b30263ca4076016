/** What the engine needs from the outside world. `host/` implements these on Node; tests do so in memory. */

export interface FileInfo {
  kind: 'file' | 'folder' | 'other';
  bytes: number;
  modifiedMs: number;
}

/** Paths are absolute. A failed read or write rejects with Node's error, whose `code` says why. */
export interface Files {
  /** Follows links. `undefined` means that nothing is there. */
  stat(path: string): Promise<FileInfo | undefined>;
  read(path: string): Promise<Uint8Array>;
  /** The names in a folder; none if it does not exist. */
  list(folder: string): Promise<string[]>;
  realPath(path: string): Promise<string>;
  /** Atomic: a reader sees the old content or the new. Makes the folder if needed. */
  write(path: string, content: string | Uint8Array): Promise<void>;
  remove(path: string): Promise<void>;
}

/** A store of JSON values that may forget. A damaged entry reads as `undefined`, and a failed write is dropped. */
export interface Cache {
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
}

export interface Clock {
  now(): Date;
  /** Rejects with the signal's reason when it is aborted. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}
