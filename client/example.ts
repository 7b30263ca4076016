import { commands, type ExtensionContext, Uri, workspace } from 'vscode';

/** The writer gets a copy, because an update would take away what they changed in the extension's own folder. */
export async function openExample({ extensionUri, globalStorageUri }: ExtensionContext): Promise<void> {
  const folder = Uri.file(Uri.joinPath(globalStorageUri, 'example').fsPath);
  const draft = Uri.joinPath(folder, 'draft.md');
  const copied = await workspace.fs.stat(draft).then(Boolean, () => false);
  if (!copied) await workspace.fs.copy(Uri.joinPath(extensionUri, 'examples', 'ferry'), folder, { overwrite: true });
  await commands.executeCommand('vscode.open', draft);
}
