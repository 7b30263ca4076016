import { mentionedKeys } from '../project/mentioned-keys';
import { walkDrafts } from '../project/walk-drafts';
import type { Buffers } from './buffers';
import { MAX_DRAFT_BYTES } from './limits';

/** A sources file may lie at the top of a home folder, which is not worth walking for a hint. */
const MAX_FOLDERS = 300;

/** The drafts that may share a sources file, with the keys that each mentions. */
export class Neighbours {
  private readonly folders = new Map<string, Promise<Map<string, Set<string>>>>();

  constructor(private readonly buffers: Buffers) {}

  /** By each draft's path. */
  keysIn(folder: string): Promise<Map<string, Set<string>>> {
    const keys = this.folders.get(folder) ?? this.scan(folder);
    this.folders.set(folder, keys);
    return keys;
  }

  forget(): void {
    this.folders.clear();
  }

  private async scan(folder: string): Promise<Map<string, Set<string>>> {
    const keys = new Map<string, Set<string>>();
    for (const path of await walkDrafts(this.buffers.files, folder, MAX_FOLDERS).catch((): string[] => [])) {
      keys.set(path, mentionedKeys(await this.buffers.readText(path, MAX_DRAFT_BYTES).catch(() => '')));
    }
    return keys;
  }
}
