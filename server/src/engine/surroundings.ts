import { dirname, isAbsolute } from 'node:path';
import type { CitedSource } from '../findings/finding';
import { findProject, pathInProject, type Project } from '../project/project';
import type { Ledger } from '../signoffs/ledger';
import type { StoredSignOffs } from '../signoffs/store';
import type { Catalogue, CatalogueRequest, Cited } from '../sources/catalogue';
import { isInside, once } from '../sources/file-view';
import { parseMetadata } from '../sources/lists/metadata';
import { resolveWritten } from '../sources/paths';
import { createLineIndex } from '../text/line-index';
import type { Span } from '../text/span';
import type { Thresholds } from '../verdict/verdict';
import type { CitedWork } from '../web/api';
import type { Basis } from './basis';
import { MAX_DRAFT_BYTES } from './limits';
import type { Parts } from './parts';
import type { Location } from './report';

export interface SurroundingsRequest extends Pick<
  CatalogueRequest,
  'draftPath' | 'frontMatter' | 'sourcesFile' | 'claimsFileText'
> {
  /** The draft's text. Only its front matter may be relied on, since the rest changes under it. */
  text: string;
}

export async function openSurroundings(parts: Parts, request: SurroundingsRequest): Promise<Surroundings> {
  const { settings, workspaceFolders = [] } = parts.options;
  const { draftPath, sourcesFile } = request;
  const project = await findProject(parts.buffers.files, draftPath, sourcesFile ?? sourcesNamedIn(request));
  // In an editor, a draft cannot widen the workspace by naming a sources file outside it.
  const isOwnChoice = project.foundBy === 'named-sources' && sourcesFile === undefined;
  const isConfined = isOwnChoice && workspaceFolders.some((folder) => isInside(folder, draftPath));
  const roots = [...new Set([isConfined ? [] : project.folder, workspaceFolders, dirname(draftPath)].flat())];
  const [catalogue, signOffs] = await Promise.all([
    parts.library.open({
      ...request,
      roots,
      allowedFolders: settings.allowedFolders,
      sourceFolders: settings.sourceFolders.map((folder) => resolveWritten(project.folder, folder)),
      readSnapshot: (target) => parts.web.read(project.folder, target),
    }),
    parts.shelf.read(project.folder),
  ]);
  return new Surroundings(parts, request, project, catalogue, signOffs, [...roots, ...settings.allowedFolders]);
}

/** All that a draft's verdicts depend on besides its text, as it was at one moment. It serves until a file changes. */
export class Surroundings {
  readonly thresholds: Thresholds;
  /** By the claim's excerpt, which lasts while its section is not edited. */
  readonly bases = new WeakMap<object, Basis>();
  private readonly citedSources = new Map<string, Promise<CitedSource>>();
  private readonly otherDependencies: Set<string>;
  private allDependencies?: Set<string>;

  constructor(
    private readonly parts: Parts,
    readonly request: SurroundingsRequest,
    readonly project: Project,
    readonly catalogue: Catalogue,
    readonly signOffs: StoredSignOffs,
    /** The folders that may be read from. */
    readonly permitted: string[],
  ) {
    this.thresholds = project.config.thresholds ?? parts.options.settings.thresholds;
    const damaged = signOffs.damaged.map(({ path }) => path);
    this.otherDependencies = new Set([...project.dependencies, signOffs.folder, ...damaged]);
  }

  /** A citation's entry and what is known against it. With `withText`, its file is read too. */
  cite(citation: Cited, withText: boolean): Promise<CitedSource> {
    const { key, targets, locator } = citation;
    const id = JSON.stringify([key, targets, locator?.label === 'page' ? undefined : locator?.value, withText]);
    const cited = this.citedSources.get(id) ?? this.citeAnew(citation, withText);
    this.citedSources.set(id, cited);
    return cited;
  }

  workOf(citation: Cited): CitedWork {
    return {
      key: citation.key,
      targets: this.catalogue.webTargetsOf(citation),
      entry: this.catalogue.entryFor(citation),
    };
  }

  readonly ledgerOf = once(async (path): Promise<Ledger> => {
    const ledger = await this.parts.shelf.ledgerOf(
      this.project.folder,
      this.signOffs,
      pathInProject(this.project, path),
    );
    this.depend(ledger.paths);
    return ledger;
  });

  /** Rejects with a `UserError`. */
  readonly readIncluded = once((path): Promise<string> => this.parts.buffers.readText(path, MAX_DRAFT_BYTES));

  /** The text of a file that defines entries. */
  textOf(path: string): string {
    return this.catalogue.textOf(path) ?? (path === this.request.draftPath ? this.request.text : '');
  }

  locate(path: string, span: Span): Location {
    return { path, range: this.linesOf(path).rangeOf(span) };
  }

  permits(path: string): boolean {
    return this.permitted.some((folder) => isInside(folder, path));
  }

  depend(paths: readonly string[]): void {
    for (const path of paths) this.otherDependencies.add(path);
    this.allDependencies = undefined;
  }

  dependencies(): Set<string> {
    return (this.allDependencies ??= new Set([...this.otherDependencies, ...this.catalogue.dependencies()]));
  }

  dependsOn(path: string): boolean {
    return this.dependencies().has(path);
  }

  private readonly linesOf = once((path) => createLineIndex(this.textOf(path)));

  private async citeAnew(citation: Cited, withText: boolean): Promise<CitedSource> {
    const { web } = this.parts;
    const work = this.workOf(citation);
    const [resolution, webProblems] = await Promise.all([
      withText ? this.catalogue.resolve(citation) : undefined,
      web.problemsOf(this.project.folder, work),
    ]);
    this.depend(web.recordPaths(this.project.folder, work));
    return {
      key: citation.key,
      entry: resolution?.entry ?? this.catalogue.entryFor(citation),
      resolution,
      webProblems,
    };
  }
}

/** The folder of this file becomes readable, so a stranger's draft may not reach for just any by naming it. */
function sourcesNamedIn({ frontMatter, draftPath }: SurroundingsRequest): string | undefined {
  const written = frontMatter && parseMetadata(frontMatter.text, frontMatter.offset, draftPath).sourcesFile?.path;
  if (!written || isAbsolute(written) || /^(~|file:|[a-z]:|\\)|(^|[\\/])\.[^.\\/]/i.test(written)) return undefined;
  return resolveWritten(dirname(draftPath), written);
}
