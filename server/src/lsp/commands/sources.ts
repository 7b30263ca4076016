import { type EditFix, type FetchReport, type Report, UserError } from '../../engine';
import type { ActionInput } from '../../protocol';
import { requireReport } from '../items';
import { shortened } from '../passages';
import type { Session } from '../session';
import { applyInEditor } from '../workspace-edit';

/** A message has room for this many. The log has them all. */
const MOST_LISTED = 3;

export async function fetchSources(session: Session, file: string, keys?: string[]): Promise<void> {
  const { engine, editor, drafts } = session;
  const { path } = await requireReport(session, file);
  const fetched = await editor.withProgress('Fetching cited pages', ({ signal, report }) =>
    engine.fetch(path, {
      keys,
      signal,
      onFetched({ target, message }) {
        report(target);
        editor.log(`${target}: ${message}`);
      },
    }),
  );
  if (fetched?.sources.some(({ ok }) => !ok)) editor.warn(describeFetch(fetched));
  else if (fetched) editor.tell(describeFetch(fetched));
  await drafts.check(path);
}

function describeFetch({ sources, changed }: FetchReport): string {
  if (sources.length === 0) return 'This draft cites no address or DOI to fetch.';
  const failed = sources.filter(({ ok }) => !ok);
  const changes = changed.map(
    ({ before, after }) => `“${shortened(after.text, 60)}” was ${before.status} and is now ${after.status}.`,
  );
  return [
    `Fetched ${sources.length - failed.length} of ${sources.length}.`,
    ...firstFew(failed.map(({ target, message }) => `${target}: ${message}`)),
    ...firstFew(changes),
  ].join(' ');
}

function firstFew(lines: string[]): string[] {
  const more = lines.length - MOST_LISTED;
  return more > 0 ? [...lines.slice(0, MOST_LISTED), `And ${more} more.`] : lines;
}

export async function checkLinks(session: Session, path: string): Promise<void> {
  const fix = await session.engine.countLinks(await requireReport(session, path));
  if (!fix) return session.editor.tell("This draft's links count as citations already.");
  await applyInEditor(session, fix);
}

export async function initSources(session: Session, path: string): Promise<void> {
  const fix = await session.engine.initSources(path);
  if (!fix) return session.editor.tell('Every key that this draft cites has an entry already.');
  await applyAndShow(session, fix);
}

/** An editor that cannot ask for a passage or a file gets an empty entry, to be filled in by hand. */
export async function supplySource(
  session: Session,
  report: Report,
  key: string,
  input: ActionInput,
): Promise<string[]> {
  const { file, text } = input;
  const fix = await session.engine.supplySource(report, key, file === undefined ? { text: text ?? '' } : { file });
  if (file !== undefined || text !== undefined) return applyInEditor(session, fix);
  session.editor.tell(`In the entry for ${key}, paste the passage as its "text", or name a "file" in its place.`);
  return applyAndShow(session, fix);
}

/** LSP cannot write the user's settings, so this lasts until they change or the editor closes. */
export function allowFolder(session: Session, folder: string): void {
  const { settings, editor } = session;
  session.useSettings({ ...settings, allowedFolders: [...settings.allowedFolders, folder] });
  editor.tell(`${folder} is allowed for this session. To keep it so, add it to citeproof.allowedFolders.`);
}

async function applyAndShow(session: Session, fix: EditFix): Promise<string[]> {
  const edited = await applyInEditor(session, fix);
  const start = fix.edits[0]?.replacements[0]?.range.start;
  if (!edited[0] || !start) throw new UserError('The editor did not make the edit.');
  await session.editor.show({ uri: edited[0], range: { start, end: start } });
  return edited;
}
