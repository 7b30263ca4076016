import { fork, type ChildProcess } from 'node:child_process';
import pLimit from 'p-limit';
import type { Tasks, WorkerReply } from './messages';

// Long enough to build a graph on a slow, busy laptop. A run that takes longer has hung.
const TASK_TIMEOUT_MS = 5 * 60_000;

export interface ModelProcess {
  /** Tasks run one at a time. One that has begun is finished even if its signal is aborted. */
  run<Task extends keyof Tasks>(
    task: Task,
    folder: string,
    input: Tasks[Task]['input'],
    signal?: AbortSignal,
  ): Promise<Tasks[Task]['result']>;
  /** Frees the models. The next task starts the process again. */
  stop(): void;
}

/** The model itself could not be loaded or run, so trying again is of no use. */
export class UnusableModelError extends Error {}

export function createModelProcess(options: {
  workerScript: string;
  idleMinutes: number;
  log?: (line: string) => void;
}): ModelProcess {
  const oneAtATime = pLimit(1);
  let child: ChildProcess | undefined;
  let idleTimer: NodeJS.Timeout | undefined;

  function start(): ChildProcess {
    const started = fork(options.workerScript, {
      env: { ...process.env, ORT_DISABLE_TELEMETRY: '1', ELECTRON_RUN_AS_NODE: '1' },
      execArgv: ['--expose-gc'],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const forget = (): void => {
      if (child === started) child = undefined;
    };
    options.log?.(`The local judge started (process ${started.pid}).`);
    // Only the time-out of a running task keeps the parent alive.
    started.unref();
    started.channel?.unref();
    return started.on('error', forget).on('exit', forget);
  }

  function stop(): void {
    clearTimeout(idleTimer);
    child?.kill('SIGKILL');
    child = undefined;
  }

  function send(request: object): Promise<WorkerReply | { stopped: string; onPurpose: boolean }> {
    const worker = (child ??= start());
    return new Promise((resolve) => {
      const timeout = setTimeout(() => worker.kill('SIGKILL'), TASK_TIMEOUT_MS);
      const settle = (outcome: Parameters<typeof resolve>[0]): void => {
        clearTimeout(timeout);
        worker.off('message', settle).off('exit', onExit).off('error', onError);
        resolve(outcome);
      };
      const onExit = (code: number | null, signal: string | null): void =>
        settle({ stopped: signal ?? `exit status ${code}`, onPurpose: worker.killed });
      const onError = (error: Error): void => settle({ stopped: error.message, onPurpose: worker.killed });
      worker.on('message', settle).on('exit', onExit).on('error', onError).send(request);
    });
  }

  async function runNow(request: object): Promise<Tasks[keyof Tasks]['result']> {
    clearTimeout(idleTimer);
    let reply = await send(request);
    if ('stopped' in reply && !reply.onPurpose) {
      options.log?.(`The local judge stopped (${reply.stopped}). Starting it again.`);
      reply = await send(request);
    }
    if (options.idleMinutes > 0) idleTimer = setTimeout(stop, options.idleMinutes * 60_000).unref();
    if ('stopped' in reply) throw new Error(`its process stopped (${reply.stopped})`);
    if ('error' in reply) throw new UnusableModelError(reply.error);
    return reply.result;
  }

  return {
    run: (task, folder, input, signal) =>
      oneAtATime(async () => {
        signal?.throwIfAborted();
        return (await runNow({ task, folder, input })) as Tasks[typeof task]['result'];
      }),
    stop,
  };
}
