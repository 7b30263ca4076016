import path from 'node:path';
import type { CitationTarget } from '../draft/claim';
import { sha256 } from '../text/hash';
import type { CatalogueRequest, Cited } from './catalogue';
import type { Attachment, Entry, LineRange } from './entry';
import type { EntryIndex } from './entry-index';
import { faultOfFolder } from './file-faults';
import type { FileFinder } from './file-finder';
import type { FileReader } from './file-reader';
import { type FileView, once } from './file-view';
import { narrowToLines, parseLineRange, splitLineRange } from './line-range';
import { nearestKeys } from './nearest-keys';
import type { Reading, Resolution, SourceFailure, SourceText, WebTarget } from './resolution';
import type { Source } from './source';

export interface ResolverParts {
  request: CatalogueRequest;
  index: EntryIndex;
  view: FileView;
  finder: FileFinder;
  reader: FileReader;
  sourcesFile?: string;
}

type Found = Reading & { entry?: Entry };

/** Follows citations to their texts, for one check. */
export class Resolver {
  private readonly resolutions = new Map<string, Promise<Resolution>>();
  private confidentialFiles?: Promise<(string | undefined)[]>;

  constructor(private readonly parts: ResolverParts) {}

  resolve({ key, targets, locator }: Cited): Promise<Resolution> {
    const lines = locator?.label === 'line' ? parseLineRange(locator.value) : undefined;
    const id = JSON.stringify([key, targets, lines]);
    if (!this.resolutions.has(id)) this.resolutions.set(id, this.resolveAnew(key, targets, lines));
    return this.resolutions.get(id)!;
  }

  private async resolveAnew(key: string, targets: CitationTarget[], lines?: LineRange): Promise<Resolution> {
    const failures: (SourceFailure & { entry?: Entry })[] = [];
    for (const target of targets) {
      const found = await this.follow(target);
      if (!found.ok) failures.push(found);
      else {
        // A line of a poem or a deposition is not a line of its file.
        const narrows = lines && found.content.layout === 'lines' && found.content.firstLine === 1;
        const cited = narrows ? withinLines(found.content, lines, key) : found;
        if (!cited.ok) return { ...cited, entry: found.entry };
        return { ok: true, source: await this.sourceOf(key, cited.content, found.entry), entry: found.entry };
      }
    }
    return mostTelling(failures) ?? this.unknownKey(key);
  }

