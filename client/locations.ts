import { Range, Selection, type TextEditor, TextEditorRevealType, Uri, ViewColumn, window, workspace } from 'vscode';
import type { Location } from 'vscode-languageclient';

export function toRange({ start, end }: Location['range']): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/** "chapters/one.md:12" */
export function describePlace({ uri, range }: Location): string {
  return `${workspace.asRelativePath(Uri.parse(uri))}:${range.start.line + 1}`;
}

/** Puts the cursor at its start, where the document is on show already, or else in the first column. */
export async function goTo(location: Location, options: { preserveFocus: boolean }): Promise<TextEditor> {
  const visible = window.visibleTextEditors.find(({ document }) => document.uri.toString() === location.uri);
  const viewColumn = visible?.viewColumn ?? ViewColumn.One;
  const editor = await window.showTextDocument(Uri.parse(location.uri), { viewColumn, ...options });
  const range = toRange(location.range);
  editor.selection = new Selection(range.start, range.start);
  editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
  return editor;
}
