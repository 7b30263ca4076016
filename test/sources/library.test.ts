import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { nodeFiles } from '../../server/src/host/node-files';
import { extractDocument } from '../../server/src/sources/extract/extract-document';
import { createSourceLibrary } from '../../server/src/sources/library';
import { lineAt } from '../../server/src/sources/line-at';
import type { SnapshotReader } from '../../server/src/sources/resolution';
import { sliceSpan } from '../../server/src/text/span';
import { citing, sourcesProject, withFrontMatter } from '../support/catalogue';
import { memoryCache, memoryFiles } from '../support/memory-files';
import { pdfOf } from '../support/pdf';

const pdf = (text: string) => pdfOf([[{ text, y: 300 }]]);
const bib = (fields: string, others = {}, request = {}) =>
  sourcesProject(
    { 'refs.bib': `@book{ode, ${fields}}`, ...others },
    { ...withFrontMatter('bibliography: refs.bib'), ...request },
  );

describe('finding the entries', () => {
  it('takes the nearest sources file, whose paths are relative to itself', async () => {
    const contents = { 'sources.json': '{"1": "far"}', 'a/sources.yml': '1: {file: t/one.txt}', 'a/t/one.txt': 'near' };
    expect(await sourcesProject(contents, { draftPath: '/p/a/b/draft.md' }).read('1')).toBe('near');
  });

  it('prefers the user’s choice to the front matter, and that to the search', async () => {
    const contents = { 'sources.yaml': '1: found', 'x/named.yaml': '1: named', '/elsewhere/chosen.yaml': '1: chosen' };
    const named = withFrontMatter('sources: x/named.yaml');
    expect(await sourcesProject(contents, named).read('1')).toBe('named');
    expect(await sourcesProject(contents, { ...named, sourcesFile: '/elsewhere/chosen.yaml' }).read('1')).toBe(
      'chosen',
    );
  });

  it('gathers the front matter’s references, its bibliographies and the Quarto project’s', async () => {
    const yaml = 'bibliography: [a.bib, b.ris]\nreferences:\n- id: inline\n  title: Own';
    const contents = {
      '_quarto.yml': 'bibliography: c.json',
      'c.json': '[{"id": "c"}]',
      'ch/a.bib': '@misc{a,}',
      'ch/b.ris': 'TY  - BOOK\nID  - b\nER  -',
    };
    const { entries } = await sourcesProject(contents, { ...withFrontMatter(yaml), draftPath: '/p/ch/one.qmd' }).open();
    expect(entries.map(({ key }) => key)).toEqual(['inline', 'a', 'b', 'c']);
    expect(sliceSpan(`---\n${yaml}`, entries[0]!.keySpan)).toBe('inline');
  });

  it('reads the sources of a claims file', async () => {
    const claimsFileText = '{"sources": {"1": "Inline."}, "claims": []}';
    expect(await sourcesProject({}, { draftPath: '/p/claims.json', claimsFileText }).read('1')).toBe('Inline.');
  });

  it('reports a missing bibliography where it is named, and does not call its keys unknown', async () => {
    const project = sourcesProject({}, withFrontMatter('bibliography: gone.bib'));
    expect((await project.open()).problems).toMatchObject([
      { code: 'broken-sources', file: '/p/draft.md', span: { start: 18, end: 26 } },
    ]);
    expect(await project.read('ode')).toBe('broken-sources');
  });

  it('recovers when a broken sources file is mended', async () => {
    const project = sourcesProject({ 'sources.json': '{"1": "a",}' });
    expect(await project.read('1')).toBe('broken-sources');
    await project.files.write('/p/sources.json', '{"1": "a"}');
    expect(await project.read('1')).toBe('a');
  });

  it('reports a key defined twice, and uses the first', async () => {
    const project = sourcesProject({ 'sources.yaml': 'a: one\na: two' });
    expect((await project.open()).problems).toMatchObject([{ code: 'duplicate-source', span: { start: 7, end: 8 } }]);
    expect(await project.read('a')).toBe('one');
  });

  it('lets the sources file give a text to a bibliography’s entry', async () => {
    const project = bib('title={Tides}', { 'sources.yaml': 'ode: A passage.' });
    expect((await project.open()).problems).toEqual([]);
    expect(await project.resolve('ode')).toMatchObject({ source: { title: 'Tides', text: 'A passage.' } });
  });

  it('offers the nearest keys, and takes no built-in name for a key', async () => {
    const project = sourcesProject({ 'sources.yaml': 'ode2019: a\nlund2020: b\n1: c\n3: d' });
    expect(await project.resolve('Ode2018')).toMatchObject({ cause: 'unknown-key', nearestKeys: ['ode2019'] });
    expect(await project.resolve('4')).toMatchObject({ nearestKeys: ['3', '1'] });
    expect(await project.resolve('constructor')).toMatchObject({ cause: 'unknown-key', nearestKeys: [] });
  });
});

