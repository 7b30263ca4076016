import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { type Connection, type Location, type Range, TextDocumentSaveReason } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { DRAFT_EXTENSION, DRAFT_LANGUAGES } from '../protocol';
import { sha256 } from '../text/hash';

export interface DocumentListener {
  opened(path: string, document: TextDocument): void;
  /** `focus` is the offset of the edit. */
  edited(path: string, document: TextDocument, focus: number): void;
  saved(path: string, how: 'by-hand' | 'automatically'): void;
  closed(path: string): void;
}

/** The documents that the editor has open, and the mapping between its addresses and the engine's paths. */
export class Documents {
  private readonly open = new Map<string, TextDocument>();
  private readonly unsavedFolder: string;

  /** A draft with no file takes its sources from `workspaceFolder`. */
  constructor(workspaceFolder: string | undefined) {
    this.unsavedFolder = workspaceFolder ?? join(tmpdir(), `citeproof-unsaved-${process.pid}`);
  }

  listen(connection: Connection, listener: DocumentListener): void {
    const savingByItself = new Set<string>();
    connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
      const document = TextDocument.create(uri, languageId, version, text);
      this.open.set(this.pathOf(uri), document);
      listener.opened(this.pathOf(uri), document);
    });
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
      const document = this.at(this.pathOf(uri));
      const last = contentChanges.at(-1);
      if (!document) return;
      const before = document.getText();
      TextDocument.update(document, contentChanges, version);
      const focus =
        last && 'range' in last ? document.offsetAt(last.range.start) : firstDifference(before, document.getText());
      listener.edited(this.pathOf(uri), document, focus);
    });
    connection.onWillSaveTextDocument(({ textDocument: { uri }, reason }) => {
      if (reason === TextDocumentSaveReason.Manual) savingByItself.delete(uri);
      else savingByItself.add(uri);
    });
    connection.onDidSaveTextDocument(({ textDocument: { uri } }) =>
      listener.saved(this.pathOf(uri), savingByItself.delete(uri) ? 'automatically' : 'by-hand'),
    );
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
      const path = this.pathOf(uri);
      listener.closed(path);
      this.open.delete(path);
    });
  }

  at(path: string): TextDocument | undefined {
    return this.open.get(path);
  }

  pathOf(uri: string): string {
    const parsed = URI.parse(uri);
    if (parsed.scheme === 'file') return parsed.fsPath;
    const extension = DRAFT_EXTENSION.exec(parsed.path)?.[0] ?? '.md';
    return join(this.unsavedFolder, `${posix.parse(parsed.path).name}-${sha256(uri).slice(0, 8)}${extension}`);
  }

  /** An open document keeps the editor's own spelling of its address. */
  uriOf(path: string): string {
    return this.at(path)?.uri ?? URI.file(path).toString();
  }

  locationOf({ path, range }: { path: string; range: Range }): Location {
    return { uri: this.uriOf(path), range };
  }
}

export function isDraft({ uri, languageId }: TextDocument): boolean {
  return DRAFT_LANGUAGES.includes(languageId) || DRAFT_EXTENSION.test(URI.parse(uri).path);
}

function firstDifference(a: string, b: string): number {
  let offset = 0;
  while (offset < a.length && a.charCodeAt(offset) === b.charCodeAt(offset)) offset++;
  return offset;
}
