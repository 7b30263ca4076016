import { CancellationTokenSource, CodeActionTriggerKind, commands, Selection, window } from 'vscode';
import type { Middleware } from 'vscode-languageclient';

/**
 * VS Code gives up on a quick-fix menu that is still on its way when any squiggle changes, and says that there are no
 * fixes. Ours can take that long, because a hedge is judged first. So the work goes on, and the menu is asked for again.
 */
export function outlastCancellation(): NonNullable<Middleware['provideCodeActions']> {
  let latest: CancellationTokenSource | undefined;
  return async (document, range, context, token, next) => {
    const byKeys = context.triggerKind === CodeActionTriggerKind.Invoke && !context.only && range instanceof Selection;
    if (!byKeys) return next(document, range, context, token);
    latest?.cancel();
    const own = (latest = new CancellationTokenSource());
    const { version } = document;
    const actions = await next(document, range, context, own.token);
    const editor = window.activeTextEditor;
    const stillWaiting =
      own === latest &&
      editor?.document === document &&
      document.version === version &&
      editor.selection.isEqual(range);
    if (token.isCancellationRequested && stillWaiting && actions?.length)
      void commands.executeCommand('editor.action.quickFix');
    return actions;
  };
}
