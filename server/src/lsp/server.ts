import { Console } from 'node:console';
import {
  CodeActionKind,
  type Connection,
  createConnection,
  type InitializeResult,
  ProposedFeatures,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { keySlot } from '../judges/remote/endpoint';
import { EvidenceRequest, KeySlotRequest, ReviewRequest, SourceTextRequest } from '../protocol';
import { codeActions } from './code-actions';
import { COMMAND_IDS, executeCommand } from './commands/registry';
import { evidenceFor, sourceText } from './evidence';
import { hover } from './hover';
import { completeKey, findEntry, findUses, prepareRename, renameKey } from './keys';
import { answer } from './requests';
import { reviewOf } from './review';
import { type Session, startSession } from './session';

const CAPABILITIES: InitializeResult['capabilities'] = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, willSave: true, save: true },
  hoverProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  completionProvider: { triggerCharacters: ['@', '^', '['] },
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  executeCommandProvider: { commands: COMMAND_IDS },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** Serves LSP on standard input and output until the editor goes away. */
export function startLanguageServer(): void {
  // A library that printed a line would break the protocol.
  globalThis.console = new Console(process.stderr);
  const connection = createConnection(ProposedFeatures.all, process.stdin, process.stdout);
  process.on('unhandledRejection', (error) => console.error(error));
  connection.onInitialize((params) => {
    const session = startSession(connection, params);
    serveRequests(connection, session);
    return { capabilities: CAPABILITIES, serverInfo: { name: 'citeproof' } };
  });
  connection.listen();
}

function serveRequests(connection: Connection, session: Session): void {
  connection.onHover(answer(session, hover));
  connection.onCodeAction(answer(session, codeActions));
  connection.onCompletion(answer(session, completeKey));
  connection.onDefinition(answer(session, findEntry));
  connection.onReferences(answer(session, findUses));
  connection.onPrepareRename(answer(session, prepareRename));
  connection.onRenameRequest(answer(session, renameKey));
  connection.onExecuteCommand((params) => executeCommand(session, params));
  connection.onRequest(ReviewRequest, answer(session, reviewOf));
  connection.onRequest(EvidenceRequest, answer(session, evidenceFor));
  connection.onRequest(SourceTextRequest, answer(session, sourceText));
  connection.onRequest(KeySlotRequest, (choice) => keySlot(choice) ?? null);
}
