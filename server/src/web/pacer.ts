import type { Clock } from '../ports';

/** Runs a request in its turn: one at a time for each host, and `gapMs` after the start of the last. */
export type Pacer = <T>(host: string, gapMs: number, request: () => Promise<T>, signal?: AbortSignal) => Promise<T>;

export function createPacer(clock: Clock): Pacer {
  const hosts = new Map<string, { queue: Promise<unknown>; freeAtMs: number }>();
  return (host, gapMs, request, signal) => {
    const state = hosts.get(host) ?? { queue: Promise.resolve(), freeAtMs: 0 };
    hosts.set(host, state);
    const turn = state.queue.then(async () => {
      const waitMs = state.freeAtMs - clock.now().getTime();
      if (waitMs > 0) await clock.sleep(waitMs, signal);
      signal?.throwIfAborted();
      state.freeAtMs = clock.now().getTime() + gapMs;
      return request();
    });
    state.queue = turn.catch(() => undefined);
    return turn;
  };
}
