import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';

const SHORTEST_REST_MS = 400;
/** The rest is this many times the last sweep, so that a large workspace on a slow disk costs little. */
const REST_PER_SWEEP = 20;
/** File times come from a coarser clock than `Date.now`. */
const CLOCK_SLACK_MS = 20;

interface Watched {
  /** When the check that first read it began. */
  readMs: number;
  stamp?: string;
}

/**
 * Notices changes by polling. That works in every editor, and for files that do not exist yet, lie outside the
 * workspace, sit on a network drive or are replaced by renaming.
 */
export class FileWatcher {
  private readonly byOwner = new Map<string, readonly string[]>();
  private readonly files = new Map<string, Watched>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: (paths: string[]) => void) {}

  /** Replaces what `owner` watches. */
  watch(owner: string, paths: readonly string[], readMs: number): void {
    this.byOwner.set(owner, paths);
    for (const path of paths) if (!this.files.has(path)) this.files.set(path, { readMs });
    this.timer ??= this.sweepAfter(0);
  }

  unwatch(owner: string): void {
    this.byOwner.delete(owner);
  }

  dispose(): void {
    this.byOwner.clear();
    clearTimeout(this.timer);
  }

  private sweepAfter(ms: number): NodeJS.Timeout {
    return setTimeout(() => void this.sweep(), ms).unref();
  }

  private async sweep(): Promise<void> {
    const startedMs = performance.now();
    const wanted = new Set([...this.byOwner.values()].flat());
    for (const path of this.files.keys()) if (!wanted.has(path)) this.files.delete(path);
    const changed = await Promise.all(
      [...this.files].map(async ([path, file]) => ((await hasChanged(path, file)) ? [path] : [])),
    );
    const restMs = Math.max(SHORTEST_REST_MS, Math.min(5000, REST_PER_SWEEP * (performance.now() - startedMs)));
    this.timer = this.byOwner.size > 0 ? this.sweepAfter(restMs) : undefined;
    if (changed.some((paths) => paths.length > 0)) this.onChange(changed.flat());
  }
}

async function hasChanged(path: string, file: Watched): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  const before = file.stamp;
  file.stamp = found ? `${found.ino} ${found.size} ${found.mtimeMs} ${found.ctimeMs}` : 'absent';
  if (before !== undefined) return before !== file.stamp;
  // At first sight there is nothing to compare with, but the file may have changed since it was read, or gone.
  const witness = found ?? (await stat(dirname(path)).catch(() => undefined));
  return witness !== undefined && witness.ctimeMs >= file.readMs - CLOCK_SLACK_MS;
}
