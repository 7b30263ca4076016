import {
  Disposable,
  type Range,
  Selection,
  type TextEditor,
  TextEditorRevealType,
  ThemeColor,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { SOURCE_SCHEME, type SourceQuery, SourceTextRequest } from '../server/src/protocol';
import { createLineIndex } from '../server/src/text/line-index';
import { toRange } from './locations';
import type { Server } from './server';

/** VS Code puts the cursor where the link said, which is the top, just after it shows the document. */
const AFTER_OPENING_MS = 80;

/** Read-only documents with the text of a PDF, a web page or a Word file, opened at the marked passage. */
export class SourceDocuments implements Disposable {
  private readonly highlight = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor('editor.findMatchHighlightBackground'),
    outline: '1px dotted',
    outlineColor: new ThemeColor('contrastActiveBorder'),
  });
  /** The passage by line and column, because VS Code changes the line breaks that its offsets count. */
  private readonly passages = new Map<string, Range>();
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.highlight,
      workspace.registerTextDocumentContentProvider(SOURCE_SCHEME, {
        provideTextDocumentContent: (uri) => this.textOf(uri),
      }),
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor?.document.uri.scheme === SOURCE_SCHEME) setTimeout(() => this.mark(editor), AFTER_OPENING_MS);
      }),
      workspace.onDidCloseTextDocument(({ uri }) => this.passages.delete(uri.toString())),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async textOf(uri: Uri): Promise<string> {
    const query = JSON.parse(uri.query) as SourceQuery;
    const text = await this.server.request(SourceTextRequest, query);
    if (text === null) return 'This source can no longer be read.';
    this.passages.set(uri.toString(), toRange(createLineIndex(text).rangeOf(query)));
    return text;
  }

  private mark(editor: TextEditor): void {
    const passage = this.passages.get(editor.document.uri.toString());
    if (!passage) return;
    editor.setDecorations(this.highlight, [passage]);
    if (editor.document.offsetAt(editor.selection.active) > 0) return;
    editor.selection = new Selection(passage.start, passage.start);
    editor.revealRange(passage, TextEditorRevealType.InCenter);
  }
}
