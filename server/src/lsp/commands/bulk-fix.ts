import type { FileEdit } from '../../engine';
import type { BulkFixKind, ItemId } from '../../protocol';
import { requireReport } from '../items';
import type { Session } from '../session';
import { applyInEditor, canPreview } from '../workspace-edit';

const WORDING = {
  correct: { title: 'Correct the figures', none: 'None of these claims has a figure that its source can correct.' },
  remove: { title: 'Remove the claims', none: 'None of these claims can be removed.' },
};

/** The claims may lie in several drafts. It is one edit, and one undo step. */
export async function bulkFix(session: Session, kind: BulkFixKind, claims: ItemId[]): Promise<void> {
  const { documents, editor, engine } = session;
  const { title, none } = WORDING[kind];
  const edits: FileEdit[] = [];
  const steps: string[] = [];
  for (const draft of new Set(claims.map(({ uri }) => uri))) {
    const ids = claims.filter(({ uri }) => uri === draft).map(({ id }) => id);
    const fix = await engine.bulkFix(await requireReport(session, documents.pathOf(draft)), kind, ids);
    if (!fix) continue;
    // Two drafts may include the same file.
    edits.push(...fix.edits.filter(({ path }) => !edits.some((edit) => edit.path === path)));
    steps.push(fix.title);
  }
  if (edits.length === 0) return editor.tell(none);
  if (canPreview(session) || (await editor.ask(`${steps.join('; ')}?`, 'Apply', 'Cancel')) === 'Apply')
    await applyInEditor(session, { title, edits }, 'previewed');
}
