import { describe, expect, it } from 'vitest';
import { describeSummary, UserError, type Report } from '../../server/src/engine';
import { byWords, memoryEngine } from '../support/memory-engine';
import { codesOf, DRAFT, findingOf, HARBOUR, SOURCES, statusesOf, story } from '../support/story';

describe('verdicts', () => {
  it('stand in document order, with ranges and verbatim evidence', async () => {
    const { check, engine } = story(
      '# 🚢 News\r\n\r\nThe ferry runs daily [1]. The average crossing took 40 minutes [1].\r\n\r\nGulls nest on the roof [2].\r\n',
    );
    const report = await check();
    expect(statusesOf(report)).toEqual(['supported', 'contradicted', 'unsupported']);
    expect(report.claims[0]!.range).toEqual({ start: { line: 2, character: 0 }, end: { line: 2, character: 25 } });
    const [evidence] = report.claims[1]!.evidence;
    expect((await engine.source(report, '1'))!.text.slice(evidence!.start, evidence!.end)).toBe(evidence!.quote);
    expect(evidence!.location).toMatchObject({ path: SOURCES, range: { start: { line: 0, character: 25 } } });
    expect(report.summary).toMatchObject({ publishable: false, matched: 1, blockingClaims: 2 });
  });

  it('give file and line for a range of a log', async () => {
    const { check } = story('The backup finished [1].', {
      [SOURCES]: '1: { file: "run.log:3-4" }',
      '/desk/run.log': 'boot\nmount\nsync started\nbackup finished\nhalt\n',
    });
    expect((await check()).claims[0]!.evidence.at(-1)).toMatchObject({
      location: { path: '/desk/run.log', range: { end: { line: 3 } } },
    });
  });

  it.each([
    ['an unknown key', '[1, 9]', 'unchecked'],
    ['a missing file', '[1, 3]', 'unchecked'],
    ['a printed book', '[1, 4]', 'supported'],
  ])('allow for %s beside a source that supports the claim', async (_, marker, status) => {
    const { check } = story(`The ferry runs daily ${marker}.`, {
      [SOURCES]: `${HARBOUR}3: { file: gone.pdf }\n4: { title: Tides }\n`,
    });
    const [claim] = (await check()).claims;
    expect(claim).toMatchObject({ status, blocking: status !== 'supported' });
    expect(claim!.reasons.length).toBeGreaterThan(1);
  });

  it('keep a contradiction though another source is missing', async () => {
    expect(statusesOf(await story('The average crossing took 40 minutes [1, 9].').check())).toEqual(['contradicted']);
  });

  it('are not asked for a computed value, an ignored claim or a pointer', async () => {
    const draft =
      'The crossing took `r mins` minutes [1].\n\n<!-- citeproof: ignore -->\nGulls sing [9].\n\nSee also [2].\n';
    const { check, asked } = story('', { '/desk/paper.qmd': draft });
    const report = await check('/desk/paper.qmd');
    expect(report.claims.map(({ causeCode, blocking }) => [causeCode, blocking])).toEqual([
      ['computed', true],
      ['ignored', false],
    ]);
    expect(report.summary).toMatchObject({ ignored: 1, pointers: 1, claims: 2 });
    expect([asked, codesOf(report)]).toEqual([[], []]);
  });

  it("follow the project's thresholds", async () => {
    const { check } = story('The ferry runs daily [1].', { '/desk/citeproof.yaml': 'thresholds: { accept: 0.99 }' });
    expect(statusesOf(await check())).toEqual(['escalate']);
  });

  it('never look clean when the model is missing, and say so once', async () => {
    const script = () => ({ ok: false, kind: 'model-missing', message: 'Download the model.' }) as const;
    const { check, host } = story('The ferry runs daily [1]. The council repaired the lighthouse [2].', {}, { script });
    const report = await check();
    expect(statusesOf(report)).toEqual(['unchecked', 'unchecked']);
    expect(report.failures).toEqual([{ kind: 'model-missing', message: 'Download the model.' }]);
    expect(host.verdictCache.entries.size).toBe(0);
  });
});

