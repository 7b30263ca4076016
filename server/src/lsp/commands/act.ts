import { userInfo } from 'node:os';
import { type Action, type Report, UserError } from '../../engine';
import type { ActionInput } from '../../protocol';
import { itemOf, requireReport } from '../items';
import { labelOf, locationOfPassage, shortened } from '../passages';
import type { Session } from '../session';
import { askStrongerJudge, findSource, rewrite } from './remote';
import { allowFolder, fetchSources, supplySource } from './sources';

/** Carries out a fix that is no plain edit. It resolves to the addresses of the documents that it edited, if any. */
export async function act(session: Session, action: Action, input: ActionInput): Promise<string[] | void> {
  if (action.type === 'download-model') return session.models.download();
  if (action.type === 'allow-folder') return allowFolder(session, action.folder);
  if (action.type === 'open-settings')
    return session.editor.tell(`Set citeproof.${action.setting} in your editor's settings for this language server.`);

  const report = await requireReport(session, session.documents.pathOf(action.draft));
  switch (action.type) {
    case 'read-passage':
      return readPassage(session, report, action.id);
    case 'sign-off':
      return signOff(session, report, action, input);
    case 'revoke':
      await session.engine.revoke(report, action.id);
      return showNewStanding(session, report);
    case 'ask-stronger-judge':
      return askStrongerJudge(session, report, action.id);
    case 'find-source':
      return findSource(session, report, action.id);
    case 'rewrite':
      return rewrite(session, report, action.id);
    case 'fetch':
      return fetchSources(session, report.path, [action.key]);
    case 'attach-file':
    case 'paste-passage':
      return supplySource(session, report, action.key, input);
  }
}

async function readPassage(session: Session, report: Report, id: string): Promise<void> {
  const [evidence] = itemOf(report, id)?.evidence ?? [];
  if (!evidence) throw new UserError('No passage of the source bears on this.');
  const location = evidence.line === undefined ? undefined : locationOfPassage(session, report, evidence);
  if (!location || !(await session.editor.show(location)))
    session.editor.tell(`${labelOf(report, evidence)}: “${shortened(evidence.quote, 1000)}”`);
}

async function signOff(
  session: Session,
  report: Report,
  { id, decision }: Extract<Action, { type: 'sign-off' }>,
  input: ActionInput,
): Promise<void> {
  const named = input.by?.trim() || session.settings.signer;
  const by = named || userInfo().username;
  await session.engine.sign(report, id, { by, decision, reason: input.reason?.trim() || undefined });
  if (!named) session.notices.warnOnce(`Signed as ${by}. To sign under another name, set citeproof.signer.`);
  await showNewStanding(session, report);
}

/** It waits, so that "sign off and go to the next" finds the item no longer blocking. */
async function showNewStanding({ drafts }: Session, { path }: Report): Promise<void> {
  void drafts.check(path);
  await drafts.current(path);
}
