import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { configSchema, parseConfig } from '../../server/src/project/config';
import { findProject, isExcluded } from '../../server/src/project/project';
import { sliceSpan } from '../../server/src/text/span';
import { ROOT } from '../support/built';
import { memoryFiles } from '../support/memory-files';
import { findingOf, story } from '../support/story';

describe('the project', () => {
  it.each([
    [['/a/citeproof.json', '/a/b/.git', '/a/b/c/sources.yaml'], '/a'],
    [['/a/citeproof.json', '/a/b/.citeproof.yml'], '/a/b'],
    [['/a/.git/HEAD', '/a/b/sources.json'], '/a'],
    [['/a/_quarto.yml', '/a/b/sources.json'], '/a'],
    [['/a/b/sources.json'], '/a/b'],
    [['/a/b/Sources.YAML', '/a/sources.json'], '/a/b'],
    [['/a/Citeproof.yaml', '/a/b/sources.json'], '/a'],
    [[], '/a/b/c'],
  ])('with %j is %s', async (paths, folder) => {
    const files = memoryFiles(Object.fromEntries(paths.map((path) => [path, ''])));
    expect((await findProject(files, '/a/b/c/draft.md')).folder).toBe(folder);
  });

  it.each([
    [{ exclude: ['archive'] }, 'news/archive/a.md', true],
    [{ exclude: ['./archive/'] }, 'news/archive/a.md', false],
    [{ exclude: ['*.notes.md'] }, 'news/a.notes.md', true],
    [{ exclude: ['news\\old\\**'] }, 'news/old/x/a.md', true],
    [{ include: ['news/**/*.md'] }, 'news/a.md', false],
    [{ include: ['news'] }, 'sport/a.md', true],
    [{ include: ['news'], exclude: ['a.md'] }, 'news/a.md', true],
  ])('with %j excludes %s: %s', async (config, path, excluded) => {
    const project = await findProject(memoryFiles({ '/p/citeproof.json': JSON.stringify(config) }), `/p/${path}`);
    expect(isExcluded(project, `/p/${path}`)).toBe(excluded);
  });
});

describe('the configuration', () => {
  it.each([
    ['judge: claude', 'judge', /only in your own settings/],
    ['allowedFolders: [/]', 'allowedFolders', /only in your own settings/],
    ['requireSignoff: [supported]', 'requireSignoff', /Did you mean "requireSignOff"/],
    ['findings:\n  misqoute: off', 'misqoute', /Did you mean "misquote"/],
    ['findings:\n  broken-sources: off', 'broken-sources', /not something that can be set/],
    ['thresholds: { accept: 7 }', 'accept', /thresholds.accept/],
    ['thresholds: { accept: 0.2 }', 'thresholds', /no higher/],
    ['exclude: ["!a.md"]', '"!a.md"', /cannot start with "!"/],
    ['findings: { hedged: info }', 'hedged', /must be one of error, warning/],
    ['version: 2', 'version', /version/],
  ])('points at the fault in %j', (text, place, message) => {
    const [fault] = parseConfig(text, 'citeproof.yaml').faults;
    expect([sliceSpan(text, fault!.span), fault!.message]).toEqual([place, expect.stringMatching(message)]);
  });

  it('reads as it was meant', () => {
    const { config, faults } = parseConfig(
      'include:\nexclude: notes\nrequireSignOff: Hedged\nfindings: { hedged: Off, misquote: false }',
      'citeproof.yaml',
    );
    expect([faults, config.include]).toEqual([[], undefined]);
    expect(config).toMatchObject({
      exclude: ['notes'],
      requireSignOff: ['hedged'],
      findings: { hedged: 'off', misquote: 'off' },
    });
  });

  it('fails the run when it is broken', async () => {
    const report = await story('The ferry runs daily [1].', { '/desk/citeproof.json': '{\n"exclude": [,]}' }).check();
    expect(findingOf(report, 'broken-config')).toMatchObject({
      path: '/desk/citeproof.json',
      range: { start: { line: 1 } },
    });
    expect([report.summary.publishable, report.failures.length]).toEqual([false, 1]);
  });

  it('has a JSON schema that says the same', () => {
    const shipped = JSON.parse(readFileSync(`${ROOT}/server/schemas/config.schema.json`, 'utf8'));
    expect(shipped).toEqual({
      title: 'Citeproof project configuration',
      ...z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' }),
    });
  });
});
