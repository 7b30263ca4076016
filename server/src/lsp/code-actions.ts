import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type Command,
} from 'vscode-languageserver';
import type { Action, Fix } from '../engine';
import { commandId, type Commands, FIXABLE_IN_BULK } from '../protocol';
import { diagnosticOf } from './diagnostics';
import { type FoundItem, itemsAt, standingOf } from './items';
import { sizeOf } from './model-download';
import type { Session } from './session';
import { findStale, workspaceEditOf } from './workspace-edit';

/** A hedge is judged before it is offered, so a long selection must not ask for the fixes of all its claims. */
const MOST_ITEMS = 20;

const BULK_FIXES = [
  { kind: 'correct', verb: 'Correct' },
  { kind: 'remove', verb: 'Remove' },
] as const;

export async function codeActions(
  session: Session,
  params: CodeActionParams,
  signal: AbortSignal,
): Promise<CodeAction[]> {
  const { textDocument, range, context } = params;
  if (context.only && !context.only.some((kind) => CodeActionKind.QuickFix.startsWith(kind))) return [];
  const path = session.documents.pathOf(textDocument.uri);
  const asked = context.triggerKind !== CodeActionTriggerKind.Automatic;
  // When drafts are not checked as they are typed, the squiggles outlive the text that they were drawn for.
  if (asked && session.drafts.outcomeOf(path)) await session.drafts.currentOrChecked(path);

  const found = await itemsAt(session, path, range);
  const flagged = found.filter(({ report, item }) => item.blocking || diagnosticOf(session, report, item));
  // A light bulb on every supported claim would be noise, so its fixes wait until they are asked for.
  const offered = asked && flagged.length === 0 ? found : flagged;
  const lists = await Promise.all(offered.slice(0, MOST_ITEMS).map((one) => actionsFor(session, one, signal)));
  return [...withoutRepeats(lists.flat()), ...bulkActions(session, flagged)];
}

/** Best first. */
export async function actionsFor(session: Session, found: FoundItem, signal: AbortSignal): Promise<CodeAction[]> {
  const { report, item } = found;
  if ('pending' in item && item.pending) return [];
  const diagnostic = diagnosticOf(session, report, item);
  const fixes = await session.engine.fixes(report, item.id, signal);
  // Picking this fix is the writer's consent to the download, so it must name the size.
  const size = fixes.some(isDownload) ? sizeOf(await session.engine.missingModels().catch(() => [])) : '';
  return fixes
    .filter((fix) => fix.kind === 'action' || !findStale(session, fix.edits))
    .map((fix) => ({
      title: isDownload(fix) ? `${fix.title} (${size})` : fix.title,
      kind: CodeActionKind.QuickFix,
      ...(diagnostic && { diagnostics: [diagnostic] }),
      ...(fix.kind === 'correct' && { isPreferred: true }),
      ...effectOf(session, fix, item.path),
    }));
}

function isDownload(fix: Fix): boolean {
  return fix.kind === 'action' && fix.action.type === 'download-model';
}

function effectOf(session: Session, fix: Fix, file: string): Pick<CodeAction, 'edit' | 'command'> {
  if (fix.kind === 'action') return { command: command(fix.title, 'act', { action: addressed(session, fix.action) }) };
  const edit = workspaceEditOf(session, fix.edits);
  const [only, ...others] = fix.edits;
  const start = only?.replacements[0]?.range.start;
  // The writer must see an edit that lands wholly in another file: a new entry has yet to be filled in.
  if (!only || !start || others.length > 0 || only.path === file) return { edit };
  if (!session.editor.capabilities.window?.showDocument?.support) return { edit };
  const place = session.documents.locationOf({ path: only.path, range: { start, end: start } });
  return { edit, command: command(fix.title, 'reveal', place) };
}

/** The engine names a draft by its path, and an editor by its address. An untitled draft has only the latter. */
function addressed({ documents }: Session, action: Action): Action {
  return 'draft' in action ? { ...action, draft: documents.uriOf(action.draft) } : action;
}

/** A claim and a finding about it often share a fix. */
function withoutRepeats(actions: CodeAction[]): CodeAction[] {
  const distinct = new Map<string, CodeAction>();
  for (const action of actions) {
    const key = JSON.stringify([action.title, action.edit, action.command]);
    const first = distinct.get(key);
    if (first) first.diagnostics = [...(first.diagnostics ?? []), ...(action.diagnostics ?? [])];
    else distinct.set(key, action);
  }
  return [...distinct.values()];
}

function bulkActions({ documents }: Session, flagged: FoundItem[]): CodeAction[] {
  return BULK_FIXES.flatMap(({ kind, verb }) => {
    const claims = flagged
      .filter(({ item }) => FIXABLE_IN_BULK[kind].includes(standingOf(item)))
      .map(({ report, item }) => ({ uri: documents.uriOf(report.path), id: item.id }));
    const title = `${verb} the ${claims.length} selected claims, with a preview…`;
    return claims.length > 1
      ? [{ title, kind: CodeActionKind.QuickFix, command: command(title, 'bulkFix', { kind, claims }) }]
      : [];
  });
}

function command<Name extends keyof Commands>(title: string, name: Name, argument: Commands[Name][0]): Command {
  return { title, command: commandId(name), arguments: [argument] };
}
