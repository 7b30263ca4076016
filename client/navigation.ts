import { commands, type TextEditor, window } from 'vscode';
import type { Review, ReviewItem } from '../server/src/protocol';
import type { Actions } from './actions';
import type { EvidencePanel } from './evidence-panel';
import { goTo, toRange } from './locations';
import { itemAtCursor, itemsIn, type Reviews } from './reviews';

const MESSAGE_MS = 4000;

/** Takes the writer from one problem to the next. */
export class Navigation {
  private signing = false;

  constructor(
    private readonly reviews: Reviews,
    private readonly panel: EvidencePanel,
    private readonly actions: Actions,
  ) {}

  async open(item: ReviewItem & { question?: string }): Promise<void> {
    await goTo(item.location, { preserveFocus: true });
    this.panel.open(item, { preserveFocus: true });
  }

  async showEvidence(editor: TextEditor): Promise<void> {
    const review = await this.reviews.upToDate(editor.document);
    const item = review && (itemAtCursor(review, editor) ?? nextBlocking(review, editor, 'after') ?? review.items[0]);
    this.panel.open(item, { preserveFocus: false });
  }

  async nextProblem(editor: TextEditor, from: 'after' | 'here' = 'after'): Promise<void> {
    const review = await this.reviews.upToDate(editor.document);
    if (!review) return;
    const item = nextBlocking(review, editor, from);
    if (!item) return void window.setStatusBarMessage('There is no next problem.', MESSAGE_MS);
    await goTo(item.location, { preserveFocus: this.panel.focused });
    this.panel.follow(item);
    if (!this.panel.visible) await commands.executeCommand('editor.action.showHover', { focus: 'noAutoFocus' });
  }

  /** It signs only what the writer is looking at. Elsewhere it just goes to the next problem. */
  async acceptAndNext(editor: TextEditor): Promise<void> {
    // A key that repeats must not sign claims that have not been on screen.
    if (this.signing) return;
    this.signing = true;
    try {
      const review = await this.reviews.upToDate(editor.document);
      const item = this.panel.focused ? this.panel.focusedItem : review && itemAtCursor(review, editor);
      if (!item?.blocking) return await this.nextProblem(editor);
      const action = { type: 'sign-off', decision: 'accept', draft: item.uri, id: item.id } as const;
      if (!(await this.actions.carryOut(action, { reason: '' }))) return;
      await goTo(item.location, { preserveFocus: this.panel.focused });
      await this.nextProblem(editor, 'here');
    } finally {
      this.signing = false;
    }
  }
}

/** It wraps round within the document, and leaves it only when nothing there blocks. */
function nextBlocking(
  review: Review,
  { document, selection }: TextEditor,
  from: 'after' | 'here',
): ReviewItem | undefined {
  const own = itemsIn(review, document).filter(({ blocking }) => blocking);
  const ahead = own.find(({ location }) => {
    const { start } = toRange(location.range);
    return from === 'here' ? start.isAfterOrEqual(selection.start) : start.isAfter(selection.start);
  });
  return ahead ?? own[0] ?? review.items.find(({ blocking }) => blocking);
}
