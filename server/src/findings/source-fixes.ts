import type { Citation } from '../draft/claim';
import { changeKey } from '../fixes/citations';
import { actionFix, editFix, type EditFix, type Fix } from '../fixes/fix';
import type { Catalogue, NewFields } from '../sources/catalogue';
import type { SourceFailure } from '../sources/resolution';
import type { CheckedDraft, CitedSource } from './finding';

type Place = Pick<CheckedDraft, 'reportPath' | 'file' | 'draft' | 'catalogue'>;

/** Whatever mends the cause for which a citation has no text. */
export function sourceFixes(place: Place, citation: Citation, cited: CitedSource): (Fix | undefined)[] {
  const failure = cited.resolution;
  if (!failure || failure.ok) return [];
  const target = { draft: place.reportPath, key: citation.key };
  const fetch = actionFix(`Fetch ${failure.cause === 'never-fetched' ? 'the source' : 'it again'}`, {
    type: 'fetch',
    ...target,
  });
  const supply = supplyFixes(target);
  switch (failure.cause) {
    case 'unknown-key':
      return unknownKeyFixes(place, citation, failure);
    case 'not-allowed':
      return failure.folder ? [allowFolderFix(failure.folder)] : [];
    case 'never-fetched':
    case 'fetch-failed':
      return [fetch, ...supply];
    case 'dead-link':
      return [archivedCopyFix(place, cited), ...supply, fetch];
    case 'blocked':
      return [...supply, fetch];
    case 'broken-sources':
      return [];
    case 'no-text':
    case 'missing-file':
    case 'unreadable':
      return supply;
  }
}

export function supplyFixes(target: { draft: string; key: string }): Fix[] {
  return [
    actionFix('Attach a saved copy of the source…', { type: 'attach-file', ...target }),
    actionFix('Paste the passage from the source…', { type: 'paste-passage', ...target }),
  ];
}

export function allowFolderFix(folder: string): Fix {
  return actionFix(`Allow reading sources from ${folder}`, { type: 'allow-folder', folder });
}

/** `undefined` while the sources file is too broken to edit. */
export function entryFix(title: string, catalogue: Catalogue, key: string, fields: NewFields): EditFix | undefined {
  const edit = catalogue.editEntry(key, fields);
  if (!edit) return undefined;
  return editFix(
    title,
    'mend',
    { path: edit.path, text: edit.create ? undefined : catalogue.textOf(edit.path) },
    edit.replacements,
  );
}

/** Puts the Wayback Machine's address wherever the dead one is written: in its entry, or else in the draft. */
export function archivedCopyFix({ file, catalogue }: Place, { entry, webProblems }: CitedSource): EditFix | undefined {
  const archived = webProblems.find((problem) => problem.archived)?.archived;
  if (!archived) return undefined;
  const inEntry = entry?.url !== undefined;
  const path = inEntry ? entry.definedIn : file.path;
  const text = catalogue.textOf(path) ?? file.text;
  const within = inEntry ? entry.span : { start: 0, end: text.length };
  const replacements = [];
  for (
    let at = text.indexOf(archived.url, within.start);
    at >= 0 && at < within.end;
    at = text.indexOf(archived.url, at + 1)
  ) {
    const span = { start: at, end: at + archived.url.length };
    const standsAlone = text[at - 1] !== '/' && !/^[.,;:]?[\w/?#%=&~-]/.test(text.slice(span.end, span.end + 2));
    if (standsAlone) replacements.push({ span, text: archived.archivedUrl });
  }
  return editFix(
    `Use the Wayback Machine's copy of ${archived.date.slice(0, 10)}`,
    'mend',
    { path, text },
    replacements,
  );
}

function unknownKeyFixes(
  { file, draft, catalogue }: Place,
  citation: Citation,
  failure: SourceFailure,
): (Fix | undefined)[] {
  const key = failure.key ?? citation.key;
  const add = entryFix(`Add the source "${key}" to the sources file`, catalogue, key, {});
  const nearest = (failure.nearestKeys ?? []).map((near) =>
    editFix(`Change the key to "${near}"`, 'mend', file, changeKey(draft, citation, near)),
  );
  // A word that is nearly a key is most likely a slip. A number is as near to any other.
  return /^\d+$/.test(key) ? [add, ...nearest] : [...nearest, add];
}
