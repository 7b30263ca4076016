import { UserError, type FoundSource, type Report, type ReportedClaim } from '../../engine';
import { WITHHELD } from '../../reports/confidential';
import { harmlessJson } from '../../reports/harmless';
import { checkOnlyDraft, downloadOnce, shown, type SourcesFlag } from '../drafts';
import { EXIT, type ExitStatus } from '../exit-status';
import type { Session } from '../session';
import { unknownId } from './sign';

export interface FindFlags extends SourcesFlag {
  format: 'text' | 'json';
  claim?: string[];
  offline?: boolean;
}

interface Search {
  id: string;
  file: string;
  text: string;
  found: Pick<FoundSource, 'source' | 'title' | 'quote'>[];
}

/** Only suggests: the draft is the writer's to change. */
export async function find(session: Session, paths: string[], flags: FindFlags): Promise<ExitStatus> {
  const { engine, terminal, signal } = session;
  const report = await checkOnlyDraft(session, paths, flags);
  const showConfidential = terminal.onScreen && flags.format === 'text';
  const searches: Search[] = [];
  let webFailure: string | undefined;
  const claims = chosenClaims(report, flags.claim);
  // The project's sources are searched by the local judge, whichever judge checks the draft.
  const localFailure = claims.length > 0 ? await downloadOnce(session) : undefined;

  for (const { id, path, text, confidential } of claims) {
    terminal.showProgress(`Looking for a source for ${id}`);
    let found = await engine.findSource(report, id, { web: false, signal });
    try {
      if (found.length === 0 && !flags.offline && !confidential && webFailure === undefined) {
        found = await engine.findSource(report, id, { web: true, signal });
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      webFailure = error.message;
    }
    const offers = found.map(({ source, title, quote, confidential: secret }) =>
      secret && !showConfidential ? { source, quote: WITHHELD } : { source, title, quote },
    );
    searches.push({ id, file: shown(path), text, found: offers });
  }

  if (flags.format === 'json') terminal.write(harmlessJson({ claims: searches }));
  else printSearches(session, searches);
  if (localFailure) terminal.notify(`The project's sources could not be searched. ${localFailure}`);
  if (webFailure) terminal.notify(`The web could not be searched. ${webFailure} Or add --offline.`);
  if (searches.every(({ found }) => found.length > 0)) return EXIT.ok;
  return (localFailure ?? webFailure) ? EXIT.couldNotRun : EXIT.problems;
}

function chosenClaims(report: Report, ids: string[] | undefined): ReportedClaim[] {
  if (!ids) return report.claims.filter(({ status, blocking }) => blocking && /^(unsupported|escalate)$/.test(status));
  return ids.map((id) => {
    const claim = report.claims.find((candidate) => candidate.id === id);
    if (!claim) throw unknownId(report, id);
    return claim;
  });
}

function printSearches({ terminal }: Session, searches: Search[]): void {
  if (searches.length === 0) terminal.print('No claim is in need of another source.');
  for (const { id, file, text, found } of searches) {
    terminal.print(`${file}, id ${id}: ${text}`);
    if (found.length === 0) terminal.print('No source that supports it was found.', 2);
    for (const { source, title, quote } of found) {
      terminal.print(`Cite ${source}${title ? ` (${title})` : ''}: “${quote}”`, 2);
    }
  }
}
