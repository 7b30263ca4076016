import { basename } from 'node:path';
import type { Catalogue } from '../sources/catalogue';
import { resolveWritten } from '../sources/paths';
import type { Item, Loaded } from './loaded';

const REPOSITORY_FILE =
  /^(readme|changelog|changes|history|news|releases?|contributing|licen[cs]e|notice|authors|security|code[-_]of[-_]conduct)\./i;

/** Whether this is Markdown that nobody means to have checked, such as a README or a source. */
export function isNoDraft({ path, files, claims, pointers, surroundings: { catalogue } }: Loaded): boolean {
  const hasSources = catalogue.sourcesFile !== undefined || catalogue.entries.length + catalogue.problems.length > 0;
  // The name is a custom in capitals. In lower case, news.md and history.md are as likely to be articles.
  const name = basename(path);
  const isRepositoryFile = REPOSITORY_FILE.test(name) && (/^[A-Z]{2}/.test(name) || /^(readme|changelog)/i.test(name));
  if (claims.length + pointers.length > 0) {
    return isRepositoryFile && !hasSources && [...claims, ...pointers].every(leadsNowhere);
  }
  const bearsOurMarks = files.some(
    ({ draft, brokenIncludes }) =>
      brokenIncludes.length > 0 ||
      draft?.hedged.length ||
      draft?.problems.some(({ code }) => code === 'unreadable-block'),
  );
  return !bearsOurMarks && (!hasSources || isRepositoryFile || attachedFilesOf(catalogue).has(path));
}

const attachedFiles = new WeakMap<Catalogue['entries'], Set<string>>();

/** The files that entries name as their texts. */
export function attachedFilesOf({ entries }: Catalogue): Set<string> {
  let files = attachedFiles.get(entries);
  if (!files) {
    files = new Set(
      entries.flatMap(({ attachments = [] }) => attachments.map((one) => resolveWritten(one.base, one.path))),
    );
    attachedFiles.set(entries, files);
  }
  return files;
}

function leadsNowhere({ basis }: Item): boolean {
  return (
    basis.sources.length === 0 &&
    basis.gaps.every(({ cause }) => /^(unknown-key|never-fetched|missing-file)$/.test(cause))
  );
}