describe('author and year', () => {
  const refs = `@book{a, author={Ode, K. and van den Berg, J.}, year=2019} @book{b, author={Lünd, A.}, year=2020}
    @book{c2021a, author={Sen, R.}, year=2021} @book{c2021b, author={Sen, R.}, year=2021}
    @book{d, author={{Coastal Safety Board}}, date={2018-04-01}}`;
  it.each([
    [['Ode'], '2019', 'a'],
    [['Ode', 'Berg'], '2019', 'a'],
    [['Lund'], '2020', 'b'],
    [['Sen'], '2021b', 'c2021b'],
    [['CSB'], '2018', 'd'],
    [['Sen'], '2021', undefined],
    [['Berg'], '2019', undefined],
    [['Ode'], '2020', undefined],
  ])('%s %s is %s', async (authors, year, key) => {
    const catalogue = await sourcesProject({ 'r.bib': refs }, withFrontMatter('bibliography: r.bib')).open();
    const citation = citing({ kind: 'author-year', authors, year });
    expect(catalogue.entryFor(citation)?.key).toBe(key);
    expect(catalogue.counts(citation)).toBe(key !== undefined);
  });
});

describe('finding the text', () => {
  it('looks for a file named after the key', async () => {
    expect(await bib('abstract={Short.}', { 'papers/Ode.PDF': pdf('The whole text.') }).read('ode')).toBe(
      'The whole text.',
    );
  });

  it('finds a library that was exported on Windows and copied over', async () => {
    const field = String.raw`file={Full Text:C\:\\Users\\w\\Zotero\\storage\\AB12CD34\\a.pdf:application/pdf}`;
    const copies = { 'storage/ZZ99ZZ99/a.pdf': pdf('Another.'), 'storage/AB12CD34/a.pdf': pdf('This one.') };
    expect(await bib(field, copies).read('ode')).toBe('This one.');
  });

  it('uses an abstract only where there is nothing more', async () => {
    expect(await bib('abstract={Short.}, doi={10.1000/x}').resolve('ode')).toMatchObject({
      source: { text: 'Short.', abstractOnly: true },
    });
    expect(await bib('abstract={Short.}, file={bad.pdf}', { 'bad.pdf': 'junk' }).read('ode')).toBe('unreadable');
    expect(await bib('title={A book}').read('ode')).toBe('no-text');
    expect(await bib('url={https://example.org/a}').read('ode')).toBe('never-fetched');
  });

  it('prefers a snapshot’s full text to an abstract', async () => {
    const readSnapshot: SnapshotReader = async ({ kind }) => ({
      ok: true,
      content: { text: kind, hash: kind, abstractOnly: kind === 'url' },
    });
    expect(
      await bib('abstract={Short.}, url={https://example.org}, doi={10.1000/x}', {}, { readSnapshot }).read('ode'),
    ).toBe('doi');
  });

  it('takes the first target that resolves, and otherwise the most telling cause', async () => {
    const project = sourcesProject({
      'my notes.txt': 'Noted.',
      'sources.yaml': 'w: {url: "https://example.org/a/", text: Saved.}',
    });
    expect(await project.read('9', { kind: 'file', path: 'my%20notes.txt#part' })).toBe('Noted.');
    expect(await project.read('9', { kind: 'url', url: 'http://example.org/a#top' })).toBe('Saved.');
    expect(await project.read('9', { kind: 'url', url: 'https://example.org/b' })).toBe('never-fetched');
  });

  it('finds a note anywhere in the vault, and never the draft itself', async () => {
    const project = sourcesProject({ 'a/b/Tide Tables.md': '---\ntitle: Tides\n---\nHigh.', 'draft.md': 'Me.' });
    expect(await project.resolve({ kind: 'note', name: 'tide tables#Spring|the tables' })).toMatchObject({
      source: { title: 'Tides' },
    });
    expect(await project.read({ kind: 'note', name: 'c/Tide Tables' })).toBe('missing-file');
    expect(await project.read({ kind: 'note', name: 'draft' })).toBe('unreadable');
  });

  it.each(['{file: "app.log#L2-L3"}', '{file: "app.log:2-3"}', '{file: app.log, lines: 2-3}'])(
    'reads the lines %s',
    async (entry) => {
      const { source }: any = await sourcesProject({
        'sources.yaml': `a: ${entry}`,
        'app.log': 'one\r\ntwo\r\nthree\r\nfour',
      }).resolve('a');
      expect(source).toMatchObject({ text: 'two\r\nthree\r\n', layout: 'lines', path: '/p/app.log' });
      expect([0, 4, 5].map((offset) => lineAt(source, offset))).toEqual([2, 2, 3]);
    },
  );

  it.each([
    ['gone.txt', undefined, 'was not found'],
    ['empty.txt', ' \n', 'is empty'],
    ['binary.txt', Uint8Array.of(0, 0, 0, 0, 1, 2, 3, 4), 'is not a text file'],
    ['sheet.xlsx', 'PK', 'Save the sheet as CSV'],
    ['cut.docx', 'PK', 'is damaged'],
    ['short.py#L9', undefined, 'ends before line 9'],
  ])('names %s and its fault', async (name, content, fault) => {
    const project = sourcesProject({
      'sources.json': JSON.stringify({ a: { file: name } }),
      'short.py': 'x',
      ...(content && { [name]: content }),
    });
    const { message }: any = await project.resolve('a');
    expect(message).toContain(name.replace('#L9', ''));
    expect(message).toContain(fault);
  });

  it('refuses an oversized file without reading it', async () => {
    const project = sourcesProject({ 'big.txt': 'x' });
    const stat = project.files.stat.bind(project.files);
    project.files.stat = async (file) =>
      file.endsWith('big.txt') ? { kind: 'file', bytes: 6e7, modifiedMs: 0 } : stat(file);
    expect(await project.resolve({ kind: 'file', path: 'big.txt' })).toMatchObject({
      message: expect.stringContaining('50 MB'),
    });
    expect(project.files.opened).toEqual([]);
  });
});

