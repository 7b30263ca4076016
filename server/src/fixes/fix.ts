import { z } from 'zod';
import { createLineIndex, type Range } from '../text/line-index';
import type { Replacement } from '../text/span';

/** A plain edit, or an action that the front end carries out. A list of fixes is ordered best first. */
export type Fix = EditFix | ActionFix;

export interface EditFix {
  title: string;
  kind: 'correct' | 'hedge' | 'remove' | 'remove-leaving-mark' | 'cite' | 'rewrite' | 'ignore' | 'mend';
  edits: FileEdit[];
}

export interface ActionFix {
  title: string;
  kind: 'action';
  action: Action;
}

export interface FileEdit {
  path: string;
  /** The text that the replacements index: refuse the edit if the file now differs. `undefined` means a new file. */
  before: string | undefined;
  replacements: (Replacement & { range: Range })[];
}

const target = { draft: z.string(), id: z.string() };
const source = { draft: z.string(), key: z.string() };

/** Actions travel through the editor as JSON, and are read back with this. */
export const actionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('read-passage'), ...target }),
  z.object({ type: z.literal('sign-off'), ...target, decision: z.enum(['accept', 'reject']) }),
  z.object({ type: z.literal('revoke'), ...target }),
  z.object({ type: z.literal('ask-stronger-judge'), ...target }),
  z.object({ type: z.literal('find-source'), ...target }),
  z.object({ type: z.literal('rewrite'), ...target }),
  z.object({ type: z.literal('fetch'), ...source }),
  z.object({ type: z.literal('attach-file'), ...source }),
  z.object({ type: z.literal('paste-passage'), ...source }),
  z.object({ type: z.literal('allow-folder'), folder: z.string() }),
  z.object({ type: z.literal('download-model') }),
  z.object({ type: z.literal('open-settings'), setting: z.string() }),
]);

export type Action = z.infer<typeof actionSchema>;

/** `undefined` if there is nothing to replace. */
export function editFix(
  title: string,
  kind: EditFix['kind'],
  file: { path: string; text: string | undefined },
  replacements: readonly Replacement[] | undefined,
): EditFix | undefined {
  return replacements?.length ? { title, kind, edits: [fileEdit(file, replacements)] } : undefined;
}

export function fileEdit(
  file: { path: string; text: string | undefined },
  replacements: readonly Replacement[],
): FileEdit {
  const lines = createLineIndex(file.text ?? '');
  return {
    path: file.path,
    before: file.text,
    replacements: replacements.map(({ span, text }) => ({ span, text, range: lines.rangeOf(span) })),
  };
}

export function actionFix(title: string, action: Action): ActionFix {
  return { title, kind: 'action', action };
}