describe('while the writer types', () => {
  const THREE = 'The ferry runs daily [1].\n\nGulls nest here [1].\n\nThe council repaired the lighthouse [2].\n';

  it('judges the claim at the edit first, and reports what is pending', async () => {
    const { engine, asked } = story(THREE);
    const partial: Report[] = [];
    await engine.check(DRAFT, { focus: THREE.indexOf('council'), onProgress: (report) => partial.push(report) });
    expect(asked[0]).toBe('The council repaired the lighthouse.');
    expect(partial.slice(0, 2).map(({ summary }) => [summary.pending, summary.publishable])).toEqual([
      [3, false],
      [2, false],
    ]);
    expect(partial[0]!.claims.every(({ pending }) => pending)).toBe(true);
  });

  it('stops when cancelled, and keeps the verdicts that it has', async () => {
    const { engine, asked } = story(THREE);
    const stop = new AbortController();
    const onProgress = ({ summary }: Report) => summary.pending === 2 && stop.abort(new Error('stale'));
    await expect(engine.check(DRAFT, { signal: stop.signal, onProgress })).rejects.toThrow('stale');
    expect(asked).toHaveLength(1);
    await engine.check(DRAFT, { trigger: 'edit' });
    expect(asked).toHaveLength(3);
  });

  it('judges only what changed, and opens no file', async () => {
    // A claim that opens with "The council" would be judged again with the sentence before it.
    const draft = THREE.replace('The council', 'Masons');
    const { engine, asked, files, check } = story(draft);
    await check();
    asked.length = files.opened.length = 0;
    engine.setBuffer(DRAFT, `An opening line.\n\n${draft.replace('Gulls', 'Terns')}`);
    const report = await engine.check(DRAFT, { trigger: 'edit' });
    expect([asked, files.opened]).toEqual([['Terns nest here.'], []]);
    expect(report.claims.map(({ range }) => range!.start.line)).toEqual([2, 4, 6]);
  });

  it('follows a sources file on disk and unsaved, and recovers when it is mended', async () => {
    const { engine, files, check } = story('Gulls nest here [1].');
    const recheck = () => engine.check(DRAFT, { trigger: 'edit' });
    expect((await check()).dependencies).toEqual(
      expect.arrayContaining([SOURCES, '/desk/citeproof.json', '/desk/.citeproof/sign-offs']),
    );
    files.contents.set(SOURCES, '1: Gulls nest here.');
    engine.invalidate(SOURCES);
    expect(statusesOf(await recheck())).toEqual(['supported']);
    engine.setBuffer(SOURCES, '1: "Gulls nest here.\n2: [');
    const broken = await recheck();
    expect(statusesOf(broken)).toEqual(['unchecked']);
    expect(findingOf(broken, 'broken-sources')).toMatchObject({ path: SOURCES, blocking: true });
    expect(broken.failures[0]!.message).toMatch(/^\/desk\/sources.yaml:\d+:\d+: /);
    engine.setBuffer(SOURCES, undefined);
    expect((await recheck()).summary.publishable).toBe(true);
  });

  it('tries a crashed judge again at the next edit', async () => {
    let crashed = true;
    const script: typeof byWords = (request) =>
      crashed ? { ok: false, kind: 'unavailable', message: 'It crashed.' } : byWords(request);
    const { engine, check } = story('The ferry runs daily [1].', {}, { script });
    expect((await check()).failures).toEqual([{ kind: 'judge', message: 'It crashed.' }]);
    crashed = false;
    expect(statusesOf(await engine.check(DRAFT, { trigger: 'edit' }))).toEqual(['supported']);
  });
});

describe('the verdict cache', () => {
  it('serves another process, until the source, the thresholds or the build change', async () => {
    const { check, restart, asked, files, host } = story(
      'The ferry runs daily [1]. The council repaired the lighthouse [2].',
    );
    const first = await check();
    expect((await restart().check(DRAFT)).claims).toEqual(first.claims);
    expect(asked).toHaveLength(2);
    files.contents.set(SOURCES, HARBOUR.replace('keeper', 'warden'));
    await restart().check(DRAFT);
    expect(asked.slice(2)).toEqual(['The council repaired the lighthouse.']);
    await restart({ thresholds: { accept: 0.8 } }).check(DRAFT);
    host.build = 'next';
    await restart().check(DRAFT);
    expect(asked).toHaveLength(7);
  });

  it('is neither read nor written when it is off, and rebuilt when it holds nonsense', async () => {
    const { check, restart, asked, host } = story('The ferry runs daily [1].');
    await restart({ cache: false }).check(DRAFT);
    expect(host.verdictCache.entries.size).toBe(0);
    await check();
    await restart({ cache: false }).check(DRAFT);
    for (const key of host.verdictCache.entries.keys()) host.verdictCache.entries.set(key, '{"status":"fine"}');
    expect(statusesOf(await restart().check(DRAFT))).toEqual(['supported']);
    expect(asked).toHaveLength(4);
  });
});

