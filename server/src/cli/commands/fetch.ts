import { UserError, type FetchedSource, type FetchReport } from '../../engine';
import { harmlessJson } from '../../reports/harmless';
import { findDrafts, shown, type SourcesFlag } from '../drafts';
import { EXIT, type ExitStatus } from '../exit-status';
import type { Session } from '../session';

export interface FetchFlags extends SourcesFlag {
  format: 'text' | 'json';
  key?: string[];
}

export async function fetchSources(session: Session, paths: string[], flags: FetchFlags): Promise<ExitStatus> {
  const { engine, terminal, signal } = session;
  const sources: FetchedSource[] = [];
  const changes: FetchReport['changed'] = [];
  const printSource = ({ ok, key, target, message }: FetchedSource): void => {
    terminal.print(`${ok ? 'ok' : 'failed'} [${key}] ${message.includes(target) ? '' : target}`);
    terminal.print(`- ${message}`, 2);
  };
  const onFetched = flags.format === 'text' ? printSource : undefined;
  for (const draft of await findDrafts(session, paths)) {
    terminal.showProgress(`Fetching the sources of ${shown(draft)}`);
    const report = await engine.fetch(draft, { sourcesFile: flags.sources, keys: flags.key, onFetched, signal });
    sources.push(...report.sources);
    changes.push(...report.changed);
  }
  const unknown = flags.key?.find((key) => !sources.some((source) => source.key === key));
  if (unknown) throw new UserError(`No cited source with an address or a DOI has the key "${unknown}".`);

  const changed = changes.map(({ before, after }) => ({
    id: after.id,
    file: shown(after.path),
    text: after.text,
    before: before.status,
    after: after.status,
  }));
  const fetched = sources.filter(({ ok }) => ok).length;
  if (flags.format === 'json') {
    terminal.write(harmlessJson({ sources, changed }));
  } else {
    for (const claim of changed) {
      terminal.print(`changed ${claim.file}, id ${claim.id}: was ${claim.before}, is now ${claim.after}`);
      terminal.print(`- ${claim.text}`, 2);
    }
    terminal.print(
      sources.length > 0 ? `Fetched ${fetched} of ${sources.length}.` : 'No cited source has an address or a DOI.',
    );
  }
  return fetched === sources.length ? EXIT.ok : EXIT.problems;
}
