import { commands, EventEmitter, type LogOutputChannel, Uri, workspace } from 'vscode';
import {
  type DocumentSelector,
  ErrorCodes,
  ExecuteCommandRequest,
  LanguageClient,
  type Middleware,
  type RequestType,
  ResponseError,
  State,
  TransportKind,
} from 'vscode-languageclient/node';
import {
  type Action,
  commandId,
  type Commands,
  DRAFT_LANGUAGES,
  type DraftStatus,
  type InitializationOptions,
  SECRETS_VARIABLE,
  StatusNotification,
} from '../server/src/protocol';
import { docsCommandUri } from './docs';
import type { Keys } from './keys';
import { outlastCancellation } from './quick-fix-menu';

const DOCUMENTS: DocumentSelector = [
  ...DRAFT_LANGUAGES.flatMap((language) => ['file', 'untitled'].map((scheme) => ({ scheme, language }))),
  // Without their own extensions, VS Code takes these for plain text.
  { scheme: 'file', pattern: '**/*.{qmd,Rmd,rmd,mdx,QMD,RMD,MDX}' },
  { scheme: 'file', pattern: '**/{*sources*,citeproof,.citeproof,_quarto}.{json,yaml,yml}' },
  { scheme: 'file', pattern: '**/*.{bib,ris}' },
];

/** The language server's process, and the typed way to talk to it. */
export class Server {
  private readonly statusEmitter = new EventEmitter<DraftStatus>();
  private readonly stateEmitter = new EventEmitter<void>();
  readonly onStatus = this.statusEmitter.event;
  /** It started, stopped, paused or resumed. */
  readonly onDidChangeState = this.stateEmitter.event;
  /** Takes over the quick fixes that are no plain edits, because some need a dialog. */
  onAction: ((action: Action) => Promise<unknown>) | undefined;
  paused = false;
  stopped = false;
  private starting: Promise<LanguageClient> | undefined;

  constructor(
    private readonly extensionUri: Uri,
    private readonly output: LogOutputChannel,
    private readonly keys: Keys,
  ) {}

  start(): Promise<LanguageClient> {
    return (this.starting ??= this.launch());
  }

  async stop(): Promise<void> {
    const client = await this.starting?.catch(() => undefined);
    await client?.dispose().catch(() => undefined);
  }

  /** Keys and trust are handed over at the start, so a change of either needs this. No server runs `meanwhile`. */
  async restart(meanwhile?: () => Promise<void>): Promise<void> {
    this.starting = this.stop()
      .then(meanwhile)
      .then(() => this.launch());
    await this.starting;
  }

  async request<Params extends object, Result>(
    type: RequestType<Params, Result, void>,
    params: Params,
  ): Promise<Result> {
    return (await this.start()).sendRequest(type.method, params);
  }

  /** `null` means that it failed, and that the server has said why or has stopped. */
  async execute<Name extends keyof Commands>(
    name: Name,
    argument: Commands[Name][0],
  ): Promise<Commands[Name][1] | null> {
    const params = { command: commandId(name), arguments: [argument] };
    try {
      return await (await this.start()).sendRequest<Commands[Name][1] | null>(ExecuteCommandRequest.method, params);
    } catch (error) {
      if (error instanceof ResponseError && error.code === ErrorCodes.PendingResponseRejected) return null;
      throw error;
    }
  }

  async setPaused(paused: boolean): Promise<void> {
    this.paused = paused;
    this.stateEmitter.fire();
    await commands.executeCommand('setContext', 'citeproof.paused', paused);
    await this.execute(paused ? 'pause' : 'resume', {});
  }

  private async launch(): Promise<LanguageClient> {
    const proxy = workspace.getConfiguration('http').get<string>('proxy');
    const env = {
      ...(proxy && { HTTPS_PROXY: proxy, HTTP_PROXY: proxy }),
      [SECRETS_VARIABLE]: JSON.stringify(await this.keys.all()),
    };
    const initializationOptions: InitializationOptions = { trusted: workspace.isTrusted, reviewClient: true };
    const module = Uri.joinPath(this.extensionUri, 'dist', 'server.cjs').fsPath;
    const client = new LanguageClient(
      'citeproof',
      'Citeproof',
      { module, transport: TransportKind.stdio, options: { env } },
      { documentSelector: DOCUMENTS, outputChannel: this.output, initializationOptions, middleware: this.middleware() },
    );
    client.onNotification(StatusNotification, (status) => this.statusEmitter.fire(status));
    client.onDidChangeState(({ newState }) => {
      this.stopped = newState !== State.Running && newState !== State.Starting;
      this.stateEmitter.fire();
      if (newState === State.Running && this.paused) void this.execute('pause', {});
    });
    await client.start();
    return client;
  }

  private middleware(): Middleware {
    return {
      executeCommand: (command, args: unknown[], next): unknown =>
        command === commandId('act') && this.onAction
          ? this.onAction((args[0] as Commands['act'][0]).action)
          : next(command, args),
      provideCodeActions: outlastCancellation(),
      handleDiagnostics(uri, diagnostics, next) {
        // A file address would open the manual's Markdown source, at its top.
        for (const { code } of diagnostics) if (typeof code === 'object') code.target = docsCommandUri(code.target);
        next(uri, diagnostics);
      },
    };
  }
}