describe('trust', () => {
  it('asks for Zotero’s whole storage folder, and reads from it once it is allowed', async () => {
    const stored = { '/home/w/Zotero/storage/AB12CD34/a.txt': 'Stored.' };
    const field = 'file={/home/w/Zotero/storage/AB12CD34/a.txt}';
    const refused = bib(field, stored);
    expect(await refused.resolve('ode')).toMatchObject({ cause: 'not-allowed', folder: '/home/w/Zotero/storage' });
    expect(refused.files.opened).toEqual(['/p/refs.bib']);
    expect(await bib(field, stored, { allowedFolders: ['/home/w/Zotero/storage'] }).read('ode')).toBe('Stored.');
  });

  it('keeps a draft from naming files outside the project', async () => {
    const outside = { '/p-private/a.txt': 'Secret.', '/p-private/s.json': '{"1": "Secret."}' };
    expect(await sourcesProject(outside).read({ kind: 'file', path: '../p-private/a.txt' })).toBe('not-allowed');
    expect(await sourcesProject(outside, withFrontMatter('sources: ../p-private/s.json')).read('1')).toBe(
      'not-allowed',
    );
  });

  it('follows links before it decides', async () => {
    const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'citeproof-links-')));
    onTestFinished(() => fs.rmSync(top, { recursive: true }));
    const [root, outside] = [path.join(top, 'p'), path.join(top, 'outside')] as const;
    for (const folder of [root, outside]) fs.mkdirSync(folder);
    fs.writeFileSync(path.join(outside, 'a.json'), '{"1": "Secret."}');
    fs.symlinkSync(outside, path.join(root, 'papers'));
    fs.symlinkSync(path.join(outside, 'a.json'), path.join(root, 'sources.json'));
    const library = createSourceLibrary({ files: nodeFiles, extractor: { extract: extractDocument } });
    const catalogue = await library.open({ draftPath: path.join(root, 'draft.md'), roots: [root] });
    for (const target of ['1', { kind: 'file', path: 'papers/a.json' } as const]) {
      expect(await catalogue.resolve(citing(target))).toMatchObject({ cause: 'not-allowed', folder: outside });
    }
  });

  it.each(['\n', '\r\n', '\r', ' \n'])("reads a note's front matter whose lines end in %j", async (end) => {
    const project = sourcesProject({
      'note.md': ['---', 'title: Tip', 'confidential: true', '---', 'Said.'].join(end),
    });
    expect(await project.resolve({ kind: 'file', path: 'note.md' })).toMatchObject({
      source: { title: 'Tip', confidential: true },
    });
  });

  it('keeps a confidential file confidential when it is cited by its path', async () => {
    const project = sourcesProject({ 'sources.yaml': 'a: {file: leak.txt, confidential: yes}', 'leak.txt': 'Said.' });
    expect(await project.resolve({ kind: 'file', path: './leak.txt' })).toMatchObject({
      source: { confidential: true },
    });
  });
});

