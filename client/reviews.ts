import { Disposable, EventEmitter, type TextDocument, type TextEditor, window } from 'vscode';
import { DRAFT_EXTENSION, DRAFT_LANGUAGES, type Review, type ReviewItem, ReviewRequest } from '../server/src/protocol';
import { toRange } from './locations';
import type { Server } from './server';

/** What the server last said of each draft, and which draft the writer is in. */
export class Reviews implements Disposable {
  private readonly emitter = new EventEmitter<void>();
  /** A review came or went, or another editor became active. */
  readonly onDidChange = this.emitter.event;
  private readonly byUri = new Map<string, Review>();
  /** Drafts with a request under way, and whether news has come since it was sent. */
  private readonly asking = new Map<string, boolean>();
  private lastEditor = window.activeTextEditor;
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.emitter,
      server.onStatus(({ uri }) => this.follow(uri)),
      server.onDidChangeState(() => {
        if (server.stopped || server.paused) this.byUri.clear();
        this.emitter.fire();
      }),
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor && editor.document.uri.scheme !== 'output') this.lastEditor = editor;
        this.emitter.fire();
      }),
      window.onDidChangeVisibleTextEditors(() => this.emitter.fire()),
    );
  }

  all(): Review[] {
    return [...this.byUri.values()];
  }

  of(document: TextDocument): Review | undefined {
    return this.byUri.get(document.uri.toString());
  }

  /** The editor of the draft that the writer is in. It stays so while the focus is in a panel beside it. */
  activeEditor(): TextEditor | undefined {
    const document = this.lastEditor?.document;
    if (!document || !isDraft(document)) return undefined;
    const editors = [window.activeTextEditor, ...window.visibleTextEditors];
    return editors.find((editor) => editor?.document === document);
  }

  active(): Review | undefined {
    const editor = this.activeEditor();
    return editor && this.of(editor.document);
  }

  /** The review of the text as it stands, after a check if one is needed. That check asks no paid judge. */
  async upToDate(document: TextDocument): Promise<Review | undefined> {
    const uri = document.uri.toString();
    if ((await this.refresh(uri))?.version !== document.version) {
      if (this.server.paused) await this.server.setPaused(false);
      await this.server.execute('check', { uri, unpaid: true });
      await this.refresh(uri);
    }
    const review = this.of(document);
    return review?.version === document.version ? review : undefined;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async follow(uri: string): Promise<void> {
    const underWay = this.asking.has(uri);
    this.asking.set(uri, true);
    if (underWay) return;
    while (this.asking.get(uri)) {
      this.asking.set(uri, false);
      // A server that has stopped says so by its state.
      await this.refresh(uri).catch(() => undefined);
    }
    this.asking.delete(uri);
  }

  private async refresh(uri: string): Promise<Review | undefined> {
    const review = await this.server.request(ReviewRequest, { uri });
    if (review) this.byUri.set(uri, review);
    else this.byUri.delete(uri);
    this.emitter.fire();
    return review ?? undefined;
  }
}

export function isDraft({ uri, languageId }: TextDocument): boolean {
  return (
    ['file', 'untitled'].includes(uri.scheme) &&
    (DRAFT_LANGUAGES.includes(languageId) || DRAFT_EXTENSION.test(uri.path))
  );
}

export function itemsIn(review: Review, document: TextDocument): ReviewItem[] {
  const uri = document.uri.toString();
  return review.items.filter(({ location }) => location.uri === uri);
}

/** Of those that hold the cursor, the innermost one that blocks publishing, or else the innermost. */
export function itemAtCursor(review: Review, { document, selection }: TextEditor): ReviewItem | undefined {
  const held = itemsIn(review, document).filter(({ location }) => toRange(location.range).contains(selection.start));
  return held.findLast(({ blocking }) => blocking) ?? held.at(-1);
}
