import { Disposable, type Memento, StatusBarAlignment, type TextEditor, window } from 'vscode';
import type { Navigation } from './navigation';
import type { Reviews } from './reviews';
import type { Server } from './server';

const OFFERED = 'secondLookOffered';

/** A few questions about a publishable draft's weakest greens. The status bar offers them once for each draft. */
export class SecondLook implements Disposable {
  private readonly offer = window.createStatusBarItem('secondLook', StatusBarAlignment.Left, 1);
  private readonly subscriptions: Disposable;
  private offeredFor: string | undefined;
  private lastAsked: string | undefined;

  constructor(
    private readonly server: Server,
    private readonly reviews: Reviews,
    private readonly navigation: Navigation,
    private readonly state: Memento,
  ) {
    this.offer.name = 'Citeproof: Second Look';
    this.offer.text = '$(eye) Second look?';
    this.offer.tooltip = 'A few questions about supported claims that may say more than their sources do.';
    this.offer.command = 'citeproof.secondLook';
    this.subscriptions = Disposable.from(
      this.offer,
      reviews.onDidChange(() => this.offerIfDue()),
    );
  }

  async take({ document }: TextEditor): Promise<unknown> {
    this.offer.hide();
    const review = await this.reviews.upToDate(document);
    if (review?.state !== 'publishable')
      return window.showInformationMessage('A second look is for a draft that is publishable.');
    const questions = await this.server.execute('secondLook', { uri: review.uri });
    if (!questions) return undefined;
    if (questions.length === 0) return window.showInformationMessage('There is nothing to ask about this draft.');
    const rows = questions.flatMap(({ claim, question }) =>
      review.items.filter(({ id }) => id === claim).map((item) => ({ label: item.text, detail: question, item })),
    );
    const picked = await window.showQuickPick(rows, {
      title: 'A second look',
      placeHolder: 'Pick a claim to read its evidence',
    });
    return picked && this.navigation.open({ ...picked.item, question: picked.detail });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async offerIfDue(): Promise<void> {
    const review = this.reviews.active();
    if (review?.uri !== this.offeredFor || review?.state === 'blocked') this.offer.hide();
    const offered = this.state.get<string[]>(OFFERED, []);
    if (review?.state !== 'publishable' || offered.includes(review.uri)) return;
    const asked = `${review.version} ${review.uri}`;
    if (asked === this.lastAsked) return;
    this.lastAsked = asked;
    const questions = await this.server.execute('secondLook', { uri: review.uri });
    if (!questions?.length || this.reviews.active()?.uri !== review.uri) return;
    this.offeredFor = review.uri;
    this.offer.show();
    await this.state.update(OFFERED, [...offered, review.uri]);
  }
}
