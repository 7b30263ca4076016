import type { Draft, Located } from '../draft/draft';
import type { Replacement } from '../text/span';
import { comment } from './comments';

/** Puts an ignore comment after one claim or sentence. */
export function ignoreProse(draft: Draft, { excerpt, sectionStart }: Located): Replacement[] {
  const end = sectionStart + excerpt.span.end;
  return [{ span: { start: end, end }, text: ` ${comment(draft, 'ignore')}` }];
}
