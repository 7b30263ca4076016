import path from 'node:path';
import type { CitationTarget } from '../draft/claim';
import { matchAuthorYear, yearOf } from './author-year';
import type { CatalogueProblem, Entry, EntryList } from './entry';
import { identifiersOf } from './lists/identifiers';

/** The entries of several lists as one. */
export class EntryIndex {
  readonly entries: Entry[];
  readonly problems: CatalogueProblem[];
  readonly confidential: Entry[];
  private readonly definitions = new Map<string, Entry[]>();
  private readonly byKey = new Map<string, Entry>();
  private byAddress?: Map<string, Entry>;
  private byYear?: Map<string, Entry[]>;

  /** Earlier lists win. */
  constructor(readonly lists: EntryList[]) {
    this.problems = lists.flatMap((list) => list.problems);
    for (const { entries } of lists) for (const entry of entries) this.add(entry);
    this.entries = [...this.byKey.values()];
    this.confidential = this.entries.filter((entry) => entry.confidential);
  }

  definitionsOf(key: string): Entry[] {
    return this.definitions.get(key.normalize()) ?? [];
  }

  find(target: CitationTarget): Entry | undefined {
    switch (target.kind) {
      case 'key':
        return this.byKey.get(target.key.normalize());
      case 'note':
        return target.name.startsWith('@') ? this.byKey.get(target.name.slice(1).normalize()) : undefined;
      case 'author-year':
        return matchAuthorYear(target, this.entriesOfYear(target.year.slice(0, 4)));
      case 'url':
        return this.entryAt(identifiersOf({ url: target.url }));
      case 'doi':
        return this.entryAt({ doi: target.doi });
      case 'arxiv':
        return this.entryAt({ arxiv: target.id });
      case 'file':
        return undefined;
    }
  }

  private add(entry: Entry): void {
    const key = entry.key.normalize();
    const first = this.byKey.get(key);
    const earlier = this.definitions.get(key) ?? [];
    this.definitions.set(key, earlier);
    earlier.push(entry);
    if (!first) this.byKey.set(key, entry);
    else if (first.origin === 'sources' && entry.origin !== 'sources' && !differInTitle(first, entry)) {
      this.byKey.set(key, supplemented(entry, first));
    } else {
      if (entry.confidential) this.byKey.set(key, { ...first, confidential: true });
      const where =
        first.definedIn === entry.definedIn ? 'earlier in this file' : `in ${path.basename(first.definedIn)}`;
      const message = `The key "${entry.key}" is also defined ${where}, and that entry is used. Rename or remove one.`;
      this.problems.push({
        code: 'duplicate-source',
        file: entry.definedIn,
        span: entry.keySpan,
        key: entry.key,
        message,
      });
    }
  }

  private entryAt(identifiers: Pick<Entry, 'url' | 'doi' | 'arxiv'>): Entry | undefined {
    if (!this.byAddress) {
      const byAddress = (this.byAddress = new Map<string, Entry>());
      for (const entry of this.entries) {
        for (const address of addressesOf(entry)) {
          const other = byAddress.get(address);
          if (!other || (entry.confidential && !other.confidential)) byAddress.set(address, entry);
        }
      }
    }
    return addressesOf(identifiers)
      .map((address) => this.byAddress!.get(address))
      .find(Boolean);
  }

  private entriesOfYear(year: string): Entry[] {
    if (!this.byYear) {
      this.byYear = new Map();
      for (const entry of this.entries) {
        const others = this.byYear.get(yearOf(entry)) ?? [];
        this.byYear.set(yearOf(entry), others);
        others.push(entry);
      }
    }
    return this.byYear.get(year) ?? [];
  }
}

function differInTitle(a: Entry, b: Entry): boolean {
  return a.title !== undefined && b.title !== undefined && a.title.toLowerCase() !== b.title.toLowerCase();
}

/** A sources file may add to a bibliography's entry, since the next export would overwrite a change to the latter. */
function supplemented(entry: Entry, supplement: Entry): Entry {
  const added = Object.fromEntries(Object.entries(supplement).filter(([, value]) => value !== undefined));
  const { origin, definedIn, span, keySpan } = entry;
  return { ...entry, ...added, origin, definedIn, span, keySpan };
}

function addressesOf({ url, doi, arxiv }: Pick<Entry, 'url' | 'doi' | 'arxiv'>): string[] {
  const page = url?.replace(/^https?:\/\/(www\.)?|#(?![/!]).*/gi, '').replace(/\/$/, '');
  return [page && `url ${page}`, doi && `doi ${doi.toLowerCase()}`, arxiv && `arxiv ${arxiv}`].filter(
    (address): address is string => Boolean(address),
  );
}
