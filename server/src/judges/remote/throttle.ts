import type { Clock } from '../../ports';

// A second more than a minute, since the service sees each request a little later than we send it.
const WINDOW_MS = 61_000;

export interface Limits {
  concurrency: number;
  requestsPerMinute: number;
}

/** Lets requests to one service start in order, no faster and no more at once than it allows. */
export class Throttle {
  // The first request goes alone, so that a bad key is tried only once.
  private places = 1;
  private running = 0;
  private readonly queue = new Set<() => void>();
  private starts: number[] = [];
  private pausedUntil = 0;
  private announcedUntil = 0;

  constructor(
    private readonly limits: Limits,
    private readonly clock: Clock,
    private readonly onRateWait: (ms: number) => void,
  ) {}

  /** Runs `work` when a place is free. It must call `takeTurn` just before each request. */
  async run<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    await this.enter(signal);
    try {
      return await work();
    } finally {
      this.running -= 1;
      this.admit();
    }
  }

  /** Waits until the rate allows one more request, and counts it. */
  async takeTurn(signal?: AbortSignal): Promise<void> {
    for (;;) {
      const now = this.clock.now().getTime();
      this.starts = this.starts.filter((start) => start + WINDOW_MS > now);
      const rateUntil = (this.starts.at(-this.limits.requestsPerMinute) ?? -Infinity) + WINDOW_MS;
      const until = Math.max(rateUntil, this.pausedUntil);
      if (until <= now) {
        this.starts.push(now);
        return;
      }
      if (until > this.pausedUntil && this.announcedUntil <= now) {
        this.announcedUntil = until;
        this.onRateWait(until - now);
      }
      await this.clock.sleep(until - now, signal);
    }
  }

  /** The key was not rejected, so requests may now go side by side. */
  widen(): void {
    this.places = this.limits.concurrency;
    this.admit();
  }

  /** Holds back every request. Returns whether that is news, or only prolongs a pause by a moment. */
  pause(ms: number): boolean {
    const until = this.clock.now().getTime() + ms;
    const news = until > this.pausedUntil + ms / 2;
    this.pausedUntil = Math.max(this.pausedUntil, until);
    return news;
  }

  private enter(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    // A signal of its own for each waiter: hundreds of listeners on the caller's would draw Node's leak warning.
    const own = signal && AbortSignal.any([signal]);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.queue.delete(start);
        reject(own?.reason);
      };
      const start = (): void => {
        own?.removeEventListener('abort', leave);
        resolve();
      };
      own?.addEventListener('abort', leave, { once: true });
      this.queue.add(start);
      this.admit();
    });
  }

  private admit(): void {
    for (const start of this.queue) {
      if (this.running >= this.places) return;
      this.queue.delete(start);
      this.running += 1;
      start();
    }
  }
}
