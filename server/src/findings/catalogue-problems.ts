import type { CatalogueProblem } from '../sources/entry';
import type { FindingKind, FindingRule } from './finding';
import { allowFolderFix } from './source-fixes';

export const brokenSources = rule({
  code: 'broken-sources',
  description: 'A sources file or a bibliography cannot be used.',
  severity: 'error',
  fixed: true,
});

export const brokenEntry = rule({
  code: 'broken-entry',
  description: 'One entry, or one of its fields, cannot be read.',
  severity: 'warning',
});

export const duplicateSource = rule({
  code: 'duplicate-source',
  description: 'Two sources have the same key.',
  severity: 'warning',
});

/** These are found as the files are read. */
function rule(kind: FindingKind & { code: CatalogueProblem['code'] }): FindingRule {
  return {
    ...kind,
    inProject: (view) =>
      view.catalogue.problems
        .filter(({ code }) => code === kind.code)
        .map(({ file, span, message, key, folder }) => ({
          file: view.fileOf(file),
          span,
          message,
          subject: key ?? message,
          fixes: () => (folder ? [allowFolderFix(folder)] : []),
        })),
  };
}
