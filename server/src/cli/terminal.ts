import { harmlessLine } from '../reports/harmless';

/** Results go to standard output; progress and errors go to standard error. */
export interface Terminal {
  /** Whether a person is reading standard output as it is written. */
  readonly onScreen: boolean;
  readonly colour: boolean;
  /** Writes a finished report as it stands. */
  write(report: string): void;
  /** The same for the usage, when it follows an error. */
  writeError(usage: string): void;
  /** One line of a result, made harmless. */
  print(line: string, indent?: number): void;
  /** A message that stays on standard error, made harmless. */
  notify(message: string): void;
  /** Replaces the last such line, on a terminal only. */
  showProgress(line: string): void;
  clearProgress(): void;
}

/** Node's types say that `isTTY` is always there, but a pipe or a file has none. */
interface OutputStream {
  isTTY?: boolean;
  write(text: string): unknown;
}

interface TerminalProcess {
  stdout: OutputStream;
  stderr: OutputStream;
  env: NodeJS.ProcessEnv;
}

const ERASE_LINE = '\r\u001b[2K';

export function createTerminal({ stdout, stderr, env }: TerminalProcess): Terminal {
  const capable = env.TERM !== 'dumb';
  let progress = '';

  function clearProgress(): void {
    if (progress) stderr.write(ERASE_LINE);
    progress = '';
  }

  function write(report: string): void {
    clearProgress();
    stdout.write(report);
  }

  return {
    onScreen: stdout.isTTY === true && !env.CI,
    colour: stdout.isTTY === true && capable && !env.NO_COLOR,
    write,
    writeError: (usage) => void stderr.write(usage),
    clearProgress,
    print: (line, indent = 0) => write(`${' '.repeat(indent)}${harmlessLine(line)}\n`),
    notify(message) {
      clearProgress();
      stderr.write(`citeproof: ${message.split('\n').map(harmlessLine).join('\n  | ')}\n`);
    },
    showProgress(line) {
      if (!stderr.isTTY || !capable || line === progress) return;
      progress = line;
      // A line that wraps could not be erased, so wrapping is off while it is written.
      stderr.write(`${ERASE_LINE}\u001b[?7l${harmlessLine(line)}\u001b[?7h`);
    },
  };
}
