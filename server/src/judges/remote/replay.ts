import { z } from 'zod';
import type { FileInfo } from '../../ports';
import { decodeText } from '../../text/decode';
import type { Endpoint } from './endpoint';
import { RemoteError } from './remote-error';
import type { RemoteHost } from './remote-judge';
import { formatReplayFile } from './replay-key';

const MAX_BYTES = 200_000_000;
const META = '_meta';

// Strict about its keys, so that a wrong path never gets answers written into some other JSON file.
const fileSchema = z.record(z.string().regex(/^([\da-f]{64}|_meta)$/), z.record(z.string(), z.unknown()));
type Content = z.output<typeof fileSchema>;

const origin = z.string().optional().catch(undefined);
const originSchema = z.object({ model: origin, model_id: origin, revision: origin });

/** Recorded replies by the hash of their request, in the cache format of Valen's citation recipe. */
export class ReplayFile {
  private loaded?: { stamp: string; content: Promise<Content> };
  private readonly unsaved: Content = {};
  private saving = Promise.resolve();

  constructor(
    readonly path: string,
    private readonly mode: 'auto' | 'only',
    private readonly host: RemoteHost,
  ) {}

  /** `undefined` means that the service should be asked. */
  async find(key: string): Promise<unknown> {
    const reply = this.unsaved[key] ?? (await this.read())[key];
    if (reply === undefined && this.mode === 'only') {
      const message = `${this.path} holds no answer for this claim, source and model. Record one with the replay mode "auto".`;
      throw new RemoteError('not-recorded', message);
    }
    return reply;
  }

  /** Resolves once the reply is on disk, so that an interrupted run keeps it. A failed write is tried with the next. */
  record(key: string, reply: Record<string, unknown>, { model, url }: Endpoint): Promise<void> {
    const recorded = this.host.clock.now().toISOString().slice(0, 10);
    this.unsaved[key] = reply;
    this.unsaved[META] = { ...this.unsaved[META], [model]: { ...originSchema.parse(reply), base_url: url, recorded } };
    this.saving = this.saving
      .then(() => this.save())
      .catch((error: unknown) => {
        this.host.onNotice?.({ message: `An answer could not be recorded in ${this.path}: ${messageOf(error)}` });
      });
    return this.saving;
  }

  /** The file is read again whenever it has changed: another run, or a pull, may have added to it. */
  async read(): Promise<Content> {
    const info = await this.host.files.stat(this.path).catch((error: unknown) => this.refuseUnreadable(error));
    if (!info) {
      if (this.mode === 'auto') return {};
      this.refuse('does not exist. Record it with the replay mode "auto"');
    }
    const stamp = `${info.modifiedMs} ${info.bytes}`;
    if (this.loaded?.stamp !== stamp) this.loaded = { stamp, content: this.load(info) };
    return this.loaded.content;
  }

  private async load(info: FileInfo): Promise<Content> {
    if (info.kind !== 'file') this.refuse('is not a file');
    if (info.bytes > MAX_BYTES) this.refuse(`is over ${MAX_BYTES / 1_000_000} MB. Start a new one`);
    const bytes = await this.host.files.read(this.path).catch((error: unknown) => this.refuseUnreadable(error));
    let json: unknown;
    try {
      json = JSON.parse(decodeText(bytes).trim() || '{}');
    } catch (error) {
      this.refuse(`is not valid JSON (${messageOf(error)}). Mend it, or delete it to record anew`);
    }
    return (
      fileSchema.safeParse(json).data ?? this.refuse('holds something other than recorded answers. Check the path')
    );
  }

  private async save(): Promise<void> {
    if (Object.keys(this.unsaved).length === 0) return;
    const onDisk = await this.read();
    const batch = { ...this.unsaved };
    const content = { ...onDisk, ...batch, [META]: { ...onDisk[META], ...batch[META] } };
    await this.host.files.write(this.path, formatReplayFile(content));
    this.loaded = undefined;
    for (const [key, value] of Object.entries(batch)) if (this.unsaved[key] === value) delete this.unsaved[key];
  }

  private refuseUnreadable(error: unknown): never {
    this.loaded = undefined;
    this.refuse(`cannot be read (${messageOf(error)})`);
  }

  private refuse(fault: string): never {
    throw new RemoteError('unavailable', `The replay file ${this.path} ${fault}.`);
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
