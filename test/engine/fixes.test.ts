import { describe, expect, it } from 'vitest';
import { memoryEngine } from '../support/memory-engine';
import {
  codesOf,
  DRAFT,
  findingOf,
  fixTitled,
  SOURCES,
  statusesOf,
  story,
  textAfter,
  titlesOf,
} from '../support/story';

async function firstClaim(...given: Parameters<typeof story>) {
  const made = story(...given);
  const report = await made.check();
  const { id } = report.claims[0]!;
  return {
    ...made,
    report,
    fixes: await made.engine.fixes(report, id),
    fix: (title: string) => fixTitled(made.engine, report, id, title),
  };
}

describe('the fixes of a claim', () => {
  it('correct or remove a contradiction, and never hedge it', async () => {
    const { fixes, fix, engine, check } = await firstClaim('The average crossing took **40** minutes [1].\n');
    expect(fixes.slice(0, 3).map(({ kind }) => kind)).toEqual(['correct', 'remove', 'remove-leaving-mark']);
    expect(fixes.map(({ kind }) => kind)).not.toContain('hedge');
    expect(textAfter(await fix('Correct'))).toBe('The average crossing took **14** minutes [1].\n');
    await engine.applyEdits((await fix('Correct')).edits);
    expect((await check()).summary.publishable).toBe(true);
  });

  it('come in the order of the design where support was not found', async () => {
    const { fixes, fix } = await firstClaim('The council repaired the lighthouse [1].\n');
    expect(
      titlesOf(fixes)
        .map((title) => title.split(' ')[0])
        .slice(0, 6),
    ).toEqual(['Read', 'Sign', 'Cite', 'Hedge', 'Remove', 'Remove']);
    expect(textAfter(await fix('Cite 2 instead'))).toBe('The council repaired the lighthouse [2].\n');
  });

  it('drop the marker of a hedge that the source does not support, and count the sentence', async () => {
    const { fix, engine, check } = await firstClaim('Riders are happier [1].\n');
    await engine.applyEdits((await fix('drop its marker')).edits);
    const report = await check();
    expect(report.text).toMatch(/^Riders may be happier.*<!-- citeproof: hedged -->/);
    expect([codesOf(report), report.summary.hedged, report.summary.publishable]).toEqual([['hedged'], 1, true]);
  });

  it('keep the marker of a hedge that it does', async () => {
    const script = ({ claim }: { claim: { text: string } }) =>
      ({ ok: true, supported: claim.text.includes('may') ? 0.9 : 0.4, contradicted: 0 }) as const;
    const { fix } = await firstClaim(
      'The tolls reduce traffic [1].\n',
      { [SOURCES]: '1: The tolls may reduce traffic.' },
      { script },
    );
    expect(textAfter(await fix('keep its citation'))).toBe('The tolls may reduce traffic [1].\n');
  });

  it('leave a [] that blocks until it is dealt with', async () => {
    const { fix, engine, check } = await firstClaim('Riders are happier [1]. The ferry runs daily [1].\n');
    await engine.applyEdits((await fix('leave []')).edits);
    const report = await check();
    expect(report.summary).toMatchObject({ publishable: false, blockingFindings: 1 });
    expect(textAfter(await fixTitled(engine, report, findingOf(report, 'placeholder').id, 'Remove'))).toBe(
      'The ferry runs daily [1].\n',
    );
  });

  it('mend an unknown key', async () => {
    const { fixes, fix } = await firstClaim('Gulls nest here [@survye].\n', {
      [SOURCES]: 'survey: Gulls nest here.\n',
    });
    expect(fixes[0]!.title).toBe('Change the key to "survey"');
    expect(textAfter(await fix('Add the source'))).toMatch(/^survey: Gulls nest here.\nsurvye:/);
  });

  it.each([
    ['{ url: "https://example.org/a" }', { type: 'fetch', key: '1' }],
    ['{ title: Tides }', { type: 'attach-file', key: '1' }],
    ['{ file: /library/tides.txt }', { type: 'allow-folder', folder: '/library' }],
  ])('mend the source %s', async (entry, action) => {
    const { fixes } = await firstClaim('Gulls nest here [1].', {
      [SOURCES]: `1: ${entry}`,
      '/library/tides.txt': 'Gulls nest here.',
    });
    expect(fixes[0]).toMatchObject({ action });
  });
});

