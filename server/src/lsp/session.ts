import { join } from 'node:path';
import { type Connection, DidChangeConfigurationNotification, type InitializeParams } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { z } from 'zod';
import { createEngine, type Engine } from '../engine';
import { createDiskCache } from '../host/disk-cache';
import { createNodeHost } from '../host/node-host';
import { userFolders } from '../host/user-folders';
import { type InitializationOptions, SECRETS_VARIABLE } from '../protocol';
import { Checking } from './checking';
import { Documents } from './documents';
import { Drafts } from './drafts';
import { Editor } from './editor';
import { FileWatcher } from './file-watcher';
import { Memory } from './memory';
import { ModelDownload } from './model-download';
import { Notices } from './notices';
import { Publisher } from './publisher';
import { type EditorSettings, readSettings } from './settings';

const MEMORY_BYTES = 1e6;

const optionsSchema: z.ZodType<InitializationOptions> = z
  .object({
    settings: z.unknown().optional(),
    trusted: z.boolean().catch(false).optional(),
    reviewClient: z.boolean().catch(false).optional(),
  })
  .catch({});

/** One editor's connection, and all that serves it. This is the one place where the parts are wired together. */
export class Session {
  readonly editor: Editor;
  readonly documents: Documents;
  readonly engine: Engine;
  readonly drafts: Drafts;
  readonly watcher: FileWatcher;
  readonly memory = new Memory(createDiskCache(join(userFolders(process.env).cache, 'editor'), MEMORY_BYTES));
  readonly checking = new Checking(this);
  readonly models = new ModelDownload(this);
  readonly notices = new Notices(this);
  readonly publisher = new Publisher(this);
  settings: EditorSettings;
  folders: string[];
  private readonly options: InitializationOptions;

  constructor(connection: Connection, params: InitializeParams) {
    this.options = optionsSchema.parse(params.initializationOptions);
    this.settings = readSettings(this.options.settings).settings;
    this.folders = pathsOf(params.workspaceFolders ?? (params.rootUri ? [{ uri: params.rootUri }] : []));
    this.editor = new Editor(connection, params.capabilities, this.options.reviewClient ?? false);
    this.documents = new Documents(this.folders[0]);
    const secrets = takeSecrets();
    this.engine = createEngine(createNodeHost({ distFolder: __dirname }), {
      settings: this.settings,
      workspaceFolders: this.folders,
      trusted: this.options.trusted,
      secrets,
      consent: (destination) => this.notices.askConsent(destination),
      onNotice: (notice) => this.notices.show(notice),
      log: (line) => this.editor.log(line),
    });
    this.watcher = new FileWatcher((paths) => void this.checking.filesChanged(paths));
    this.drafts = new Drafts(this.engine, this.documents, {
      changed: (path, outcome) => {
        this.publisher.publish(path, outcome);
        if (!outcome) this.watcher.unwatch(path);
      },
      finished: (path, { report }, { trigger, startedMs }) => {
        this.watcher.watch(path, [path, ...(report?.dependencies ?? [])], startedMs);
        if (report) this.notices.afterCheck(report, trigger);
      },
    });
  }

  /** `pushed` is what the editor sent by itself. What it answers when asked wins over that. */
  async loadSettings(pushed?: unknown): Promise<void> {
    const { connection, capabilities } = this.editor;
    const pulled: unknown = capabilities.workspace?.configuration
      ? await connection.workspace.getConfiguration('citeproof').catch(() => undefined)
      : undefined;
    const { settings, problem } = readSettings(this.options.settings, pushed, pulled);
    if (problem) this.notices.warnOnce(problem);
    this.useSettings(settings);
  }

  useSettings(settings: EditorSettings): void {
    if (JSON.stringify(settings) === JSON.stringify(this.settings)) return;
    this.settings = settings;
    this.engine.configure({ settings });
    this.checking.checkAllAgain();
  }
}

export function startSession(connection: Connection, params: InitializeParams): Session {
  const session = new Session(connection, params);
  const { checking, documents, drafts, engine } = session;
  const { workspace } = params.capabilities;
  documents.listen(connection, checking);
  connection.onInitialized(() => {
    checking.waitFor(session.loadSettings());
    if (workspace?.didChangeConfiguration?.dynamicRegistration)
      void connection.client.register(DidChangeConfigurationNotification.type, { section: 'citeproof' });
    if (!workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      session.folders = [...session.folders.filter((folder) => !pathsOf(removed).includes(folder)), ...pathsOf(added)];
      engine.configure({ workspaceFolders: session.folders });
      checking.checkAllAgain();
    });
  });
  connection.onDidChangeConfiguration(({ settings }) => checking.waitFor(session.loadSettings(settings)));
  connection.onDidChangeWatchedFiles(({ changes }) => void checking.filesChanged(pathsOf(changes)));
  connection.onShutdown(async () => {
    for (const path of drafts.paths()) drafts.forget(path);
    session.watcher.dispose();
    await engine.dispose();
  });
  return session;
}

function pathsOf(places: { uri: string }[]): string[] {
  return places.map(({ uri }) => URI.parse(uri)).flatMap((uri) => (uri.scheme === 'file' ? [uri.fsPath] : []));
}

/** The variable is cleared, so that no child process inherits the keys. */
function takeSecrets(): Record<string, string> {
  const json = process.env[SECRETS_VARIABLE] ?? '{}';
  delete process.env[SECRETS_VARIABLE];
  try {
    return z.record(z.string(), z.string()).parse(JSON.parse(json));
  } catch {
    console.error(`${SECRETS_VARIABLE} is ignored: it must be a JSON object of keys by name.`);
    return {};
  }
}
