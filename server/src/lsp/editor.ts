import {
  type ClientCapabilities,
  type Connection,
  type Location,
  MessageType,
  ShowMessageNotification,
  ShowMessageRequest,
} from 'vscode-languageserver';
import { UserError } from '../engine';
import { signalOf } from './requests';

export interface Progress {
  signal: AbortSignal;
  report: (message: string, percentage?: number) => void;
}

/** The writer's editor, spoken to in plain LSP and within what it says that it can do. */
export class Editor {
  constructor(
    readonly connection: Connection,
    readonly capabilities: ClientCapabilities,
    /** Whether it has the evidence panel, and draws the summary itself. */
    readonly reviews: boolean,
  ) {}

  log(line: string): void {
    this.connection.console.info(line);
  }

  tell(message: string, type: MessageType = MessageType.Info): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message: withoutLinks(message) });
  }

  warn(message: string): void {
    this.tell(message, MessageType.Warning);
  }

  /** `undefined` means that the question was dismissed, or that the editor cannot ask. */
  async ask<Choice extends string>(question: string, ...choices: Choice[]): Promise<Choice | undefined> {
    const actions = choices.map((title) => ({ title }));
    const chosen = await this.connection
      .sendRequest(ShowMessageRequest.type, { type: MessageType.Info, message: withoutLinks(question), actions })
      .catch(() => undefined);
    return choices.find((choice) => choice === chosen?.title);
  }

  /** Resolves to false if the editor cannot show it. */
  async show({ uri, range }: Location): Promise<boolean> {
    if (!this.capabilities.window?.showDocument?.support) return false;
    return (await this.connection.window.showDocument({ uri, selection: range, takeFocus: true })).success;
  }

  /** Resolves to `undefined` if the writer cancels. */
  async withProgress<Result>(
    title: string,
    work: (progress: Progress) => Promise<Result>,
  ): Promise<Result | undefined> {
    const reporter = await this.connection.window.createWorkDoneProgress();
    const signal = signalOf(reporter.token);
    reporter.begin(title, 0, undefined, true);
    if (!this.capabilities.window?.workDoneProgress) this.tell(`${title}…`);
    try {
      return await work({
        signal,
        report(message, percentage) {
          if (percentage === undefined) reporter.report(withoutLinks(message));
          else reporter.report(Math.floor(percentage), withoutLinks(message));
        },
      });
    } catch (error) {
      if (!signal.aborted) throw error;
      return undefined;
    } finally {
      reporter.done();
    }
  }

  /** A message for the writer. The stack of an error that nobody foresaw goes to the log. */
  explain(error: unknown): string {
    if (error instanceof UserError) return error.message;
    this.connection.console.error((error instanceof Error && error.stack) || String(error));
    return `Citeproof failed: ${error instanceof Error ? error.message : String(error)}. Its log has the details.`;
  }
}

/** VS Code makes a link, even one that runs a command, of `[text](address)` in a message that quotes a source. */
export function withoutLinks(message: string): string {
  return message.replaceAll('](', '] (');
}
