import { formatBytes } from '../models/model-error';
import { parseUrl } from '../text/url';
import type { Session } from './session';

/** How often to look whether another window, or the command line, has fetched the models. */
const LOOK_AGAIN_MS = 2000;

const OTHER_WAYS =
  'Claims stay unchecked until the models are here. Use the quick fix on a claim, or run "citeproof download".';

/** Nothing is downloaded until the writer has heard the size and agreed. */
export class ModelDownload {
  private running: Promise<void> | undefined;
  private readonly offered = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly session: Session) {}

  get downloading(): boolean {
    return this.running !== undefined;
  }

  /** For a check that lacked a model. The writer is asked once about each. */
  async offer(): Promise<void> {
    const missing = await this.session.engine.missingModels();
    this.timer ??= setInterval(() => void this.resumeIfPresent(), LOOK_AGAIN_MS).unref();
    if (!this.downloading && missing.some(({ repository }) => !this.offered.has(repository))) await this.ask(missing);
  }

  async askAndDownload(): Promise<void> {
    const { engine, editor } = this.session;
    const missing = await engine.missingModels();
    if (missing.length === 0) return editor.tell('The models are already on this machine.');
    await this.ask(missing);
  }

  private async ask(missing: { repository: string; bytes: number }[]): Promise<void> {
    const { editor } = this.session;
    for (const { repository } of missing) this.offered.add(repository);
    const hub = parseUrl(process.env.HF_ENDPOINT ?? '')?.host ?? 'huggingface.co';
    const question =
      `Citeproof needs a one-time download of ${sizeOf(missing)} from ${hub} ` +
      `(${missing.map(({ repository }) => repository).join(', ')}). The models run on this machine, and your text stays here.`;
    const choice = await editor.ask(question, 'Download', 'Not now');
    if (choice === 'Download') await this.download();
    // The editor may be one that cannot ask, and it has no status bar of ours to click.
    else if (choice === undefined && !editor.reviews) editor.tell(OTHER_WAYS);
  }

  download(): Promise<void> {
    this.running ??= this.fetchModels().finally(() => {
      this.running = undefined;
      this.checkAgain();
    });
    this.checkAgain();
    return this.running;
  }

  private async fetchModels(): Promise<void> {
    const { engine, editor } = this.session;
    await editor.withProgress('Downloading the models', ({ signal, report }) => {
      let said = '';
      return engine.downloadModels({
        signal,
        onProgress({ repository, receivedBytes, totalBytes }) {
          const message = `${formatBytes(receivedBytes)} of ${formatBytes(totalBytes)} (${repository})`;
          if (message !== said) report((said = message), (100 * receivedBytes) / Math.max(1, totalBytes));
        },
      });
    });
  }

  private async resumeIfPresent(): Promise<void> {
    if (this.downloading || (await this.session.engine.missingModels().catch(() => undefined))?.length !== 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
    this.session.engine.invalidate();
    this.checkAgain();
  }

  private checkAgain(): void {
    const { drafts } = this.session;
    for (const { path, failures } of drafts.reports())
      if (failures.some(({ kind }) => kind === 'model-missing')) void drafts.check(path);
  }
}

export function sizeOf(models: { bytes: number }[]): string {
  const bytes = models.reduce((sum, model) => sum + model.bytes, 0);
  return bytes > 0 ? formatBytes(bytes) : 'unknown size';
}
