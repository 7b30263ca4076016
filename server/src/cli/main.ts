#!/usr/bin/env node
import { createNodeHost } from '../host/node-host';
import { EXIT } from './exit-status';
import { runProgram } from './program';
import { describeError } from './session';
import { createTerminal } from './terminal';

const terminal = createTerminal(process);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough. The exit status still tells the result.
  if (error.code !== 'EPIPE') crash(new Error(`The output could not be written: ${error.message}`));
});
// There is nowhere left to report this.
process.stderr.on('error', () => {});
process.on('uncaughtException', crash);

// If the work is somehow left unfinished, the run must not look clean.
process.exitCode = EXIT.couldNotRun;
runProgram(process.argv.slice(2), terminal, () => createNodeHost({ distFolder: __dirname })).then(
  (status) => (process.exitCode = status),
  crash,
);

function crash(error: unknown): never {
  terminal.notify(describeError(error));
  process.exit(EXIT.couldNotRun);
}
