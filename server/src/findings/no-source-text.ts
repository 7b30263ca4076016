import { failedCitations, firstOfEach } from './citation-uses';
import type { FindingRule } from './finding';
import { sourceFixes } from './source-fixes';

export const noSourceText: FindingRule = {
  code: 'no-source-text',
  description: 'A cited source, such as a printed book, has no text to check against.',
  severity: 'warning',
  inDraft(view) {
    const uses = failedCitations(view.claims, ['no-text']);
    const counts = new Map<string, number>();
    for (const { cited } of uses) counts.set(cited.key, (counts.get(cited.key) ?? 0) + 1);
    return firstOfEach(uses).map(({ citation, cited, failure }) => ({
      span: citation.marker,
      message:
        counts.get(cited.key) === 1 ? failure.message : `${failure.message} ${counts.get(cited.key)} claims cite it.`,
      subject: cited.key,
      fixes: () => sourceFixes(view, citation, cited),
    }));
  },
};
