import type { Diagnostic } from 'vscode-languageserver';
import { mergeSummaries } from '../engine';
import { StatusNotification } from '../protocol';
import { diagnosticsOf, failureDiagnostic } from './diagnostics';
import type { Outcome } from './drafts';
import type { Session } from './session';

/** While verdicts pour in, the editor is told no more often than this. */
const PARTIAL_INTERVAL_MS = 80;

interface Published {
  uri: string;
  /** By the file that they lie in. */
  diagnostics: Map<string, Diagnostic[]>;
  atMs: number;
  heldBack?: NodeJS.Timeout;
}

/** Sends each draft's diagnostics, then its status. Several drafts may have something to say of one sources file. */
export class Publisher {
  private readonly byDraft = new Map<string, Published>();

  constructor(private readonly session: Session) {}

  publish(path: string, outcome: Outcome | undefined): void {
    const last = this.byDraft.get(path);
    clearTimeout(last?.heldBack);
    const waitMs = last ? last.atMs + PARTIAL_INTERVAL_MS - performance.now() : 0;
    if (last && waitMs > 0 && outcome?.report?.summary.pending)
      last.heldBack = setTimeout(() => this.send(path, outcome), waitMs);
    else this.send(path, outcome);
  }

  /** For news that changes what a check waits for, and none of its verdicts. */
  repeatPending(): void {
    const { drafts } = this.session;
    for (const { path, summary } of drafts.reports())
      if (summary.pending > 0) this.publish(path, drafts.outcomeOf(path));
  }

  private send(path: string, outcome: Outcome | undefined): void {
    const { documents, editor } = this.session;
    const last = this.byDraft.get(path);
    const uri = outcome ? documents.uriOf(path) : (last?.uri ?? documents.uriOf(path));
    const diagnostics = this.diagnosticsIn(path, outcome);
    if (outcome) this.byDraft.set(path, { uri, diagnostics, atMs: performance.now() });
    else this.byDraft.delete(path);

    for (const file of new Set([...diagnostics.keys(), ...(last?.diagnostics.keys() ?? [])])) {
      if (file === path || JSON.stringify(diagnostics.get(file)) === JSON.stringify(last?.diagnostics.get(file)))
        continue;
      void editor.connection.sendDiagnostics({ uri: documents.uriOf(file), diagnostics: this.merged(file) });
    }
    const version = outcome?.version ?? null;
    void editor.connection.sendDiagnostics({ uri, version: version ?? undefined, diagnostics: this.merged(path) });

    // A client that draws the claims must also hear that a draft has gone.
    if (!outcome && !editor.reviews) return;
    const { publishable, pending, counts } = outcome?.report?.summary ?? { ...mergeSummaries([]), publishable: false };
    void editor.connection.sendNotification(StatusNotification, { uri, version, publishable, pending, counts });
  }

  private diagnosticsIn(path: string, outcome: Outcome | undefined): Map<string, Diagnostic[]> {
    if (!outcome) return new Map();
    if (outcome.report) return diagnosticsOf(this.session, outcome.report);
    return new Map([[path, [failureDiagnostic(this.session.editor.explain(outcome.error))]]]);
  }

  private merged(file: string): Diagnostic[] {
    const included = this.session.drafts.hostOf(file) !== file;
    const lists = [...this.byDraft]
      .filter(([draft, { diagnostics }]) => diagnostics.has(file) && !(included && draft === file))
      .map(([, { diagnostics }]) => diagnostics.get(file) ?? []);
    if (lists.length < 2) return lists.flat();
    const distinct = new Map(lists.flat().map((one) => [JSON.stringify([one.code, one.range, one.message]), one]));
    return [...distinct.values()];
  }
}
