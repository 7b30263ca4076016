import type { Draft } from '../draft/draft';

/** MDX has no HTML comments. */
export function comment({ options }: Draft, directive: string): string {
  return options.format === 'mdx' ? `{/* citeproof: ${directive} */}` : `<!-- citeproof: ${directive} -->`;
}
