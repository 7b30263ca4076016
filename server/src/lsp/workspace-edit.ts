import { basename } from 'node:path';
import { CreateFile, TextDocumentEdit, type WorkspaceEdit } from 'vscode-languageserver';
import { type FileEdit, UserError } from '../engine';
import type { Session } from './session';

const PREVIEW = 'preview';

/**
 * In the richest form that the editor takes. With versions, it refuses the edit if the text has changed since.
 * With `previewTitle`, it shows the changes before it makes them.
 */
export function workspaceEditOf(session: Session, edits: FileEdit[], previewTitle?: string): WorkspaceEdit {
  const { documents, editor } = session;
  const able = editor.capabilities.workspace?.workspaceEdit;
  const previewed = previewTitle !== undefined && canPreview(session);
  const files = edits.map(({ path, before, replacements }) => ({
    uri: documents.uriOf(path),
    version: documents.at(path)?.version ?? null,
    isNew: before === undefined,
    edits: replacements.map(({ range, text }) => ({
      range,
      newText: text,
      ...(previewed && { annotationId: PREVIEW }),
    })),
  }));
  if (!able?.documentChanges) return { changes: Object.fromEntries(files.map(({ uri, edits }) => [uri, edits])) };
  return {
    documentChanges: files.flatMap(({ uri, version, isNew, edits }) => [
      ...(isNew && able.resourceOperations?.includes('create') ? [CreateFile.create(uri)] : []),
      TextDocumentEdit.create({ uri, version }, edits),
    ]),
    ...(previewed && { changeAnnotations: { [PREVIEW]: { label: previewTitle, needsConfirmation: true } } }),
  };
}

export function canPreview({ editor }: Session): boolean {
  const able = editor.capabilities.workspace?.workspaceEdit;
  return Boolean(able?.documentChanges && able.changeAnnotationSupport);
}

/** The first edit whose document has changed since the edit was made. */
export function findStale({ documents }: Session, edits: FileEdit[]): FileEdit | undefined {
  return edits.find(({ path, before }) => {
    const text = documents.at(path)?.getText();
    return text !== undefined && text !== (before ?? '');
  });
}

/** Resolves to the addresses that were edited: none, if the writer turned the preview down. */
export async function applyInEditor(
  session: Session,
  fix: { title: string; edits: FileEdit[] },
  how: 'at-once' | 'previewed' = 'at-once',
): Promise<string[]> {
  const stale = findStale(session, fix.edits);
  if (stale) throw new UserError(`${basename(stale.path)} changed meanwhile, so nothing was edited. Try again.`);
  const edit = workspaceEditOf(session, fix.edits, how === 'previewed' ? fix.title : undefined);
  const { applied } = await session.editor.connection.workspace.applyEdit({ label: fix.title, edit });
  return applied ? fix.edits.map(({ path }) => session.documents.uriOf(path)) : [];
}
