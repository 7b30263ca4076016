import {
  DecorationRangeBehavior,
  Disposable,
  type TextEditor,
  type TextEditorDecorationType,
  ThemeColor,
  window,
  workspace,
} from 'vscode';
import type { Standing } from '../server/src/protocol';
import { toRange } from './locations';
import { itemsIn, type Reviews } from './reviews';
import { checkOn, setting } from './settings';

/** A quiet sign after each supported or signed claim, so that "checked" differs from "never looked at". */
export class Marks implements Disposable {
  private readonly signs = new Map<Standing, TextEditorDecorationType>([
    ['supported', sign('✓', 'citeproof.supported')],
    ['signed', sign('✎', 'citeproof.signed')],
  ]);
  private readonly subscriptions: Disposable;

  constructor(private readonly reviews: Reviews) {
    const drawAll = (): void => window.visibleTextEditors.forEach((editor) => this.draw(editor));
    this.subscriptions = Disposable.from(
      ...this.signs.values(),
      reviews.onDidChange(drawAll),
      workspace.onDidChangeConfiguration(drawAll),
      workspace.onDidChangeTextDocument(({ document }) => {
        if (reviews.of(document)) drawAll();
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private draw(editor: TextEditor): void {
    const review = this.reviews.of(editor.document);
    const current = review?.version === editor.document.version;
    // A new check is moments away, and meanwhile VS Code moves the marks with the text.
    if (review && !current && checkOn() === 'type') return;
    const items = current && setting('markSupported', true) ? itemsIn(review, editor.document) : [];
    for (const [standing, decoration] of this.signs) {
      const ranges = items.filter((item) => item.standing === standing).map(({ location }) => toRange(location.range));
      editor.setDecorations(decoration, ranges);
    }
  }
}

function sign(contentText: string, color: string): TextEditorDecorationType {
  return window.createTextEditorDecorationType({
    after: { contentText, color: new ThemeColor(color), margin: '0 0 0 0.15em' },
    rangeBehavior: DecorationRangeBehavior.ClosedClosed,
  });
}
