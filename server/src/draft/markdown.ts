import type { Root } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { type Processor, unified } from 'unified';
import type { ParseOptions } from './draft';

const processors = new Map<boolean, Processor<Root>>();

export function parseMarkdown(text: string, format: ParseOptions['format']): Root {
  const mdx = format === 'mdx';
  const processor = processors.get(mdx) ?? createProcessor(mdx);
  processors.set(mdx, processor);
  return processor.parse(text);
}

function createProcessor(mdx: boolean): Processor<Root> {
  const processor = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).freeze();
  const { micromarkExtensions = [], fromMarkdownExtensions = [] } = processor.data();
  // Addresses and code spans were already found as marks.
  const unused = ['emailAutolink', 'protocolAutolink', 'wwwAutolink', 'codeText'];
  micromarkExtensions.push({ disable: { null: mdx ? [...unused, 'codeIndented'] : unused } });
  // GFM's search for addresses in finished text makes nodes that have no position.
  for (const extension of fromMarkdownExtensions.flat()) delete extension.transforms;
  return processor;
}
