import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeSpending, type Destination, type Notice, type Report } from '../engine';
import { checkLinks } from './commands/sources';
import type { Trigger } from './drafts';
import type { Session } from './session';

/** README.md, CHANGELOG.md and their kin are full of links that cite nothing. */
const HOUSEKEEPING_FILE = /^(?:[Rr]eadme\b|[A-Z_-]+\.)/;
/** A file with no citations and no sources must have this many links before it is taken for a draft. */
const FEWEST_LINKS_ALONE = 3;

/** What the server says or asks without being told to. It says each thing once. */
export class Notices {
  /** What the remote judges cost in the last run that used one. */
  spending: string | undefined;
  /** How many questions of consent stand unanswered. Checks wait for them. */
  unanswered = 0;
  private readonly said = new Set<string>();
  private readonly linksOffered = new Set<string>();
  private readonly allowedThisSession = new Set<string>();
  private waiting = false;

  constructor(private readonly session: Session) {}

  afterCheck(report: Report, trigger: Trigger): void {
    if (trigger !== 'edit') this.said.clear();
    for (const { kind, message } of report.failures) {
      if (kind === 'model-missing') this.inBackground(this.session.models.offer());
      // A broken file has a diagnostic at the place.
      else if (kind !== 'broken-file') this.warnOnce(message);
    }
    this.noteSpending();
    if (report.summary.linksNotChecked > 0) this.inBackground(this.offerLinks(report));
  }

  warnOnce(message: string): void {
    if (!this.said.has(message)) this.session.editor.warn(message);
    this.said.add(message);
  }

  noteSpending(): void {
    const { editor, engine } = this.session;
    const spending = engine.spending();
    const line = spending && describeSpending(spending);
    if (!line || line === this.spending) return;
    this.spending = line;
    if (!editor.reviews && (spending.dollars > 0 || spending.unpriced.length > 0)) editor.tell(line);
    else editor.log(line);
  }

  async askConsent({ host, description }: Destination): Promise<boolean> {
    const { editor, memory } = this.session;
    // A change in what is sent, or in its price, is a new question.
    const terms = `${host} ${description}`;
    if (this.allowedThisSession.has(terms) || (await memory.has('consent', terms))) return true;
    this.countUnanswered(1);
    const choice = await editor.ask(description, 'Always allow', 'Allow for this session', 'Do not send');
    this.countUnanswered(-1);
    if (choice === 'Always allow') await memory.add('consent', terms);
    if (choice === undefined || choice === 'Do not send') return false;
    this.allowedThisSession.add(terms);
    return true;
  }

  show({ message, waitMs }: Notice): void {
    const { editor } = this.session;
    if (waitMs === undefined) return this.warnOnce(message);
    editor.log(message);
    if (!this.waiting) this.inBackground(this.showWait(message, waitMs));
  }

  private countUnanswered(change: 1 | -1): void {
    this.unanswered += change;
    if (this.session.editor.reviews) this.session.publisher.repeatPending();
  }

  private async showWait(message: string, waitMs: number): Promise<void> {
    const { connection, capabilities } = this.session.editor;
    this.waiting = true;
    try {
      if (!capabilities.window?.workDoneProgress) this.session.editor.tell(message);
      const reporter = await connection.window.createWorkDoneProgress();
      reporter.begin('Citeproof', undefined, message);
      await sleep(waitMs, undefined, { ref: false });
      reporter.done();
    } finally {
      this.waiting = false;
    }
  }

  private async offerLinks({ path, project, quiet, summary: { linksNotChecked: links } }: Report): Promise<void> {
    const { documents, editor, memory } = this.session;
    if (!documents.at(path) || this.linksOffered.has(project) || HOUSEKEEPING_FILE.test(basename(path))) return;
    if (quiet && links < FEWEST_LINKS_ALONE) return;
    this.linksOffered.add(project);
    if (await memory.has('links-offered', project)) return;
    await memory.add('links-offered', project);
    const counted = links === 1 ? 'a link that is' : `${links} links that are`;
    const question = `${basename(path)} has ${counted} not checked. Should Citeproof treat this draft's links as citations?`;
    if ((await editor.ask(question, 'Check links', 'No')) === 'Check links') await checkLinks(this.session, path);
  }

  private inBackground(work: Promise<void>): void {
    const { editor } = this.session;
    work.catch((error: unknown) => editor.warn(editor.explain(error)));
  }
}
