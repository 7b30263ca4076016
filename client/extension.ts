import { commands, type ExtensionContext, window, workspace } from 'vscode';
import { Actions } from './actions';
import { ClaimsView } from './claims-view';
import { registerCommands } from './commands';
import { EvidencePanel } from './evidence-panel';
import { Keys } from './keys';
import { Marks } from './marks';
import { Navigation } from './navigation';
import { isDraft, Reviews } from './reviews';
import { SecondLook } from './second-look';
import { Server } from './server';
import { SourceDocuments } from './source-documents';
import { StatusBar } from './status-bar';

let server: Server | undefined;

/** Wires the parts together. The server starts only when a draft is opened or a command needs it. */
export function activate(context: ExtensionContext): void {
  const output = window.createOutputChannel('Citeproof', { log: true });
  const keys = new Keys(context.secrets);
  const started = (server = new Server(context.extensionUri, output, keys));
  const reviews = new Reviews(started);
  const panel = new EvidencePanel(context.extensionUri, started, reviews);
  const actions = new Actions(started, panel);
  const navigation = new Navigation(reviews, panel, actions);
  const view = new ClaimsView(started, reviews);
  const secondLook = new SecondLook(started, reviews, navigation, context.workspaceState);
  started.onAction = (action) => actions.carryOut(action);
  panel.onAction = (action, input) => actions.carryOut(action, input);

  const startForDrafts = (): void => {
    if (workspace.textDocuments.some(isDraft)) void started.start();
  };
  context.subscriptions.push(
    output,
    reviews,
    panel,
    view,
    secondLook,
    new StatusBar(started, reviews),
    new Marks(reviews),
    new SourceDocuments(started),
    registerCommands({ context, output, keys, server: started, reviews, navigation, secondLook }),
    workspace.onDidOpenTextDocument(startForDrafts),
    workspace.onDidGrantWorkspaceTrust(() => started.restart()),
    reviews.onDidChange(() =>
      commands.executeCommand('setContext', 'citeproof.inDraft', reviews.active()?.quiet === false),
    ),
  );
  startForDrafts();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
