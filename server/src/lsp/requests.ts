import { type CancellationToken, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import type { Session } from './session';

/** Adapts a feature to LSP: it gets the session and a signal, and its failures become errors fit for the writer. */
export function answer<Params, Result>(
  session: Session,
  feature: (session: Session, params: Params, signal: AbortSignal) => Promise<Result>,
): (params: Params, token: CancellationToken) => Promise<Result> {
  return async (params, token) => {
    const signal = signalOf(token);
    try {
      return await feature(session, params, signal);
    } catch (error) {
      if (signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
      throw new ResponseError(LSPErrorCodes.RequestFailed, session.editor.explain(error));
    }
  };
}

export function signalOf(token: CancellationToken): AbortSignal {
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}
