import type { ParseOptions } from '../draft/draft';
import { createDraftParser } from '../draft/parser';
import { createSentenceHinter } from '../findings/hints/sentence-hints';
import type { Cache } from '../ports';
import type { Catalogue } from '../sources/catalogue';
import { once } from '../sources/file-view';
import type { Buffers } from './buffers';
import type { Surroundings } from './surroundings';
import { VerdictStore } from './verdict-store';

const KEPT_WHILE_CLOSED = 8;

/** What is remembered of each draft between checks: while it is open in an editor, and for a few more. */
export class Sessions {
  private readonly byPath = new Map<string, Session>();

  constructor(
    private readonly verdictCache: Cache,
    private readonly buffers: Buffers,
  ) {}

  of(path: string): Session {
    const session = this.byPath.get(path) ?? new Session(this.verdictCache);
    this.byPath.delete(path);
    this.byPath.set(path, session);
    const closed = [...this.byPath.keys()].filter((other) => !this.buffers.has(other));
    for (const other of closed.slice(0, -KEPT_WHILE_CLOSED)) this.byPath.delete(other);
    return session;
  }

  /** The drafts that have a session. */
  paths(): string[] {
    return [...this.byPath.keys()];
  }

  /** Makes every draft read its surroundings anew or, given a path, every other draft that depends on that. */
  outdate(path?: string): void {
    for (const [draft, session] of this.byPath) {
      if (path !== undefined && (draft === path || session.kept?.surroundings.dependsOn(path) === false)) continue;
      session.kept = undefined;
      session.generation++;
    }
  }
}

export class Session {
  readonly store: VerdictStore;
  /** By path, since a draft may include other files. */
  readonly parserFor = once(() => createDraftParser());
  readonly hinterFor = once(() => createSentenceHinter());
  /** `request` is all that the surroundings took from the draft and the caller. */
  kept?: { request: string; surroundings: Surroundings };
  /** Counts outdatings, so that surroundings which were read during one are not kept. */
  generation = 0;
  private lookup?: { entries: Catalogue['entries']; signature: string; findEntry: ParseOptions['findEntry'] };

  constructor(verdictCache: Cache) {
    this.store = new VerdictStore(verdictCache);
  }

  /** A new function makes the parser start over, so the old one stays while its answers would be the same. */
  findEntryIn(catalogue: Catalogue): ParseOptions['findEntry'] {
    const { entries } = catalogue;
    if (this.lookup?.entries === entries) return this.lookup.findEntry;
    const signature = JSON.stringify(
      entries.map(({ key, authors, familyNames, date }) => [key, authors, familyNames, date]),
    );
    const findEntry: ParseOptions['findEntry'] =
      this.lookup?.signature === signature
        ? this.lookup.findEntry
        : (target) => catalogue.entryFor({ key: '', targets: [target] });
    this.lookup = { entries, signature, findEntry };
    return findEntry;
  }
}
