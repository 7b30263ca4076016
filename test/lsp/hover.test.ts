import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { describe, expect, it } from 'vitest';
import { GREEN, openDesk, RED } from './desk';

type Desk = Awaited<ReturnType<typeof openDesk>>;

async function hoverOver(desk: Desk, words: string) {
  await desk.checked('draft.md');
  return (await desk.request<any>('textDocument/hover', desk.at('draft.md', words)))?.contents;
}

function nodesOf(node: any): any[] {
  return [node, ...(node.children ?? []).flatMap(nodesOf)];
}

describe('hover', () => {
  it("gives the status, the reason, the quote, and the source's title and date", async () => {
    const desk = await openDesk(`A plain sentence. ${GREEN} ${RED}`);
    expect((await hoverOver(desk, 'crossings')).value).toMatch(
      /^\*\*Supported\*\*.*> Ferry crossings rose to 2\.6 million\..*Harbour report, 2026-01-20/s,
    );
    expect((await hoverOver(desk, '40')).value).toMatch(/^\*\*Contradicted\*\*.*14 minutes.*40.*> The average/s);
    expect(await hoverOver(desk, 'plain')).toBeUndefined();
  });

  it('keeps markup in a source as text', async () => {
    const text =
      '# The average crossing took 14 minutes <img src=x> [run](command:evil) ![i](x.png) `a` **b** &amp; $(zap)';
    const sources = JSON.stringify({ 1: { title: '<b>Report</b> [t](command:evil)', text } });
    const { value } = await hoverOver(await openDesk(RED, { files: { 'sources.yaml': sources } }), '40');
    const nodes = nodesOf(unified().use(remarkParse).use(remarkGfm).parse(value));
    expect(new Set(nodes.map(({ type }) => type))).toEqual(
      new Set(['root', 'paragraph', 'strong', 'text', 'blockquote']),
    );
    expect(nodes.map((node) => node.value)).toContain(text);
  });

  it('is plain for an editor that draws no Markdown', async () => {
    const desk = await openDesk(GREEN, { capabilities: { textDocument: { hover: { contentFormat: ['plaintext'] } } } });
    expect(await hoverOver(desk, 'crossings')).toMatchObject({
      kind: 'plaintext',
      value: expect.stringContaining('— [1] Harbour'),
    });
  });
});
