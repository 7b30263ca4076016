import type { CheckOptions, Engine, Report } from '../engine';
import type { Documents } from './documents';

export type Trigger = NonNullable<CheckOptions['trigger']>;

/** The latest that is known of a draft: a report, final or partial, or why there can be none. */
export type Outcome = { version: number | null } & ({ report: Report } | { report?: undefined; error: unknown });

export interface DraftListener {
  /** `undefined` means that the draft is no longer followed. */
  changed(path: string, outcome: Outcome | undefined): void;
  finished(path: string, outcome: Outcome, run: { trigger: Trigger; startedMs: number }): void;
}

interface Draft {
  outcome?: Outcome;
  focus?: number;
  run?: Run;
  /** Those who wait until no check of it is running or due. */
  idleWaiters: (() => void)[];
}

interface Run {
  trigger: Trigger;
  controller: AbortController;
  timer?: NodeJS.Timeout;
  /** Those who wait for its first outcome. They pass to the run that replaces it. */
  waiters: (() => void)[] | undefined;
}

/** Long enough to span the gap between two keystrokes, and short enough to leave the judge most of a second. */
export const DEBOUNCE_MS = 250;

/** The drafts that are being followed. Each has at most one check running, and a newer one cancels it. */
export class Drafts {
  private readonly drafts = new Map<string, Draft>();

  constructor(
    private readonly engine: Engine,
    private readonly documents: Documents,
    private readonly listener: DraftListener,
  ) {}

  paths(): string[] {
    return [...this.drafts.keys()];
  }

  outcomeOf(path: string): Outcome | undefined {
    return this.drafts.get(path)?.outcome;
  }

  reports(): Report[] {
    return [...this.drafts.values()].flatMap(({ outcome }) => outcome?.report ?? []);
  }

  dependentsOf(file: string): string[] {
    return this.paths().filter((path) => path === file || this.outcomeOf(path)?.report?.dependencies.includes(file));
  }

  /** The draft that speaks for a file: one that includes it, and so knows its bibliography, or else the file itself. */
  hostOf(file: string): string {
    const includes = ({ path, claims, dependencies }: Report): boolean =>
      path !== file && dependencies.includes(file) && claims.some((claim) => claim.path === file);
    return this.reports().find(includes)?.path ?? file;
  }

  /** Resolves when the check ends or is replaced. A check that it replaces lends it the right to ask a paid judge. */
  async check(path: string, trigger: Trigger = 'edit'): Promise<void> {
    const lent = this.drafts.get(path)?.run?.trigger;
    await this.execute(path, this.replaceRun(path, trigger === 'edit' ? (lent ?? trigger) : trigger));
  }

  /** Resolves when no check of the draft is running or due, however often one was replaced. */
  async idle(path: string): Promise<void> {
    const draft = this.drafts.get(path);
    if (draft?.run) await new Promise<void>((resolve) => draft.idleWaiters.push(resolve));
  }

  checkAfterTyping(path: string, focus?: number): void {
    const run = this.replaceRun(path, 'edit');
    this.draftAt(path).focus = focus;
    run.timer = setTimeout(() => void this.execute(path, run), DEBOUNCE_MS);
  }

  /** The report on the text as it stands, perhaps partial. It waits for a check that is due, and starts none. */
  async current(path: string): Promise<Report | undefined> {
    const waiters = this.drafts.get(path)?.run?.waiters;
    if (waiters) await new Promise<void>((resolve) => waiters.push(resolve));
    const report = this.outcomeOf(path)?.report;
    const text = this.documents.at(path)?.getText();
    return text === undefined || text === report?.text ? report : undefined;
  }

  /** As `current`, but it starts a check if none is due. */
  async currentOrChecked(path: string): Promise<Report | undefined> {
    const report = await this.current(path);
    if (report) return report;
    void this.check(path);
    return this.current(path);
  }

  forget(path: string): void {
    const draft = this.drafts.get(path);
    if (!draft) return;
    this.drafts.delete(path);
    for (const wake of [...cancel(draft.run), ...draft.idleWaiters]) wake();
    this.listener.changed(path, undefined);
  }

  private draftAt(path: string): Draft {
    const draft = this.drafts.get(path) ?? { idleWaiters: [] };
    this.drafts.set(path, draft);
    return draft;
  }

  private replaceRun(path: string, trigger: Trigger): Run {
    const draft = this.draftAt(path);
    draft.run = { trigger, controller: new AbortController(), waiters: cancel(draft.run) };
    return draft.run;
  }

  private async execute(path: string, run: Run): Promise<void> {
    const draft = this.draftAt(path);
    const { signal } = run.controller;
    const version = this.documents.at(path)?.version ?? null;
    const startedMs = Date.now();
    const settle = (outcome: Outcome): void => {
      if (signal.aborted) return;
      draft.outcome = outcome;
      for (const wake of run.waiters ?? []) wake();
      run.waiters = undefined;
      this.listener.changed(path, outcome);
    };
    const onProgress = (report: Report): void => settle({ version, report });
    const outcome = await this.engine
      .check(path, { trigger: run.trigger, focus: draft.focus, signal, onProgress })
      .then(
        (report): Outcome => ({ version, report }),
        (error: unknown): Outcome => ({ version, error }),
      );
    if (signal.aborted) return;
    draft.run = undefined;
    for (const wake of draft.idleWaiters.splice(0)) wake();
    settle(outcome);
    this.listener.finished(path, outcome, { trigger: run.trigger, startedMs });
  }
}

/** Returns those who were waiting for it. */
function cancel(run: Run | undefined): (() => void)[] {
  clearTimeout(run?.timer);
  run?.controller.abort();
  return run?.waiters ?? [];
}
