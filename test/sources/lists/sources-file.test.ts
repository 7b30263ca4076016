import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import schema from '../../../server/schemas/sources.schema.json';
import { entrySchema } from '../../../server/src/sources/lists/entry-schema';
import { parseSourcesFile } from '../../../server/src/sources/lists/sources-file';
import { sliceSpan } from '../../../server/src/text/span';

describe('parseSourcesFile', () => {
  it('reads each form of entry, with keys and dates as they are written', () => {
    const text = `1.10: " A text. "\n"m": &m { title: 1984, date: 2026-02-03, file: papers/m.pdf, kind: minutes }\nw: { <<: *m, url: "https://doi.org/10.1000/x" }`;
    const { entries } = parseSourcesFile(text, '/p/sources.yaml');
    expect(entries).toMatchObject([
      { key: '1.10', text: ' A text. ' },
      {
        key: 'm',
        title: '1984',
        date: '2026-02-03',
        kind: 'minutes',
        attachments: [{ path: 'papers/m.pdf', base: '/p' }],
      },
      { key: 'w', doi: '10.1000/x', kind: 'minutes' },
    ]);
    expect(entries.map(({ keySpan }) => sliceSpan(text, keySpan))).toEqual(['1.10', 'm', 'w']);
  });

  it.each(['a:\r  title: T\r  text: x', 'a:\n\u00a0\u00a0title:\u00a0T\n  text: x'])('reads the YAML %j', (text) => {
    expect(parseSourcesFile(text, '/p/sources.yaml').entries).toMatchObject([{ key: 'a', title: 'T', text: 'x' }]);
  });

  it.each([
    ['{"sources": {"a": "x"}}', ['a']],
    ['{"$schema": "s", "a": "x"}', ['a']],
    ['{"sources": "x"}', ['sources']],
    ['{"sources": {"text": "x"}, "a": "x"}', ['sources', 'a']],
    ['{"__proto__": "x"}', ['__proto__']],
    ['', []],
  ])('finds the map in %s', (text, keys) => {
    expect(parseSourcesFile(text, '/p/sources.json').entries.map(({ key }) => key)).toEqual(keys);
  });

  it.each([
    ['json', '{"a": "x" ⟦"b"⟧: "y"}', 'a comma is expected'],
    ['json', '{"a": "x",⟦}⟧', 'remove a comma'],
    ['json', '⟦```⟧json\n{}\n```', 'backticks'],
    ['json', '⟦[⟧"x"]', 'should map each key'],
    ['json', '{"a": ⟦7⟧}', 'should be a text'],
    ['json', '{"a": {"file": ⟦["x"]⟧}}', '"file" should be text'],
    ['yaml', 'a: ⟦R⟧eport: it rose.', 'in quotation marks'],
    ['yaml', 'a: {confidential: ⟦maybe⟧}', 'true or false'],
    ['yaml', 'a: {⟦confidental⟧: true}', 'Did you mean "confidential"'],
    ['yaml', 'a: {file: x, lines: ⟦9-2⟧}', '"lines" should be'],
  ])('places the fault in %s %s', (syntax, marked, message) => {
    const [problem] = parseSourcesFile(marked.replace(/[⟦⟧]/g, ''), `/p/sources.${syntax}`).problems;
    expect(problem).toMatchObject({
      code: 'broken-sources',
      span: { start: marked.indexOf('⟦') },
      message: expect.stringContaining(message),
    });
  });

  it('keeps the entries beside a faulty one', () => {
    expect(parseSourcesFile('{"a": 7, "b": "x"}', '/p/sources.json').entries).toMatchObject([{ key: 'b' }]);
  });
});

describe('sources.schema.json', () => {
  it('has the entry that the reader checks', () => {
    expect({ $schema: schema.$schema, ...schema.definitions.entry }).toEqual(
      entrySchema.toJSONSchema({ target: 'draft-7' }),
    );
  });

  it.each([
    { 1: 'x' },
    { sources: { a: { url: 'u', date: 2020 } } },
    { a: null },
    { a: 7 },
    { a: { text: [] } },
    { sources: { a: 7, text: 7 } },
    ['x'],
  ])('agrees with the reader on %j', (value) => {
    const isValid = parseSourcesFile(JSON.stringify(value), '/p/sources.json').problems.length === 0;
    expect(new Ajv({ allowUnionTypes: true }).validate(schema, value)).toBe(isValid);
  });
});
