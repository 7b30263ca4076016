import type { TextDocument } from 'vscode-languageserver-textdocument';
import { nodeFiles } from '../host/node-files';
import { type DocumentListener, isDraft } from './documents';
import type { Session } from './session';

/** Decides when a draft is checked: as it is typed, when it is saved, on command, or not at all while paused. */
export class Checking implements DocumentListener {
  private paused = false;
  private settingsLoaded: Promise<unknown> = Promise.resolve();
  private readonly openDrafts = new Set<string>();
  /** Drafts that a check of the workspace found. They are followed even while they are closed. */
  private readonly workspaceDrafts = new Set<string>();

  constructor(private readonly session: Session) {}

  /** The settings say whether to check at all, so a draft that opens meanwhile waits for them. */
  waitFor(loading: Promise<void>): void {
    this.settingsLoaded = loading;
  }

  ready(): Promise<unknown> {
    return this.settingsLoaded;
  }

  opened(path: string, document: TextDocument): void {
    this.session.engine.setBuffer(path, document.getText());
    if (isDraft(document)) this.openDrafts.add(path);
    void this.settingsLoaded.then(() => this.checkAgain(this.affectedBy(path)));
  }

  edited(path: string, document: TextDocument, focus: number): void {
    const { engine, drafts, settings } = this.session;
    engine.setBuffer(path, document.getText());
    if (this.paused || settings.checkOn !== 'type') return;
    for (const draft of this.affectedBy(path)) drafts.checkAfterTyping(draft, draft === path ? focus : undefined);
  }

  saved(path: string, how: 'by-hand' | 'automatically'): void {
    const { engine, drafts } = this.session;
    if (!this.automatic) return;
    // Saving after every pause in typing must not spend money as a save by hand does.
    const paid = how === 'by-hand' && this.openDrafts.has(path);
    if (paid) engine.startRun();
    const host = drafts.hostOf(path);
    for (const draft of this.affectedBy(path)) void drafts.check(draft, paid && draft === host ? 'save' : 'edit');
  }

  closed(path: string): void {
    const { engine, drafts } = this.session;
    engine.setBuffer(path, undefined);
    engine.invalidate(path);
    this.openDrafts.delete(path);
    if (!this.workspaceDrafts.has(path) || !this.automatic) drafts.forget(path);
    // By then the document is gone, and the check reads the disk.
    queueMicrotask(() => this.checkAgain(drafts.dependentsOf(path)));
  }

  async filesChanged(paths: string[]): Promise<void> {
    const { engine, drafts, documents } = this.session;
    // The editor's text stands in for an open file, whatever happens on disk.
    const closed = paths.filter((path) => !documents.at(path));
    for (const path of closed) {
      engine.invalidate(path);
      if (this.workspaceDrafts.has(path) && !(await nodeFiles.stat(path))) {
        this.workspaceDrafts.delete(path);
        drafts.forget(path);
      }
    }
    this.checkAgain(closed.flatMap((path) => drafts.dependentsOf(path)).filter((draft) => !this.awaitsSave(draft)));
  }

  checkAllAgain(): void {
    this.checkAgain([...this.openDrafts, ...this.session.drafts.paths()]);
  }

  /** A check on command ends a pause. */
  async checkNow(path: string, trigger: 'edit' | 'request'): Promise<void> {
    const { engine, drafts, settings } = this.session;
    await this.settingsLoaded;
    this.resume();
    if (trigger === 'request') {
      // This lets a refused consent be asked for again.
      engine.configure({ settings });
      engine.invalidate();
      engine.startRun();
    }
    const host = drafts.hostOf(path);
    await drafts.check(host, trigger);
    await drafts.idle(host);
  }

  /** One draft at a time, so that the draft being typed never waits behind many. */
  async checkWorkspace(trigger: 'edit' | 'request'): Promise<void> {
    const { engine, drafts, editor, folders } = this.session;
    await this.settingsLoaded;
    if (trigger === 'edit' && !this.automatic) return;
    this.resume();
    engine.invalidate();
    if (trigger === 'request') engine.startRun();
    const paths = new Set((await Promise.all(folders.map((folder) => engine.listDrafts(folder)))).flat());
    await editor.withProgress('Checking drafts', async ({ signal, report }) => {
      for (const [done, path] of [...paths].entries()) {
        if (signal.aborted || this.paused) return;
        report(`${done + 1} of ${paths.size}`, (100 * done) / paths.size);
        this.workspaceDrafts.add(path);
        await drafts.check(path, trigger);
      }
    });
  }

  pause(): void {
    this.paused = true;
    for (const path of this.session.drafts.paths()) this.session.drafts.forget(path);
  }

  resume(): void {
    if (!this.paused) return;
    this.paused = false;
    this.session.engine.invalidate();
    this.checkAgain([...this.openDrafts, ...this.workspaceDrafts]);
  }

  private get automatic(): boolean {
    return !this.paused && this.session.settings.checkOn !== 'command';
  }

  private awaitsSave(draft: string): boolean {
    const { documents, drafts, settings } = this.session;
    const [checked, shown] = [drafts.outcomeOf(draft)?.version, documents.at(draft)?.version];
    return settings.checkOn === 'save' && typeof checked === 'number' && shown !== undefined && shown !== checked;
  }

  private affectedBy(path: string): string[] {
    return [...new Set([...(this.openDrafts.has(path) ? [path] : []), ...this.session.drafts.dependentsOf(path)])];
  }

  private checkAgain(paths: string[]): void {
    if (this.automatic) for (const path of new Set(paths)) void this.session.drafts.check(path);
  }
}
