import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import {
  type ApplyWorkspaceEditParams,
  type ClientCapabilities,
  type CodeAction,
  createMessageConnection,
  type Diagnostic,
  type MessageConnection,
  type Position,
  type PublishDiagnosticsParams,
  type ShowMessageRequestParams,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { commandId, type Commands, type DraftStatus, type InitializationOptions } from '../../server/src/protocol';
import { built } from './built';

export interface LspClientOptions {
  files?: Record<string, string>;
  /** None by default: the barest client that LSP allows. */
  capabilities?: ClientCapabilities;
  initializationOptions?: InitializationOptions;
  env?: Record<string, string>;
  /** Works in this folder, with its cache, in place of a new one. */
  home?: string;
  /** Picks the title of an answer. By default a question is dismissed. */
  answer?: (question: ShowMessageRequestParams) => string | undefined;
}

/** Drives the bundled language server over its standard streams, as an editor does. Files are named within its folder. */
export class LspClient {
  readonly home: string;
  readonly folder: string;
  readonly process: ChildProcess;
  readonly connection: MessageConnection;
  readonly statuses: DraftStatus[] = [];
  /** Shown messages and questions, in order. */
  readonly messages: string[] = [];
  readonly log: string[] = [];
  readonly appliedEdits: WorkspaceEdit[] = [];
  private readonly published = new Map<string, PublishDiagnosticsParams>();
  private readonly documents = new Map<string, TextDocument>();
  private readonly news = new EventEmitter();

  private constructor(options: LspClientOptions) {
    this.home = options.home ?? fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'citeproof-lsp-')));
    this.folder = path.join(this.home, 'desk');
    fs.mkdirSync(this.folder, { recursive: true });
    for (const [name, text] of Object.entries(options.files ?? {})) this.write(name, text);
    const env = { ...process.env, CITEPROOF_CACHE_DIR: path.join(this.home, 'cache'), ...options.env };
    const child = spawn(process.execPath, [built('server'), '--stdio'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
    this.process = child;
    this.connection = createMessageConnection(child.stdout, child.stdin);

    const on = <Params>(method: string, take: (params: Params) => unknown): void => {
      const handle = (params: Params): unknown => {
        const result = take(params);
        this.news.emit('news');
        return result ?? null;
      };
      this.connection.onNotification(method, (params: Params) => void handle(params));
      this.connection.onRequest(method, handle);
    };
    on<DraftStatus>('citeproof/status', (status) => this.statuses.push(status));
    on<PublishDiagnosticsParams>('textDocument/publishDiagnostics', (params) => this.published.set(params.uri, params));
    on<{ message: string }>('window/logMessage', ({ message }) => this.log.push(message));
    on<{ message: string }>('window/showMessage', ({ message }) => this.messages.push(message));
    on<ShowMessageRequestParams>('window/showMessageRequest', (question) => {
      this.messages.push(question.message);
      const title = options.answer?.(question);
      return question.actions?.find((action) => action.title === title);
    });
    on<ApplyWorkspaceEditParams>('workspace/applyEdit', ({ edit }) => {
      this.applyEdit(edit);
      return { applied: true };
    });
    on('window/workDoneProgress/create', () => null);
    this.connection.listen();
  }

  static async start(options: LspClientOptions = {}): Promise<LspClient> {
    const client = new LspClient(options);
    const { capabilities = {}, initializationOptions } = options;
    const rootUri = pathToFileURL(client.folder).href;
    await client.request('initialize', { processId: process.pid, rootUri, capabilities, initializationOptions });
    client.notify('initialized', {});
    return client;
  }

  uri(name: string): string {
    return /^\w{2,}:/.test(name) ? name : pathToFileURL(path.join(this.folder, name)).href;
  }

  write(name: string, text: string): void {
    fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
    fs.writeFileSync(path.join(this.folder, name), text);
  }

  request<Result>(method: string, params: object): Promise<Result> {
    return this.connection.sendRequest(method, params);
  }

  notify(method: string, params: object): void {
    void this.connection.sendNotification(method, params);
  }

  execute<Name extends keyof Commands>(name: Name, argument: Commands[Name][0]): Promise<Commands[Name][1] | null> {
    return this.request('workspace/executeCommand', { command: commandId(name), arguments: [argument] });
  }

  open(
    name: string,
    text = readIfThere(this.uri(name)),
    languageId = name.endsWith('.md') ? 'markdown' : 'text',
  ): void {
    const uri = this.uri(name);
    this.documents.set(uri, TextDocument.create(uri, languageId, 1, text));
    this.notify('textDocument/didOpen', { textDocument: { uri, languageId, version: 1, text } });
  }

  close(name: string): void {
    this.documents.delete(this.uri(name));
    this.notify('textDocument/didClose', { textDocument: { uri: this.uri(name) } });
  }

  save(name: string): void {
    this.write(name, this.text(name));
    this.notify('textDocument/didSave', { textDocument: { uri: this.uri(name) } });
  }

  text(name: string): string {
    return this.document(name).getText();
  }

  /** Where `words` first stand. */
  at(name: string, words: string): { textDocument: { uri: string }; position: Position } {
    const offset = this.text(name).indexOf(words);
    if (offset < 0) throw new Error(`${name} does not hold "${words}".`);
    return { textDocument: { uri: this.uri(name) }, position: this.document(name).positionAt(offset) };
  }

  replace(name: string, words: string, newText: string): void {
    const start = this.at(name, words).position;
    const end = this.document(name).positionAt(this.document(name).offsetAt(start) + words.length);
    this.edit(name, [{ range: { start, end }, newText }]);
  }

  edit(name: string, edits: TextEdit[]): void {
    const document = this.document(name);
    const contentChanges = edits
      .toSorted((a, b) => document.offsetAt(a.range.start) - document.offsetAt(b.range.start))
      .toReversed()
      .map(({ range, newText }) => ({ range, text: newText }));
    TextDocument.update(document, contentChanges, document.version + 1);
    this.notify('textDocument/didChange', {
      textDocument: { uri: document.uri, version: document.version },
      contentChanges,
    });
  }

  applyEdit(edit: WorkspaceEdit): void {
    this.appliedEdits.push(edit);
    const changes = Object.entries(edit.changes ?? {});
    for (const change of edit.documentChanges ?? [])
      if ('edits' in change) changes.push([change.textDocument.uri, change.edits as TextEdit[]]);
    for (const [uri, edits] of changes) {
      if (!this.documents.has(uri)) this.open(uri);
      this.edit(uri, edits);
    }
  }

  diagnostics(name: string): Diagnostic[] {
    return this.published.get(this.uri(name))?.diagnostics ?? [];
  }

  /** Each diagnostic as its code and the text that it underlines. */
  squiggles(name: string): string[] {
    return this.diagnostics(name).map(({ code, range }) => `${code}: ${this.document(name).getText(range)}`);
  }

  codeActions(name: string, words: string, context: object = {}): Promise<CodeAction[]> {
    const { textDocument, position } = this.at(name, words);
    const range = { start: position, end: position };
    return this.request('textDocument/codeAction', { textDocument, range, context: { diagnostics: [], ...context } });
  }

  async quickFix(name: string, words: string, title: RegExp): Promise<void> {
    const actions = await this.codeActions(name, words);
    const action = actions.find((one) => title.test(one.title));
    if (!action) throw new Error(`No fix matches ${title} among: ${actions.map((one) => one.title).join(' | ')}`);
    if (action.edit) this.applyEdit(action.edit);
    if (action.command) await this.request('workspace/executeCommand', action.command);
  }

  /** Resolves as soon as the server has said something that makes `look` give a value. */
  async until<Value>(look: () => Value | undefined | false): Promise<Value> {
    for (;;) {
      const value = look();
      if (value !== undefined && value !== false) return value;
      await once(this.news, 'news');
    }
  }

  /** The status of the text as it stands, once nothing is pending and it passes `test`. */
  checked(name: string, test: (status: DraftStatus) => boolean = () => true): Promise<DraftStatus> {
    const uri = this.uri(name);
    return this.until(() => {
      const status = this.statuses.findLast((one) => one.uri === uri);
      const current = status?.version === (this.documents.get(uri)?.version ?? null);
      return current && status.pending === 0 && test(status) && status;
    });
  }

  /** Resolves to the server's exit status. */
  async stop({ keepHome = false } = {}): Promise<number | null> {
    if (this.process.exitCode === null) {
      const exited = once(this.process, 'exit');
      await this.connection.sendRequest('shutdown');
      await this.connection.sendNotification('exit');
      await exited;
    }
    this.connection.dispose();
    if (!keepHome) fs.rmSync(this.home, { recursive: true, force: true });
    return this.process.exitCode;
  }

  private document(name: string): TextDocument {
    const uri = this.uri(name);
    return this.documents.get(uri) ?? TextDocument.create(uri, 'text', 0, readIfThere(uri));
  }
}

function readIfThere(uri: string): string {
  return fs.existsSync(fileURLToPath(uri)) ? fs.readFileSync(fileURLToPath(uri), 'utf8') : '';
}