describe('a claims file', () => {
  const checkRows = (content: unknown) =>
    memoryEngine({ '/x/rows.json': typeof content === 'string' ? content : JSON.stringify(content) }).engine.check(
      '/x/rows.json',
    );

  it('keeps its ids, and gets one verdict a row', async () => {
    const report = await checkRows({
      sources: { 1: 'The ferry runs daily.', 2: 'Gulls nest here.' },
      claims: [
        { id: 'a', cites: '1', text: 'The ferry runs. It runs daily.' },
        { id: 7, cites: [1, '2'], text: 'Gulls nest here.' },
        { id: 'c', cites: '1, 2', text: 'Gulls nest here.' },
        { id: 'd', cites: [], text: 'Gulls nest here.' },
        { id: 'e', cites: '__proto__', text: 'Gulls nest here.' },
        { id: 'f', cites: '1', text: ' ' },
      ],
    });
    expect(report.claims.map(({ id, status, range }) => [id, status, range])).toEqual([
      ...['a', '7', 'c'].map((id) => [id, 'supported', undefined]),
      ...['d', 'e', 'f'].map((id) => [id, 'unchecked', undefined]),
    ]);
  });

  it.each([
    ['{"claims": [\n  {"id": 1,}]}', /rows.json:2:\d+: This is not valid JSON/],
    [{ claims: [{ id: 1, cites: '1' }] }, /claims\[0\].text must be a string/],
    [[], /not a claims file/],
    ['', /not a claims file/],
  ])('is refused with the place of its fault: %j', async (content, message) => {
    await expect(checkRows(content)).rejects.toThrow(message);
  });
});

describe('Markdown that is no draft', () => {
  it.each([
    [
      '/repo/notes.md',
      'It costs $40 since 2021. Read `argv[1]`, ask @someone, see [the site](https://example.org).\n\n- [x] done\n',
    ],
    ['/repo/README.md', 'It is twice as fast [1].\n\n[1]: https://example.org/bench\n'],
    ['/repo/CHANGELOG.md', 'Fixed the crash [12].\n'],
  ])('is quiet: %s', async (path, text) => {
    const { engine, asked } = memoryEngine({ [path]: text });
    const report = await engine.check(path);
    expect(report).toMatchObject({ quiet: true, claims: [], findings: [], summary: { publishable: true } });
    expect([describeSummary(report.summary)[0], asked]).toEqual(['No cited claims.', []]);
  });

  it('is quiet where it is one of the sources', async () => {
    const { check } = story('', {
      [SOURCES]: '1: { file: notes.md }',
      '/desk/notes.md': 'Crossings rose by 40% in 2024.',
    });
    expect((await check('/desk/notes.md')).quiet).toBe(true);
  });

  it.each(['/repo/story.md', '/repo/news.md'])('but %s, with a marker and no sources, is unchecked', async (path) => {
    const report = await memoryEngine({ [path]: 'The ferry runs daily [1].' }).engine.check(path);
    expect([report.quiet, statusesOf(report), report.summary.publishable]).toEqual([false, ['unchecked'], false]);
  });
});

describe('a file that cannot be checked', () => {
  it.each([
    ['/desk/gone.md', /does not exist/],
    ['/desk', /not a file/],
    ['/desk/huge.md', /limit of 10 MB/],
    ['/desk/binary.md', /not a text file/],
  ])('is refused: %s', async (path, message) => {
    const binary = Uint8Array.from({ length: 400 }, (_, index) => 1 + (index % 7));
    const { check } = story(
      '',
      path.includes('huge') ? { [path]: 'x'.repeat(10_000_001) } : { '/desk/binary.md': binary },
    );
    await expect(check(path)).rejects.toThrow(UserError);
    await expect(check(path)).rejects.toThrow(message);
  });

  it('is not one in UTF-16', async () => {
    const { check } = story('', { [DRAFT]: Buffer.from('\ufeffThe ferry runs daily [1].', 'utf16le') });
    expect(statusesOf(await check())).toEqual(['supported']);
  });
});
