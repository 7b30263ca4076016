import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseSourcesFile } from '../../server/src/sources/lists/sources-file';
import { editSources, newSourcesText } from '../../server/src/sources/sources-edit';
import { applyReplacements } from '../../server/src/text/span';

const edited = (name: string, text: string | undefined, key: string, fields: object) =>
  applyReplacements(text ?? '', editSources(`/p/${name}`, text, key, fields)!.replacements);

const FILES = [
  ...[
    '',
    '{}',
    '{"a": "Old."}',
    '{\n\t"a": {"title": "T"}\n}\n',
    '{"sources": {}}',
    '{"sources": null}',
    '{\r\n  "sources": {\r\n    "a": {\r\n      "text": "Old."\r\n    }\r\n  }\r\n}',
  ].map((text) => ['sources.json', text]),
  ...[
    '',
    '# Only a comment',
    'a: Old. # why',
    'a:\nz: Last.',
    'sources:',
    'sources:\n    a:\n        title: T # note\n    z: |\n        Block.\n\n# End\n',
    'a: { title: T, text: Old. }\r\nz: Last.\r\n',
    '{a: Old., z: Last.}',
    '"a": >-\n  Old.\nz: {}',
    'a: {}',
    '---\na:\n  text: ""\n  date: 2020\n...\n',
    'sources: {\n  a: Old.\n}',
  ].map((text) => ['sources.yaml', text]),
] as [string, string][];

describe('editSources', () => {
  it('adds an entry in the file’s own style, and keeps its comments', () => {
    expect(edited('sources.yaml', '# Mine\n1: One. # first\n', '2', {})).toBe(
      '# Mine\n1: One. # first\n2:\n  title: ""\n  text: ""\n',
    );
    expect(edited('sources.json', '{\n  "1": "One."\n}\n', '2', { file: '/p/papers/a.pdf' })).toBe(
      '{\n  "1": "One.",\n  "2": {\n    "file": "papers/a.pdf"\n  }\n}\n',
    );
  });

  it('makes the file where there is none, and leaves a broken one alone', () => {
    expect(editSources('/p/sources.yaml', undefined, 'a', {})).toMatchObject({ create: true, path: '/p/sources.yaml' });
    expect(editSources('/p/sources.json', '{"a": ', 'a', {})).toBeUndefined();
  });

  it.each(FILES)('puts any passage into %s %j, and loses nothing', (name, before) => {
    const piece = fc.constantFrom('word', ' ', '\n', '\n\n', ': ', '#', '"', "'", '\\', '- ', '{', '\t', '万', '12');
    const passage = fc.array(piece, { maxLength: 8 }).map((pieces) => `${pieces.join('')}.`);
    const texts = (text: string) => {
      const { entries, problems } = parseSourcesFile(text, `/p/${name}`);
      expect(problems).toEqual([]);
      return Object.fromEntries(entries.map((entry) => [entry.key, entry.text]));
    };
    fc.assert(
      fc.property(fc.constantFrom('a', '7', 'doe:2019', 'true'), passage, (key, text) => {
        const old = texts(before);
        expect(texts(edited(name, before, key, { text }))).toEqual({
          ...old,
          [key]: old[key] ? `${old[key]}\n\n${text}` : text,
        });
      }),
      { seed: 1, numRuns: 80 },
    );
  });

  it.each(['json', 'yaml'] as const)('makes a %s file for a draft’s keys', (syntax) => {
    const { entries, problems } = parseSourcesFile(newSourcesText(['1', '007', 'ode'], syntax), `/p/sources.${syntax}`);
    expect([entries.map(({ key }) => key), problems]).toEqual([['1', '007', 'ode'], []]);
  });
});
