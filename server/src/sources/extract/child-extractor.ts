import { type ChildProcess, fork } from 'node:child_process';
import pLimit from 'p-limit';
import { type Extraction, type ExtractionRequest, extractionSchema, type Extractor } from './extractor';

export interface ChildExtractorOptions {
  /** The bundled worker.ts. */
  workerScript: string;
  timeLimitMs?: number;
  memoryLimitMb?: number;
}

const IDLE_MS = 1500;
const MEND = 'Keep only the part that is cited, or paste the passage.';

/** Extracts one document at a time in a child process, which starts when needed and ends soon after its work. */
export function createChildExtractor(options: ChildExtractorOptions): Extractor & { dispose(): void } {
  const { workerScript, timeLimitMs = 60_000, memoryLimitMb = 1024 } = options;
  const inTurn = pLimit(1);
  let child: ChildProcess | undefined;
  let idleTimer: NodeJS.Timeout | undefined;
  let disposed = false;

  function start(): ChildProcess {
    const started = fork(workerScript, [String(memoryLimitMb * 1024 * 1024)], {
      execArgv: [`--max-old-space-size=${memoryLimitMb}`],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const forget = (): void => {
      if (child === started) child = undefined;
    };
    started.on('error', forget).on('exit', forget).unref();
    started.channel?.unref();
    return started;
  }

  function stop(): void {
    child?.kill('SIGKILL');
    child = undefined;
  }

  function extractNow(request: ExtractionRequest): Promise<Extraction> {
    clearTimeout(idleTimer);
    const worker = (child ??= start());
    return new Promise((resolve) => {
      const finish = (extraction: Extraction): void => {
        clearTimeout(deadline);
        worker.off('message', onMessage).off('exit', onExit).off('error', onError);
        idleTimer = setTimeout(stop, IDLE_MS).unref();
        resolve(extraction);
      };
      const onError = (): void => finish(COULD_NOT_RUN);
      const onMessage = (reply: unknown): void => finish(extractionSchema.safeParse(reply).data ?? COULD_NOT_RUN);
      const onExit = (_code: number | null, signal: string | null): void => {
        const reason = `needs more than ${memoryLimitMb} MB of memory to read. ${MEND}`;
        finish(signal && !disposed ? { ok: false, kind: 'too-large', reason } : COULD_NOT_RUN);
      };
      // This timer is also what keeps the parent alive while it waits.
      const deadline = setTimeout(() => {
        finish({ ok: false, kind: 'timeout', reason: `takes more than ${timeLimitMs / 1000} s to read. ${MEND}` });
        stop();
      }, timeLimitMs);
      worker.on('message', onMessage).on('exit', onExit).on('error', onError);
      // A failed send is followed by the exit, which tells more.
      worker.send(request, () => {});
    });
  }

  return {
    extract: (request) => inTurn(() => (disposed ? COULD_NOT_RUN : extractNow(request))).catch(() => COULD_NOT_RUN),
    dispose() {
      disposed = true;
      clearTimeout(idleTimer);
      stop();
    },
  };
}

const COULD_NOT_RUN: Extraction = {
  ok: false,
  kind: 'crashed',
  reason: 'could not be read, because the reader stopped. Save the file again, or paste the passage.',
};
