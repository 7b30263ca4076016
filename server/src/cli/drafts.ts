import path from 'node:path';
import { UserError, type Report } from '../engine';
import { formatBytes } from '../models/model-error';
import { displayPath } from '../reports/run';
import type { Session } from './session';

export interface SourcesFlag {
  sources?: string;
}

// Read as a draft, it would have no claims, and pass.
const SOURCE_LIST = /\.(ya?ml|bib|ris)$/i;

/** Each draft once, in the order named. Finding none is an error, so that a wrong folder cannot pass. */
export async function findDrafts({ engine }: Session, paths: string[]): Promise<string[]> {
  const list = paths.find((given) => SOURCE_LIST.test(given));
  if (list)
    throw new UserError(`${list} is not a draft. Name the Markdown file, its folder, or a claims file in JSON.`);
  const drafts = new Set<string>();
  for (const given of paths) for (const draft of await engine.listDrafts(path.resolve(given))) drafts.add(draft);
  if (drafts.size === 0) throw new UserError(`There is no Markdown draft in ${paths.join(', ')}.`);
  return [...drafts];
}

/** For the commands that work on a single draft. */
export async function checkOnlyDraft(session: Session, paths: string[], flags: SourcesFlag): Promise<Report> {
  const [draft, ...others] = await findDrafts(session, paths);
  if (!draft || others.length > 0) throw new UserError(`${paths.join(', ')} holds several drafts. Name one.`);
  const report = await checkDraft(session, draft, flags);
  if (report.failures.length > 0) throw new UserError(report.failures.map(({ message }) => message).join('\n'));
  return report;
}

/** Downloads the models if a claim needs them. If that fails, the report's failure says why. */
export async function checkDraft(session: Session, draft: string, flags: SourcesFlag): Promise<Report> {
  const { engine, terminal, signal } = session;
  const check = (): Promise<Report> =>
    engine.check(draft, {
      sourcesFile: flags.sources,
      signal,
      onProgress: ({ summary: { claims, pending } }) =>
        terminal.showProgress(`Checking ${shown(draft)}: ${claims - pending} of ${claims} claims`),
    });
  const report = await check();
  if (!report.failures.some(({ kind }) => kind === 'model-missing')) return report;
  const message = await downloadOnce(session);
  if (message === undefined) return check();
  report.failures = report.failures.map((failure) =>
    failure.kind === 'model-missing' ? { ...failure, message } : failure,
  );
  return report;
}

export async function downloadModels({ engine, terminal, signal }: Session): Promise<void> {
  const missing = await engine.missingModels();
  const names = missing.map(({ repository, bytes }) => (bytes ? `${repository} (${formatBytes(bytes)})` : repository));
  if (names.length > 0) terminal.notify(`Downloading ${names.join(' and ')}. This is needed only once.`);
  await engine.downloadModels({
    signal,
    onProgress: ({ repository, receivedBytes, totalBytes }) =>
      terminal.showProgress(`${repository}: ${formatBytes(receivedBytes)} of ${formatBytes(totalBytes)}`),
  });
}

export function shown(file: string): string {
  return displayPath(file, process.cwd());
}

/** Gives the reason if it fails. One failure does for all the drafts of a run. */
export async function downloadOnce(session: Session): Promise<string | undefined> {
  try {
    if (session.downloadFailure === undefined) await downloadModels(session);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    session.downloadFailure = error.message;
  }
  return session.downloadFailure;
}
