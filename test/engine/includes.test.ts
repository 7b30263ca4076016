import { describe, expect, it } from 'vitest';
import { memoryEngine } from '../support/memory-engine';
import { codesOf, findingOf, statusesOf } from '../support/story';

const paper = (body: string, others: Record<string, string> = {}) =>
  memoryEngine({
    '/p/paper.qmd': `---\nbibliography: refs.bib\n---\n\n${body}`,
    '/p/refs.bib': '@book{ode, title={Tides}, file={ode.txt}}',
    '/p/ode.txt': 'The ferry runs daily. Gulls nest here.',
    '/p/_part.qmd': 'Gulls nest here [@ode]. The ferry runs daily [@ode].\n',
    ...others,
  });

describe('includes', () => {
  it('put their claims in place, each with its file and its own id', async () => {
    const { engine } = paper('The ferry runs daily [@ode].\n\n{{< include _part.qmd >}}\n\nTerns sing [@ode].\n');
    const { claims, dependencies } = await engine.check('/p/paper.qmd');
    expect(claims.map(({ path }) => path)).toEqual(['/p/paper.qmd', '/p/_part.qmd', '/p/_part.qmd', '/p/paper.qmd']);
    expect(new Set(claims.map(({ id }) => id)).size).toBe(4);
    expect(dependencies).toContain('/p/_part.qmd');
  });

  it("follow an editor's unsaved text", async () => {
    const { engine } = paper('{{< include _part.qmd >}}\n');
    await engine.check('/p/paper.qmd');
    engine.setBuffer('/p/_part.qmd', 'Terns sing [@ode].');
    expect(statusesOf(await engine.check('/p/paper.qmd', { trigger: 'edit' }))).toEqual(['unsupported']);
  });

  it('share bibliography and sign-offs with the paper when opened alone', async () => {
    const { engine } = paper('{{< include _part.qmd >}}\n', { '/p/_part.qmd': 'Terns sing [@ode].' });
    const alone = await engine.check('/p/_part.qmd');
    expect(statusesOf(alone)).toEqual(['unsupported']);
    await engine.sign(alone, alone.claims[0]!.id, { by: 'Desk', decision: 'accept' });
    expect((await engine.check('/p/paper.qmd')).summary).toMatchObject({ publishable: true, signed: 1 });
  });

  it.each([
    ['_gone.qmd', /not found/],
    ['paper.qmd', /includes itself/],
    ['../private/diary.md', /outside the project/],
  ])('block publishing when they cannot be followed: %s', async (name, message) => {
    const { engine, files } = paper(`{{< include ${name} >}}\n\nGulls nest here [@ode].`, {
      '/private/diary.md': 'Secret [@ode].',
    });
    const report = await engine.check('/p/paper.qmd');
    expect([codesOf(report), report.summary.publishable]).toEqual([['broken-include'], false]);
    expect(findingOf(report, 'broken-include').message).toMatch(message);
    expect(files.opened).not.toContain('/private/diary.md');
  });
});

describe('the drafts of a folder', () => {
  it('leave out what is included, excluded, generated or a source', async () => {
    const { engine } = paper('{{< include _part.qmd >}}\n', {
      '/p/citeproof.json': '{"exclude": ["archive"]}',
      '/p/archive/old.md': '',
      '/p/node_modules/x/README.md': '',
      '/p/.hidden/a.md': '',
      '/p/news/sources.yaml': '1: { file: report.md }',
      '/p/news/report.md': 'It has citations of its own [7].',
      '/p/news/story-10.md': '',
      '/p/news/story-9.MD': '',
    });
    expect(await engine.listDrafts('/p')).toEqual(['/p/news/story-9.MD', '/p/news/story-10.md', '/p/paper.qmd']);
    expect(await engine.check('/p/archive/old.md')).toMatchObject({ quiet: true, excluded: true });
  });

  it('keep one of two that include each other', async () => {
    const { engine } = memoryEngine({ '/p/a.qmd': '{{< include b.qmd >}}', '/p/b.qmd': '{{< include a.qmd >}}' });
    expect(await engine.listDrafts('/p')).toEqual(['/p/a.qmd']);
  });
});

describe('a sources file that the front matter names', () => {
  const named = (path: string, workspaceFolders?: string[]) =>
    memoryEngine(
      {
        '/home/story/draft.md': `---\nsources: ${path}\n---\nGulls nest here [1].`,
        '/home/refs/list.yaml': '1: Gulls nest here.',
        '/home/.config/list.yaml': '1: Gulls nest here.',
      },
      { workspaceFolders },
    ).engine.check('/home/story/draft.md');

  it("makes its folder the project's, where nothing else does", async () => {
    expect(await named('../refs/list.yaml')).toMatchObject({ project: '/home/refs', summary: { publishable: true } });
  });

  it('opens no hidden folder, no absolute path, and nothing outside a workspace', async () => {
    for (const report of [
      await named('../.config/list.yaml'),
      await named('/home/refs/list.yaml'),
      await named('../refs/list.yaml', ['/home/story']),
    ]) {
      expect(report.claims[0]!.causeCode).toBe('not-allowed');
    }
  });
});
