import { editProse, spanInDraft } from '../fixes/edit-prose';
import { editFix } from '../fixes/fix';
import { sliceSpan } from '../text/span';
import type { FindingRule, Found } from './finding';

export const misquote: FindingRule = {
  code: 'misquote',
  description: 'Words in quotation marks differ from those of the source.',
  severity: 'error',
  inDraft({ claims, draft, file }) {
    const found: Found[] = [];
    for (const about of claims) {
      for (const { evidence, ...restoration } of about.basis.verdict?.misquotes ?? []) {
        const { claim } = about;
        found.push({
          span: spanInDraft(claim, restoration.span),
          message: `The source's words differ from this quote. It says: “${restoration.text}”`,
          subject: `“${sliceSpan(claim.text, restoration.span)}” in: ${claim.text}`,
          blocking: true,
          about,
          evidence: [evidence],
          fixes: () => [editFix("Restore the source's words", 'correct', file, editProse(draft, claim, [restoration]))],
        });
      }
    }
    return found;
  },
};
