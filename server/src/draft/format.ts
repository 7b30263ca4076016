import type { ParseOptions } from './draft';

export function isDraftPath(path: string): boolean {
  return /\.(?:md|markdown|mdown|mkd|qmd|rmd|mdx)$/i.test(path);
}

export function formatOf(path: string): ParseOptions['format'] {
  if (/\.(?:qmd|rmd)$/i.test(path)) return 'quarto';
  return /\.mdx$/i.test(path) ? 'mdx' : 'markdown';
}