describe('keeping what was read', () => {
  it('opens only cited files, once until they change, and names what to watch', async () => {
    const project = sourcesProject({
      'sources.yaml': 'a: {file: a.txt}\nb: {file: b.txt}\nc: {file: c.txt}',
      'a.txt': 'A',
      'b.txt': 'B',
    });
    await project.read('a');
    const catalogue = await project.open();
    await Promise.all(['a', 'c'].map((key) => catalogue.resolve(citing(key))));
    expect(project.files.opened).toEqual(['/p/sources.yaml', '/p/a.txt']);
    expect(catalogue.dependencies()).toEqual(
      expect.arrayContaining(['/p/sources.yaml', '/p/sources.json', '/p/a.txt', '/p/c.txt']),
    );
    await project.files.write('/p/a.txt', 'Changed');
    expect(await project.read('a')).toBe('Changed');
  });

  it('extracts the same content once, under any name and in any run, and mends a damaged cache', async () => {
    const files = memoryFiles({ '/p/a.pdf': pdf('Same.'), '/p/b.pdf': pdf('Same.') });
    const [cache, extract] = [memoryCache(), vi.fn(extractDocument)];
    const read = async (name: string) => {
      const catalogue = await createSourceLibrary({ files, cache, extractor: { extract } }).open({
        draftPath: '/p/d.md',
        roots: ['/p'],
      });
      expect(await catalogue.resolve(citing({ kind: 'file', path: name }))).toMatchObject({
        source: { text: 'Same.', path: `/p/${name}` },
      });
    };
    await read('a.pdf');
    await read('b.pdf');
    expect(extract).toHaveBeenCalledTimes(1);
    for (const key of cache.entries.keys()) cache.entries.set(key, '{"ok": true}');
    await read('a.pdf');
    expect(extract).toHaveBeenCalledTimes(2);
  });
});
