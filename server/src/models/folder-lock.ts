import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { ModelError } from './model-error';

// The holder touches the lock as it works. One left untouched for this long belongs to a process that was killed.
const STALE_MS = 15_000;
const TOUCH_MS = 2000;
const POLL_MS = 250;

/** Runs `work` while no other process works in the folder. Its signal is also aborted if the lock is lost. */
export async function withFolderLock(
  folder: string,
  { signal, whileWaiting }: { signal?: AbortSignal; whileWaiting: () => Promise<void> },
  work: (held: AbortSignal) => Promise<void>,
): Promise<void> {
  const lost = new AbortController();
  const options = {
    lockfilePath: join(folder, '.download.lock'),
    stale: STALE_MS,
    update: TOUCH_MS,
    onCompromised: () => lost.abort(new ModelError('another window took the download over. Try again.')),
  };
  for (;;) {
    signal?.throwIfAborted();
    const release = await lock(folder, options).catch((error: unknown) => {
      if (error instanceof Error && 'code' in error && error.code === 'ELOCKED') return undefined;
      throw error;
    });
    if (release) {
      try {
        return await work(signal ? AbortSignal.any([signal, lost.signal]) : lost.signal);
      } finally {
        await release().catch(() => undefined);
      }
    }
    await whileWaiting();
    await sleep(POLL_MS, undefined, { signal });
  }
}
