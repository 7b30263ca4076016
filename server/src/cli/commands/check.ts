import fs from 'node:fs/promises';
import path from 'node:path';
import { version } from '../../../../package.json';
import { UserError, type Report, type RunFailure } from '../../engine';
import { renderReport, type Format } from '../../reports/formats';
import { summariseRun, type Run } from '../../reports/run';
import { checkDraft, findDrafts, shown, type SourcesFlag } from '../drafts';
import { EXIT, type ExitStatus } from '../exit-status';
import { describeError, type Session } from '../session';

export interface CheckFlags extends SourcesFlag {
  format: Format;
  output?: string;
  quiet?: boolean;
  watch?: boolean;
  secondLook?: boolean;
  exitZero?: boolean;
}

export async function check(session: Session, paths: string[], flags: CheckFlags): Promise<ExitStatus> {
  const run = await checkAndReport(session, await findDrafts(session, paths), flags);
  if (run.failures.length > 0) return EXIT.couldNotRun;
  return run.summary.publishable || flags.exitZero ? EXIT.ok : EXIT.problems;
}

export async function checkAndReport(session: Session, drafts: string[], flags: CheckFlags): Promise<Run> {
  const { terminal } = session;
  const { reports, failures } = await checkEach(session, drafts, flags);
  const run = runOf(session, reports, failures);
  const { format, output, quiet } = flags;
  if (output) {
    await refuseToOverwrite(output, [...drafts, ...reports.flatMap((report) => report.dependencies)]);
    await writeReport(output, await renderReport(run, format, { quiet, colour: false, onScreen: false }));
    terminal.notify(`Wrote ${shown(output)}.`);
  } else {
    terminal.write(await renderReport(run, format, { quiet, colour: terminal.colour, onScreen: terminal.onScreen }));
  }
  if (flags.secondLook && format === 'text') await askAgain(session, reports);
  for (const { message } of run.failures) terminal.notify(message);
  return run;
}

export function runOf({ engine }: Session, reports: Report[], failures: RunFailure[] = []): Run {
  const circumstances = { folder: process.cwd(), version, checkedAt: new Date() };
  return summariseRun({ reports, failures, spending: engine.spending(), ...circumstances });
}

/** A draft that cannot be read hides no other. A bad key stops the run. */
async function checkEach(
  session: Session,
  drafts: string[],
  flags: CheckFlags,
): Promise<{ reports: Report[]; failures: RunFailure[] }> {
  const reports: Report[] = [];
  const failures: RunFailure[] = [];
  for (const draft of drafts) {
    try {
      const report = await checkDraft(session, draft, flags);
      reports.push(report);
      if (report.failures.some(({ kind }) => kind === 'bad-key')) break;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      failures.push({ kind: 'broken-file', message: error.message });
    }
  }
  return { reports, failures };
}

async function askAgain({ engine, terminal }: Session, reports: Report[]): Promise<void> {
  for (const report of reports) {
    const questions = await engine.secondLook(report);
    if (questions.length === 0) continue;
    terminal.print('');
    terminal.print(`A second look at ${shown(report.path)}:`);
    for (const { claim, question } of questions) {
      const hidden = !terminal.onScreen && report.claims.some(({ id, confidential }) => id === claim && confidential);
      terminal.print(`id ${claim}: ${hidden ? 'Read its confidential source once more.' : question}`, 2);
    }
  }
}

async function refuseToOverwrite(output: string, inputs: string[]): Promise<void> {
  const real = (file: string): Promise<string> => fs.realpath(file).catch(() => file);
  if ((await Promise.all([...new Set(inputs)].map(real))).includes(await real(output))) {
    throw new UserError(`The check reads ${shown(output)}, so the report cannot go there. Name another file.`);
  }
}

async function writeReport(output: string, report: string): Promise<void> {
  try {
    await fs.mkdir(path.dirname(output), { recursive: true });
    await fs.writeFile(output, report);
  } catch (error) {
    throw new UserError(`The report could not be written to ${shown(output)}. ${describeError(error)}`);
  }
}
