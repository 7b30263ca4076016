import { Disposable, MarkdownString, StatusBarAlignment, ThemeColor, window, workspace } from 'vscode';
import type { Review } from '../server/src/protocol';
import type { Reviews } from './reviews';
import type { Server } from './server';
import { checkOn } from './settings';

const SPENDING_SHOWN_MS = 10_000;
/** Left of the passing messages, which would otherwise push it from under the pointer. */
const PRIORITY = 2;

interface Look {
  icon: string;
  text: string;
  lines: string[];
  /** The command, and what the tooltip says of it. */
  click: readonly [command: string, hint: string];
  background?: 'error' | 'warning';
}

const NEXT = ['citeproof.nextProblem', 'Click to go to the next problem.'] as const;
const VIEW = ['citeproof.claims.focus', 'Click to list the claims.'] as const;
const CHECK = ['citeproof.check', 'Click to check it.'] as const;

const BY_STATE: Record<Review['state'], Pick<Look, 'icon' | 'click' | 'background'>> = {
  checking: { icon: 'sync~spin', click: NEXT },
  asking: { icon: 'question', click: ['notifications.showList', 'Click to see the question.'], background: 'warning' },
  publishable: { icon: 'pass', click: VIEW },
  blocked: { icon: 'warning', click: NEXT },
  'no-claims': { icon: 'info', click: ['citeproof.openGuide', 'Click to read how to cite a source.'] },
  'needs-model': {
    icon: 'cloud-download',
    click: ['citeproof.downloadModels', 'Click to download it.'],
    background: 'warning',
  },
  failed: { icon: 'error', click: CHECK, background: 'error' },
};

/** Says of the active draft whether it is being checked, is publishable, or what blocks it. */
export class StatusBar implements Disposable {
  private readonly item = window.createStatusBarItem('status', StatusBarAlignment.Left, PRIORITY);
  private readonly subscriptions: Disposable;
  private spending: string | undefined;

  constructor(
    private readonly server: Server,
    private readonly reviews: Reviews,
  ) {
    this.item.name = 'Citeproof';
    this.subscriptions = Disposable.from(
      this.item,
      reviews.onDidChange(() => this.draw()),
      workspace.onDidChangeTextDocument(({ document }) => {
        if (document === reviews.activeEditor()?.document) this.draw();
      }),
      workspace.onDidChangeConfiguration(() => this.draw()),
    );
    this.draw();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private draw(): void {
    const look = this.look();
    if (!look) return this.item.hide();
    const [command, hint] = look.click;
    const tooltip = new MarkdownString();
    for (const line of [...look.lines, hint]) tooltip.appendText(line).appendMarkdown('\n\n');
    this.item.text = `$(${look.icon}) Citeproof: ${look.text}`;
    this.item.tooltip = tooltip;
    this.item.command = command;
    this.item.backgroundColor = look.background && new ThemeColor(`statusBarItem.${look.background}Background`);
    this.item.accessibilityInformation = { label: `Citeproof: ${look.text}. ${hint}` };
    this.item.show();
    this.showSpending(this.reviews.active()?.spending);
  }

  private look(): Look | undefined {
    const document = this.reviews.activeEditor()?.document;
    if (!document) return undefined;
    const review = this.reviews.of(document);
    if (this.server.stopped)
      return { icon: 'error', text: 'stopped', lines: [], click: ['citeproof.restart', 'Click to restart it.'] };
    if (this.server.paused)
      return { icon: 'debug-pause', text: 'paused', lines: [], click: ['citeproof.resume', 'Click to resume.'] };
    if (review?.version === document.version) {
      const lines = [...review.summary, ...(review.spending ? [review.spending] : [])];
      return review.quiet ? undefined : { ...BY_STATE[review.state], text: review.headline, lines };
    }
    if (review?.quiet || (!review && checkOn() !== 'command')) return undefined;
    // The last verdict is of another text, so it must not stay on show.
    if (checkOn() === 'type') return { ...BY_STATE.checking, text: 'checking', lines: [] };
    return {
      icon: 'circle-large-outline',
      text: review ? 'edited since the last check' : 'not checked',
      lines: [],
      click: CHECK,
    };
  }

  private showSpending(spending: string | undefined): void {
    if (!spending || spending === this.spending) return;
    this.spending = spending;
    window.setStatusBarMessage(spending, SPENDING_SHOWN_MS);
  }
}
