import { describe, expect, it } from 'vitest';
import type { CompletionItem, Location, TextEdit, WorkspaceEdit } from 'vscode-languageserver-protocol';
import { openDesk, SOURCES } from './desk';

describe('completion', () => {
  it('offers the keys that fit the marker, and replaces the whole key', async () => {
    const desk = await openDesk(undefined, { files: { 'sources.yaml': `${SOURCES}"odd?!": Text.\n` } });
    async function completions(typed: string) {
      desk.open('draft.md', typed.replace('|', ''));
      const position = { line: 0, character: typed.indexOf('|') };
      const items = await desk.request<CompletionItem[]>('textDocument/completion', {
        textDocument: { uri: desk.uri('draft.md') },
        position,
      });
      return items.map(({ textEdit }) => {
        const { range, newText } = textEdit as TextEdit;
        const text = desk.text('draft.md');
        return text.slice(0, range.start.character) + newText + text.slice(range.end.character);
      });
    }
    expect(await completions('So [@mi|nu].')).toEqual(['So [@1].', 'So [@minutes].', 'So [@{odd?!}].']);
    expect(await completions('So [@a; -@|]')).toContain('So [@a; -@minutes]');
    expect(await completions('So.[^|]')).toContain('So.[^minutes]');
    expect(await completions('So [3, |]')).toEqual(['So [3, 1]']);
    for (const typed of ['desk@|', 'plain wo|', '- [|] task', '![|', '[[|', '[a link|'])
      expect(await completions(typed)).toEqual([]);
  });
});

describe('a key', () => {
  const files = { 'other.md': 'It met twice [@minutes, p. 2].\n' };
  const draft = 'The committee approved a second berth [@minutes]. The minutes are long.\n';

  it('leads to its entry, and to its uses in every draft', async () => {
    const desk = await openDesk(draft, { files });
    const at = desk.at('draft.md', 'minutes]');
    expect(await desk.request('textDocument/definition', at)).toMatchObject({
      uri: desk.uri('sources.yaml'),
      range: { start: { line: 4 } },
    });
    const uses = await desk.request<Location[]>('textDocument/references', {
      ...at,
      context: { includeDeclaration: false },
    });
    expect(uses.map(({ uri }) => uri).sort()).toEqual([desk.uri('draft.md'), desk.uri('other.md')]);
    expect(await desk.request('textDocument/definition', desk.at('draft.md', 'are long'))).toBeNull();
  });

  it('is renamed in its entry and its uses, and not in prose', async () => {
    const desk = await openDesk(draft, { files });
    const at = desk.at('draft.md', 'minutes]');
    expect(await desk.request('textDocument/prepareRename', at)).toMatchObject({ placeholder: 'minutes' });
    await expect(desk.request('textDocument/rename', { ...at, newName: '1' })).rejects.toThrow(/already/);
    desk.applyEdit(await desk.request<WorkspaceEdit>('textDocument/rename', { ...at, newName: 'feb' }));
    expect(desk.text('draft.md')).toBe(draft.replace('@minutes', '@feb'));
    expect(desk.text('other.md')).toBe('It met twice [@feb, p. 2].\n');
    expect(desk.text('sources.yaml')).toBe(SOURCES.replace('minutes:', 'feb:'));
    expect((await desk.checked('draft.md')).publishable).toBe(true);
  });
});