  private async follow(target: CitationTarget): Promise<Found> {
    const { index, request, finder } = this.parts;
    const fault = target.kind === 'key' ? this.faultOfKey(target.key) : undefined;
    if (fault) return fault;
    const entry = index.find(target);
    if (entry) {
      const alsoAt = isWebTarget(target) ? [target] : [];
      return { ...(await this.readEntry(entry, alsoAt)), entry };
    }
    switch (target.kind) {
      case 'key':
        return this.unknownKey(target.key);
      case 'author-year':
        return this.unknownKey(`${target.authors.join(' and ')} ${target.year}`);
      case 'file': {
        const attachment = { ...splitLineRange(target.path), base: path.dirname(request.draftPath) };
        return this.readFile(await finder.atPath(attachment), attachment);
      }
      case 'note': {
        const name = target.name.replace(/[#|^].*/, '').trim();
        const file = await finder.note(name);
        const namesake = file ? undefined : index.find({ kind: 'key', key: name });
        if (namesake) return this.follow({ kind: 'key', key: name });
        return this.readFile(file, { path: name, base: path.dirname(request.draftPath) });
      }
      default:
        return this.readSnapshot(JSON.stringify(target));
    }
  }

  private async readEntry(entry: Entry, alsoAt: WebTarget[]): Promise<Reading> {
    const { finder } = this.parts;
    if (entry.text) return { ok: true, content: inlineContent(entry) };
    const failures: SourceFailure[] = [];
    for (const attachment of entry.attachments ?? []) {
      const reading = await this.readFile(await this.locate(entry, attachment), attachment);
      if (reading.ok) return reading;
      failures.push(reading);
    }
    // The writer's own choice of file is never replaced in silence.
    if (entry.origin === 'sources' && failures[0]) return failures[0];
    const named = await finder.namedAfter(entry);
    if (named) {
      const reading = await this.readFile(named, { path: path.basename(named), base: path.dirname(named) });
      if (reading.ok) return reading;
      failures.push(reading);
    }
    const fileFailure = failures.find(({ cause }) => cause !== 'missing-file') ?? failures[0];
    let abstract: Reading | undefined = entry.abstract ? { ok: true, content: inlineContent(entry) } : undefined;
    for (const target of [...alsoAt, ...webTargetsOf(entry)]) {
      const reading = await this.readSnapshot(JSON.stringify(target));
      if (!reading.ok) failures.push(reading);
      else if (reading.content.abstractOnly) abstract ??= reading;
      else return reading;
    }
    return fileFailure ?? abstract ?? mostTelling(failures) ?? noText(entry);
  }

  private async locate(entry: Entry, attachment: Attachment): Promise<string | undefined> {
    const { finder } = this.parts;
    return (await finder.atPath(attachment)) ?? (entry.origin === 'sources' ? undefined : finder.moved(attachment));
  }

  private async readFile(file: string | undefined, { path: name, base, lines }: Attachment): Promise<Reading> {
    const { view, reader, request } = this.parts;
    const info = file && (await view.stat(file));
    if (!info) {
      const message = `${name} was not found. Mend the path, attach the file, or paste the passage.`;
      return { ok: false, cause: 'missing-file', message, path: path.resolve(base, name) };
    }
    const folder = await view.folderToAllow(file);
    if (folder)
      return { ok: false, cause: 'not-allowed', message: `${name} ${faultOfFolder(folder)}`, path: file, folder };
    const content =
      file === request.draftPath ? 'is the draft itself. Cite another source.' : await reader.read(file, info);
    if (typeof content === 'string')
      return { ok: false, cause: 'unreadable', message: `${name} ${content}`, path: file };
    return lines ? withinLines(content, lines, name) : { ok: true, content };
  }

  private readonly readSnapshot = once(async (serialised): Promise<Reading> => {
    const target = JSON.parse(serialised) as WebTarget;
    const message = `${Object.values(target)[1]} was never fetched. Run "citeproof fetch", or attach a saved copy.`;
    return this.parts.request.readSnapshot?.(target) ?? { ok: false, cause: 'never-fetched', message, target };
  });

  private faultOfKey(key: string): SourceFailure | undefined {
    const { index } = this.parts;
    const isDefined = index.definitionsOf(key).length > 0;
    const problem = index.problems.find(({ code, key: broken }) =>
      isDefined ? code === 'broken-sources' && broken === key : broken === key,
    );
    const lost =
      problem ?? (isDefined ? undefined : index.problems.find((one) => one.code === 'broken-sources' && !one.key));
    if (!lost) return undefined;
    if (lost.folder) return { ok: false, cause: 'not-allowed', message: lost.message, folder: lost.folder };
    return { ok: false, cause: 'broken-sources', message: lost.message, path: lost.file };
  }

  private unknownKey(key: string): SourceFailure {
    const { index, sourcesFile } = this.parts;
    const nearest = nearestKeys(key, index.entries);
    const where = sourcesFile
      ? path.basename(sourcesFile)
      : index.entries.length > 0
        ? 'the bibliography'
        : 'a sources.yaml beside the draft';
    const guess = nearest[0] && !/^\d+$/.test(key) ? `Did you mean "${nearest[0]}"? If not, add` : 'Add';
    const message = `No source has the key "${key}". ${guess} it to ${where}.`;
    return { ok: false, cause: 'unknown-key', message, key, nearestKeys: nearest };
  }

  private async sourceOf(key: string, content: SourceText, entry: Entry | undefined): Promise<Source> {
    const { title, authors, publisher, date, kind, url } = entry ?? {};
    const described = Object.entries({ title, authors, publisher, date, kind, url }).filter(([, value]) => value);
    const confidential = entry?.confidential || content.confidential || (await this.isConfidential(content.path));
    return { ...content, ...Object.fromEntries(described), key, ...(confidential && { confidential }) };
  }

  /** A confidential file stays so however it is cited. While the sources file is broken, any source may be one. */
  private async isConfidential(file: string | undefined): Promise<boolean> {
    const { index, sourcesFile, finder } = this.parts;
    if (index.problems.some((one) => one.code === 'broken-sources' && one.file === sourcesFile && !one.key))
      return true;
    this.confidentialFiles ??= Promise.all(
      index.confidential.flatMap(
        (entry) => entry.attachments?.map((one) => this.locate(entry, one)) ?? finder.namedAfter(entry),
      ),
    );
    return file !== undefined && (await this.confidentialFiles).includes(file);
  }
}

export function isWebTarget(target: CitationTarget): target is WebTarget {
  return target.kind === 'url' || target.kind === 'doi' || target.kind === 'arxiv';
}

/** An address at doi.org or arxiv.org is left to its identifier, which leads to the open copy. */
export function webTargetsOf({ url, doi, arxiv }: Entry): WebTarget[] {
  const isOnlyIdentifier =
    (doi && /\/\/(\w+\.)?doi\.org\//i.test(url ?? '')) || (arxiv && /\/\/(\w+\.)?arxiv\.org\//i.test(url ?? ''));
  const targets: WebTarget[] = [];
  if (url && !isOnlyIdentifier) targets.push({ kind: 'url', url });
  if (doi) targets.push({ kind: 'doi', doi });
  if (arxiv) targets.push({ kind: 'arxiv', id: arxiv });
  return targets;
}

const inlineContents = new WeakMap<Entry, SourceText>();

function inlineContent(entry: Entry): SourceText {
  if (!inlineContents.has(entry)) {
    const text = entry.text ?? entry.abstract!;
    inlineContents.set(entry, { text, hash: sha256(text), ...(!entry.text && { abstractOnly: true }) });
  }
  return inlineContents.get(entry)!;
}

function withinLines(content: SourceText, lines: LineRange, name: string): Reading {
  const narrowed = content.firstLine === undefined ? undefined : narrowToLines(content, lines);
  if (narrowed) return { ok: true, content: narrowed };
  const fault = content.firstLine
    ? `ends before line ${lines.first}. Mend the range.`
    : 'has no numbered lines. Drop the range.';
  return { ok: false, cause: 'unreadable', message: `${name} ${fault}`, path: content.path };
}

function noText({ key, title, confidential }: Entry): SourceFailure {
  const message = `Source "${key}"${title && !confidential ? ` (${title})` : ''} has no text to check against. Paste the passage, or attach a file.`;
  return { ok: false, cause: 'no-text', message };
}

const LEAST_TELLING: SourceFailure['cause'][] = ['never-fetched', 'no-text', 'unknown-key'];

function mostTelling<T extends SourceFailure>(failures: T[]): T | undefined {
  return failures.toSorted((a, b) => LEAST_TELLING.indexOf(a.cause) - LEAST_TELLING.indexOf(b.cause))[0];
}
