import { describe, expect, it } from 'vitest';
import { memoryEngine } from '../support/memory-engine';

const ONE = 'Gulls nest here [@ode, p. 4]. Terns sing [@oder; @ode].\n';
const desk = () =>
  memoryEngine({
    '/d/.git/HEAD': '',
    '/d/sources.yaml': 'ode: { title: Tides, file: tides.txt }\noder: Terns sing.\n',
    '/d/tides.txt': 'Gulls nest here.',
    '/d/one.md': ONE,
    '/d/more/two.md': 'Gulls nest here [@ode].\n',
    '/d/other/sources.yaml': 'ode: Another work.\n',
    '/d/other/three.md': 'Gulls nest here [@ode].\n',
  });

describe('a key', () => {
  it.each([
    ['/d/one.md', ONE.indexOf('ode') + 1],
    ['/d/sources.yaml', 1],
  ])('has its entry and its uses in the drafts that share it, from %s', async (path, offset) => {
    const found = await desk().engine.keyAt(path, offset);
    expect(found).toMatchObject({
      key: 'ode',
      at: { path },
      entry: { path: '/d/sources.yaml', range: { start: { line: 0 } } },
    });
    expect(found!.uses.map((use) => use.path).sort()).toEqual(['/d/more/two.md', '/d/one.md', '/d/one.md']);
  });

  it('is not found in prose', async () => {
    expect(await desk().engine.keyAt('/d/one.md', 2)).toBeUndefined();
  });

  it('is renamed wherever it means that source', async () => {
    const { engine, files } = desk();
    await engine.applyEdits(await engine.renameKey('/d/one.md', ONE.indexOf('ode'), 'tides2019'));
    expect(['/d/one.md', '/d/more/two.md', '/d/other/three.md'].map((path) => files.text(path))).toEqual([
      'Gulls nest here [@tides2019, p. 4]. Terns sing [@oder; @tides2019].\n',
      'Gulls nest here [@tides2019].\n',
      'Gulls nest here [@ode].\n',
    ]);
    expect(files.text('/d/sources.yaml')).toMatch(/^tides2019: /);
  });

  it.each([
    ['oder', /already in use/],
    ['two words', /may hold letters/],
  ])('is not renamed to %s', async (name, message) => {
    await expect(desk().engine.renameKey('/d/one.md', ONE.indexOf('ode'), name)).rejects.toThrow(message);
  });

  it('is listed for completion', async () => {
    expect(await desk().engine.listSources('/d/one.md')).toMatchObject([
      { key: 'ode', title: 'Tides' },
      { key: 'oder' },
    ]);
  });
});
