import { findDrafts, shown } from '../drafts';
import { EXIT, type ExitStatus } from '../exit-status';
import type { Session } from '../session';

/** Entries that are already there are left as they are. */
export async function init(session: Session, paths: string[]): Promise<ExitStatus> {
  const { engine, terminal } = session;
  let edited = false;
  for (const draft of await findDrafts(session, paths.length > 0 ? paths : ['.'])) {
    const fix = await engine.initSources(draft);
    if (!fix) continue;
    await engine.applyEdits(fix.edits);
    for (const { path, before } of fix.edits) {
      terminal.print(
        `${before === undefined ? 'Made' : 'Added to'} ${shown(path)}, for the markers of ${shown(draft)}.`,
      );
    }
    edited = true;
  }
  terminal.print(
    edited
      ? 'Give each new entry its text, its file or its url. Then run citeproof check.'
      : 'Nothing to add: no marker lacks a source.',
  );
  return EXIT.ok;
}
