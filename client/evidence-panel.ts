import { randomUUID } from 'node:crypto';
import { commands, Disposable, Uri, ViewColumn, type Webview, type WebviewPanel, window, workspace } from 'vscode';
import {
  type Action,
  type ActionInput,
  commandId,
  type Commands,
  EvidenceRequest,
  type ItemEvidence,
  type ItemId,
  STANDING_LABELS,
} from '../server/src/protocol';
import { describePlace, goTo } from './locations';
import type { DrawMessage, Page, PageFix, PageItem, PageMessage } from './panel/messages';
import { itemAtCursor, type Reviews } from './reviews';
import type { Server } from './server';

const SETTLE_MS = 120;

/** `question` is what a second look asks of it. */
type Subject = ItemId & { question?: string };

type Fix = ItemEvidence['fixes'][number];

/** The claim beside its source's text, with its fixes at hand. It follows the cursor. */
export class EvidencePanel implements Disposable {
  onAction: ((action: Action, input: ActionInput) => Promise<unknown>) | undefined;
  private panel: WebviewPanel | undefined;
  private wanted: Subject | undefined;
  private shown: ItemEvidence | undefined;
  private drawn: DrawMessage | undefined;
  private loadsStarted = 0;
  private loadShown = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: Server,
    private readonly reviews: Reviews,
  ) {
    this.subscriptions = Disposable.from(
      reviews.onDidChange(() => this.loadSoon()),
      window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        const review = reviews.of(textEditor.document);
        const item =
          this.panel && kind && review?.version === textEditor.document.version && itemAtCursor(review, textEditor);
        if (item && item.id !== this.wanted?.id) this.follow(item);
      }),
    );
  }

  /** What the writer is looking at, while the panel has the focus. */
  get focusedItem(): ItemEvidence | undefined {
    return this.panel?.active ? this.shown : undefined;
  }

  get visible(): boolean {
    return this.panel?.visible ?? false;
  }

  get focused(): boolean {
    return this.panel?.active ?? false;
  }

  open(item: Subject | undefined, { preserveFocus }: { preserveFocus: boolean }): void {
    if (this.panel) this.panel.reveal(undefined, preserveFocus);
    else this.panel = this.create(preserveFocus);
    this.follow(item);
  }

  /** It does not open a panel that is closed. */
  follow(item: Subject | undefined): void {
    this.wanted = item && { uri: item.uri, id: item.id, question: item.question };
    this.loadSoon();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
    this.panel?.dispose();
  }

  private create(preserveFocus: boolean): WebviewPanel {
    const media = Uri.joinPath(this.extensionUri, 'media');
    const dist = Uri.joinPath(this.extensionUri, 'dist');
    const panel = window.createWebviewPanel(
      'citeproof.evidence',
      'Evidence',
      { viewColumn: ViewColumn.Beside, preserveFocus },
      { enableScripts: true, localResourceRoots: [media, dist] },
    );
    panel.iconPath = Uri.joinPath(media, 'icon.png');
    panel.webview.html = pageShell(panel.webview, Uri.joinPath(media, 'panel.css'), Uri.joinPath(dist, 'panel.js'));
    panel.webview.onDidReceiveMessage((message: PageMessage) => this.receive(message));
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  private loadSoon(): void {
    if (!this.panel?.visible) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      // A request fails when the server stops, which the status bar shows.
      this.load().catch(() => undefined);
    }, SETTLE_MS);
  }

  private async load(): Promise<void> {
    const { wanted } = this;
    const review = this.reviews.active();
    const editor = this.reviews.activeEditor();
    if (this.server.paused || (editor && review?.version !== editor.document.version)) return;
    const turn = ++this.loadsStarted;
    const withoutFixes = wanted?.id !== this.shown?.id;
    const evidence = wanted && (await this.server.request(EvidenceRequest, { ...wanted, withoutFixes }));
    if (wanted !== this.wanted || turn < this.loadShown) return;
    this.loadShown = turn;
    // A claim that was edited has a new id, and the cursor is still in it.
    const successor = !evidence && review && editor && itemAtCursor(review, editor);
    if (successor && successor.id !== wanted?.id) return this.follow(successor);
    this.shown = evidence ?? undefined;
    await this.draw({
      headline: review?.quiet === false ? review.headline : '',
      hasNext: review?.items.some(({ blocking, id }) => blocking && id !== evidence?.id) ?? false,
      question: wanted?.question,
      item: this.shown && pageItemOf(this.shown),
    });
    if (evidence && withoutFixes) await this.load();
  }

  private async draw(page: Page): Promise<void> {
    if (JSON.stringify(page) !== JSON.stringify(this.drawn?.page))
      this.drawn = { serial: (this.drawn?.serial ?? 0) + 1, page };
    await this.panel?.webview.postMessage(this.drawn);
  }

  private async receive(message: PageMessage): Promise<unknown> {
    if (!('index' in message))
      return message.type === 'ready' ? this.loadSoon() : commands.executeCommand('citeproof.nextProblem');
    const { shown } = this;
    if (!shown || message.serial !== this.drawn?.serial) return undefined;
    if (message.type === 'fix') return this.apply(shown, shown.fixes[message.index], message.reason);
    const location = shown.passages[message.index]?.location;
    return location && goTo(location, { preserveFocus: false });
  }

  private async apply(item: ItemEvidence, fix: Fix | undefined, reason: string): Promise<unknown> {
    if (!fix) return undefined;
    const action = actionOf(fix);
    if (action) return this.onAction?.(action, { reason });
    const { document } = await goTo(item.location, { preserveFocus: true });
    if (document.version !== item.version)
      return window.showWarningMessage('The draft has changed since this fix was made, so nothing was edited.');
    const { protocol2CodeConverter } = await this.server.start();
    if (fix.edit) await workspace.applyEdit(await protocol2CodeConverter.asWorkspaceEdit(fix.edit));
    if (fix.command) await commands.executeCommand(fix.command.command, ...(fix.command.arguments ?? []));
    await this.reviews.upToDate(document);
    return undefined;
  }
}

function actionOf({ command }: Fix): Action | undefined {
  if (command?.command !== commandId('act')) return undefined;
  return (command.arguments as [Commands['act'][0]])[0].action;
}

function pageItemOf({ id, standing, text, reasons, record, location, passages, fixes }: ItemEvidence): PageItem {
  return {
    id,
    standing,
    text,
    reasons,
    record,
    label: STANDING_LABELS[standing],
    place: describePlace(location),
    passages: passages.map(({ location: place, ...passage }) => ({ ...passage, opens: place !== undefined })),
    fixes: fixes.flatMap(pageFixOf),
  };
}

function pageFixOf(fix: Fix, index: number): PageFix | [] {
  const type = actionOf(fix)?.type;
  // The panel shows the passage already.
  if (type === 'read-passage') return [];
  return { index, title: fix.title, kind: type === 'sign-off' ? 'decide' : type === 'revoke' ? 'revoke' : 'mend' };
}

/** No text of a draft or a source is ever put into HTML. The script sets it as text, under this policy. */
function pageShell(webview: Webview, style: Uri, script: Uri): string {
  const nonce = randomUUID();
  const address = (file: Uri): string => webview.asWebviewUri(file).toString();
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Evidence</title>
    <link rel="stylesheet" href="${address(style)}">
  </head>
  <body>
    <script nonce="${nonce}" src="${address(script)}"></script>
  </body>
</html>`;
}
