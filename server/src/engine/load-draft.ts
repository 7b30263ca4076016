import type { Draft, ParseOptions } from '../draft/draft';
import { formatOf } from '../draft/format';
import { readFrontMatter } from '../draft/front-matter';
import { isExcluded } from '../project/project';
import { createLineIndex } from '../text/line-index';
import type { CheckOptions } from './api';
import { findBasis } from './basis';
import { findIncluder, readInclude } from './includes';
import { MAX_DRAFT_BYTES, MAX_INCLUDED_FILES } from './limits';
import type { DraftItem, Loaded, LoadedFile } from './loaded';
import type { Parts } from './parts';
import { isNoDraft } from './quiet';
import type { Session } from './sessions';
import { openSurroundings, type Surroundings } from './surroundings';
import { findUnused } from './unused';
import { UserError } from './user-error';

type LoadOptions = Pick<CheckOptions, 'sourcesFile' | 'trigger'>;

interface Loading {
  parts: Parts;
  session: Session;
  surroundings: Surroundings;
  parseOptions: ParseOptions;
  files: LoadedFile[];
}

export async function loadDraft(parts: Parts, path: string, options: LoadOptions): Promise<Loaded> {
  const text = await parts.buffers.readText(path, MAX_DRAFT_BYTES);
  const session = parts.sessions.of(path);
  const surroundings = await surroundingsFor(parts, session, { path, text }, options);
  const { project, catalogue, request } = surroundings;
  const frontMatter = readFrontMatter(request.text);
  const parseOptions: ParseOptions = {
    format: formatOf(request.draftPath),
    linksAsCitations:
      frontMatter?.linksAsCitations ?? project.config.linksAsCitations ?? parts.options.settings.linksAsCitations,
    findEntry: session.findEntryIn(catalogue),
  };
  const files: LoadedFile[] = [];
  const items = await loadFile({ parts, session, surroundings, parseOptions, files }, path, text, []);
  if (files.length > 1) makeIdsUnique(items);

  const loaded: Loaded = {
    path,
    sourcesFile: options.sourcesFile,
    session,
    surroundings,
    files: files as Loaded['files'],
    claims: items.filter(({ claim }) => claim.role === 'assertion'),
    pointers: items.filter(({ claim }) => claim.role === 'pointer'),
    unused: [],
  };
  if (isExcluded(project, path)) loaded.silence = 'excluded';
  else if (isNoDraft(loaded)) loaded.silence = 'no-draft';
  else loaded.unused = await findUnused(parts, loaded, frontMatter);
  return loaded;
}

/** While the writer types, what was read before stands until it is outdated. Otherwise all is looked at again. */
async function surroundingsFor(
  parts: Parts,
  session: Session,
  own: { path: string; text: string },
  { sourcesFile, trigger }: LoadOptions,
): Promise<Surroundings> {
  const ownFrontMatter = readFrontMatter(own.text)?.yaml;
  const request = JSON.stringify([ownFrontMatter, sourcesFile]);
  if (trigger === 'edit' && session.kept?.request === request) return session.kept.surroundings;
  if (trigger === 'save') parts.neighbours.forget();

  const { generation } = session;
  const { path, text } = (ownFrontMatter ? undefined : await findIncluder(parts.buffers, own.path)) ?? own;
  const surroundings = await openSurroundings(parts, {
    draftPath: path,
    text,
    frontMatter: readFrontMatter(text)?.yaml,
    sourcesFile,
  });
  if (path !== own.path) surroundings.depend([path]);
  if (generation === session.generation) session.kept = { request, surroundings };
  return surroundings;
}

/** Gives the file's claims and pointers with those of the files that it includes, in document order. */
async function loadFile(loading: Loading, path: string, text: string, includers: string[]): Promise<DraftItem[]> {
  const { session, surroundings, parseOptions, files } = loading;
  const ledger = await surroundings.ledgerOf(path);
  const draft = session.parserFor(path).parse(text, parseOptions);
  const file: LoadedFile = { path, text, lines: createLineIndex(text), ledger, draft, items: [], brokenIncludes: [] };
  files.push(file);
  file.items = await itemsOf(draft, file, surroundings);

  let items = file.items;
  for (const include of draft.includes) {
    try {
      const included = await readInclude(loading.parts.buffers, surroundings, path, include.path);
      if ([...includers, path].includes(included.path)) throw new UserError(`${include.path} includes itself.`);
      if (files.length > MAX_INCLUDED_FILES)
        throw new UserError(`A draft may include at most ${MAX_INCLUDED_FILES} files.`);
      if (files.some((other) => other.path === included.path)) continue;
      const next = items.findIndex((item) => item.file === file && item.claim.span.start >= include.span.end);
      const at = next < 0 ? items.length : next;
      const inserted = await loadFile(loading, included.path, included.text, [...includers, path]);
      items = [...items.slice(0, at), ...inserted, ...items.slice(at)];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      file.brokenIncludes.push({ span: include.span, message: error.message });
    }
  }
  return items;
}

async function itemsOf({ claims }: Draft, file: LoadedFile, surroundings: Surroundings): Promise<DraftItem[]> {
  const { bases } = surroundings;
  const fresh = claims.filter(({ excerpt }) => !bases.has(excerpt));
  await Promise.all(
    fresh.map(async (claim) => {
      const basis = await findBasis(claim, surroundings);
      if (!bases.has(claim.excerpt)) bases.set(claim.excerpt, basis);
    }),
  );
  return claims.map((claim) => ({ id: claim.id, file, claim, basis: bases.get(claim.excerpt)! }));
}

function makeIdsUnique(items: DraftItem[]): void {
  const taken = new Set<string>();
  for (const item of items) {
    const [stem] = item.id.split('-');
    for (let repeat = 2; taken.has(item.id); repeat++) item.id = `${stem}-${repeat}`;
    taken.add(item.id);
  }
}
