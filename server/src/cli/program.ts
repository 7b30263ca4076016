import { Command, CommanderError, Option } from 'commander';
import { version } from '../../../package.json';
import type { Host } from '../engine';
import { FORMATS } from '../reports/formats';
import { harmlessLine } from '../reports/harmless';
import { check, type CheckFlags } from './commands/check';
import { doctor, type DoctorFlags } from './commands/doctor';
import { download } from './commands/download';
import { fetchSources, type FetchFlags } from './commands/fetch';
import { find, type FindFlags } from './commands/find';
import { init } from './commands/init';
import { serveMcp } from './commands/mcp';
import { sign, type SignFlags } from './commands/sign';
import { watch } from './commands/watch';
import { EXIT, type ExitStatus } from './exit-status';
import { describeError, runSession, type Session } from './session';
import { absolute, judgeFlags, repeatable, searchFlags, sourceFlags, webFlags } from './setting-flags';
import type { Terminal } from './terminal';

const EPILOGUE = `
Exit status: 0 publishable, 1 not publishable, 2 the check could not run.
CITEPROOF_MODEL_DIR moves the downloaded models, and CITEPROOF_CACHE_DIR the cached verdicts.`;

/** Reads the command line, runs the command that it names, and gives the exit status. */
export async function runProgram(args: string[], terminal: Terminal, createHost: () => Host): Promise<number> {
  let status: number = EXIT.ok;
  const program = new Command('citeproof')
    .description('Checks each cited claim in a Markdown draft against its source, on your own machine.')
    .version(version)
    .addHelpText('after', EPILOGUE)
    .configureOutput({
      writeOut: (help) => terminal.write(help),
      writeErr: (help) => terminal.writeError(help),
      outputError: (message) => terminal.notify(harmlessLine(message.replace(/^error: /, ''))),
    })
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();

  function define<Flags>(
    usage: string,
    description: string,
    options: Option[],
    run: (session: Session, paths: string[], flags: Flags) => Promise<ExitStatus>,
  ): Command {
    const command = program.command(usage).description(description);
    for (const option of options) command.addOption(option);
    return command.action(async () => {
      const flags = command.opts<Flags & Record<string, unknown>>();
      status = await runSession(flags, terminal, createHost(), (session) => run(session, command.args, flags));
    });
  }

  define<CheckFlags>(
    'check <path...>',
    'check drafts, folders of drafts or claims files',
    [...checkFlags(), ...engineFlags(), ...webFlags().map((option) => option.hideHelp())],
    (session, paths, flags) => (flags.watch ? watch : check)(session, paths, flags),
  ).addHelpText('after', EPILOGUE);
  define<FetchFlags>(
    'fetch <path...>',
    'save a snapshot of each cited address, and look up each DOI',
    [
      new Option('--key <key>', 'fetch only this source (repeatable)').argParser(repeatable(String)),
      textOrJson(),
      ...webFlags(),
      ...engineFlags(),
    ],
    fetchSources,
  );
  define<FindFlags>(
    'find <draft>',
    'look for a source that supports a claim: in the project, then on the web',
    [...findFlags(), ...searchFlags(), ...webFlags(), ...engineFlags()],
    find,
  );
  define<SignFlags>('sign <draft>', 'accept or reject a claim or a finding', [...signFlags(), ...engineFlags()], sign);
  define('init [path...]', "make a sources file, or add to it, from a draft's markers", [], init);
  define<DoctorFlags>(
    'doctor',
    'report on the models, the runtime, the judge and the folders',
    [new Option('--test', 'also ask each judge one made-up question'), textOrJson(), ...engineFlags()],
    doctor,
  );
  define('download', 'download the local models now, not when first needed', judgeFlags(), download);
  define(
    'mcp [folder...]',
    'serve the check to a writing assistant, over the Model Context Protocol',
    engineFlags(),
    serveMcp,
  );
  program
    .command('lsp')
    .description('start the language server')
    .option('--stdio', 'talk over standard input and output (the only way)')
    .addOption(new Option('--clientProcessId <pid>').hideHelp())
    .action(async () => (await import('../lsp/server')).startLanguageServer());

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.couldNotRun;
    terminal.notify(describeError(error));
    return EXIT.couldNotRun;
  }
  return status;
}

function engineFlags(): Option[] {
  return [...sourceFlags(), ...judgeFlags()];
}

function checkFlags(): Option[] {
  return [
    new Option('-f, --format <format>', "the report's format").choices(FORMATS).default('text'),
    new Option('-o, --output <file>', 'write the report to this file').argParser(absolute),
    new Option('-q, --quiet', 'in text, list only what needs attention'),
    new Option('-w, --watch', 'check again whenever a draft or a source changes'),
    new Option('--second-look', "in text, ask about a publishable draft's weakest greens"),
    new Option('--exit-zero', 'exit 0 even if the draft is not publishable'),
  ];
}

function findFlags(): Option[] {
  return [
    claimFlag('only this claim, not every unsupported one (repeatable)'),
    new Option('--offline', "search only the project's own sources"),
    textOrJson(),
  ];
}

function signFlags(): Option[] {
  return [
    claimFlag('the id of a claim or a finding, as check prints it (repeatable)').makeOptionMandatory(),
    new Option('--by <name>', 'who decides'),
    new Option('--reason <text>', 'why'),
    new Option('--reject', 'block the claim, even if it is supported'),
    new Option('--revoke', 'take an earlier decision back').conflicts(['reject', 'reason']),
  ];
}

function claimFlag(description: string): Option {
  return new Option('--claim <id>', description).argParser(repeatable(String));
}

function textOrJson(): Option {
  return new Option('-f, --format <format>', "the output's format").choices(['text', 'json']).default('text');
}
