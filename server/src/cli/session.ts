import os from 'node:os';
import { createEngine, describeSpending, UserError, type Engine, type Host } from '../engine';
import { EXIT, type ExitStatus } from './exit-status';
import { settingsOf, type SettingFlags } from './setting-flags';
import type { Terminal } from './terminal';

/** What a command works with. */
export interface Session {
  engine: Engine;
  terminal: Terminal;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
  /** Why the models could not be downloaded, once that has been tried. */
  downloadFailure?: string;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;
const SHELL_SIGNAL_BASE = 128;

/** Runs a command with an engine, and closes the engine however the command ends. It gives the exit status. */
export async function runSession(
  flags: SettingFlags,
  terminal: Terminal,
  host: Host,
  command: (session: Session) => Promise<ExitStatus>,
): Promise<number> {
  const engine = createEngine(host, {
    settings: settingsOf(flags),
    dryRun: flags.dryRun,
    onNotice: ({ message }) => terminal.notify(message),
    log: flags.verbose ? (line) => terminal.notify(line) : undefined,
  });
  const interruption = new AbortController();
  let interruptedStatus: number | undefined;
  const interrupt = (name: NodeJS.Signals): void => {
    interruptedStatus = SHELL_SIGNAL_BASE + os.constants.signals[name];
    interruption.abort();
  };
  // The first lets the answers so far be saved. A second finds no handler, and ends the process at once.
  for (const name of STOP_SIGNALS) process.once(name, interrupt);
  try {
    return await command({ engine, terminal, signal: interruption.signal });
  } catch (error) {
    terminal.notify(interruptedStatus ? 'Stopped.' : describeError(error));
    return interruptedStatus ?? EXIT.couldNotRun;
  } finally {
    terminal.clearProgress();
    const cost = describeSpending(engine.spending());
    if (cost) terminal.notify(cost);
    await engine.dispose();
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
  }
}

export function describeError(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (!(error instanceof Error)) return String(error);
  return (process.env.CITEPROOF_DEBUG && error.stack) || error.message;
}