describe('other edits', () => {
  it('correct or remove several claims at once', async () => {
    const { engine, check } = story(
      'The average crossing took 40 minutes [1]. Terns sing [1]. The ferry runs daily [1].\n',
    );
    const report = await check();
    const ids = report.claims.slice(0, 2).map(({ id }) => id);
    expect(await engine.bulkFix(report, 'correct', ids)).toMatchObject({ title: 'Correct 1 claim' });
    expect(textAfter((await engine.bulkFix(report, 'remove', ids))!)).toBe('The ferry runs daily [1].\n');
    expect(await engine.bulkFix(report, 'correct', [ids[1]!])).toBeUndefined();
  });

  it.each([
    ['a book', 'Gulls nest here [@ode].', { '/desk/refs.bib': '@book{ode, title={Tides}}' }],
    ['a footnote', 'Gulls nest here.[^a]\n\n[^a]: https://example.org/gulls\n', { '/desk/refs.bib': '' }],
    ['a link', 'Gulls [nest here](https://example.org/gulls).\n', { '/desk/refs.bib': '' }],
  ])('give %s its passage', async (_, body, others) => {
    const { engine, check } = story(`---\nbibliography: refs.bib\nciteproof: { links: true }\n---\n${body}`, others);
    const report = await check();
    await engine.applyEdits(
      (await engine.supplySource(report, report.claims[0]!.cites[0]!, { text: 'Gulls nest here.' })).edits,
    );
    expect(statusesOf(await check())).toEqual(['supported']);
  });

  it('count the links of a draft', async () => {
    const { engine, check } = story('Gulls [nest here](https://example.org/gulls).\n');
    const report = await check();
    expect(report.summary).toMatchObject({ linksNotChecked: 1, claims: 0 });
    await engine.applyEdits((await engine.countLinks(report))!.edits);
    expect((await check()).claims).toMatchObject([{ causeCode: 'never-fetched' }]);
  });

  it.each([
    ['', '/x/sources.yaml'],
    ['---\nsources: refs.json\n---\n', '/x/refs.json'],
  ])('make a sources file from the markers, and add to it: %j', async (head, made) => {
    const { engine, files } = memoryEngine({ '/x/a.md': `${head}Gulls nest [10]. Terns sing [2].` });
    await engine.applyEdits((await engine.initSources('/x/a.md'))!.edits);
    expect(files.contents.has(made)).toBe(true);
    expect(await engine.initSources('/x/a.md')).toBeUndefined();
    files.contents.set('/x/a.md', `${head}Gulls nest [3]. Terns sing [@ode].`);
    await engine.applyEdits((await engine.initSources('/x/a.md'))!.edits);
    expect((await engine.listSources('/x/a.md')).map(({ key }) => key).sort()).toEqual(['10', '2', '3', 'ode']);
  });

  it('are refused when the file has changed, and keep its encoding', async () => {
    const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
    const { fix, engine, files } = await firstClaim('', {
      [DRAFT]: utf16('The average crossing took 40 minutes [1].'),
    });
    const { edits } = await fix('Correct');
    await engine.applyEdits(edits);
    expect(Buffer.from(files.contents.get(DRAFT)!)).toEqual(utf16('The average crossing took 14 minutes [1].'));
    await expect(engine.applyEdits(edits)).rejects.toThrow(/has changed/);
  });
});

it('offers no hedge for a misquote, which dropping the marker would hide', async () => {
  const { check, engine } = story('The keeper said "we will rebuild the entire sea wall before the winter" [2].');
  const report = await check();
  const titles = titlesOf(await engine.fixes(report, report.claims[0]!.id));
  expect(titles.filter((title) => /^(Hedge|Remove)/.test(title)).map((title) => title.split(' ')[0])).toEqual([
    'Remove',
    'Remove',
  ]);
});
