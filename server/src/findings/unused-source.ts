import type { FindingRule } from './finding';

/** Past this, the file is a library that drafts draw on, not the list of one piece. */
export const MOST_UNUSED_TO_REPORT = 50;

export const unusedSource: FindingRule = {
  code: 'unused-source',
  description: 'No draft cites a source.',
  severity: 'hint',
  inProject: (view) =>
    view.unused.map(({ key, keySpan, definedIn }) => ({
      file: view.fileOf(definedIn),
      span: keySpan,
      message: `No draft cites the source "${key}".`,
      subject: key,
    })),
};
