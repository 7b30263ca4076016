import { describe, expect, it } from 'vitest';
import { describeClaim } from '../../server/src/engine';
import { DRAFT, findingOf, HARBOUR, SOURCES, story } from '../support/story';

const BOATS = 'The ferry runs daily for schoolchildren [1].\n';
const WRONG = 'The average crossing took 40 minutes [1].\n';

async function signed(draft: string, others: Record<string, string> = {}, decision: 'accept' | 'reject' = 'accept') {
  const made = story(draft, others);
  const report = await made.check();
  await made.engine.sign(report, report.claims[0]!.id, { by: 'Night editor', reason: 'Rang the office', decision });
  const after = (changes: Record<string, string>) => {
    for (const [path, text] of Object.entries(changes)) made.files.contents.set(path, text);
    return made.restart().check(DRAFT);
  };
  const stored = () => [...made.files.contents.keys()].filter((path) => path.includes('/.citeproof/'));
  return { ...made, after, stored };
}

describe('a sign-off', () => {
  it('lets a claim through without changing its status, and is counted apart', async () => {
    const { claims, summary } = await (await signed(BOATS)).after({});
    expect(claims[0]).toMatchObject({
      status: 'unsupported',
      blocking: false,
      signOff: { by: 'Night editor', reason: 'Rang the office' },
    });
    expect(summary).toMatchObject({ publishable: true, signed: 1, matched: 0 });
  });

  it('can reject a green, which an ignore comment does not undo', async () => {
    const { after } = await signed('The ferry runs daily [1].', {}, 'reject');
    expect(await after({})).toMatchObject({
      claims: [{ status: 'supported' }],
      summary: { publishable: false, rejected: 1 },
    });
    expect(
      (await after({ [DRAFT]: '<!-- citeproof: ignore -->\nThe ferry runs daily [1].' })).summary.publishable,
    ).toBe(false);
  });

  it.each([
    [
      'moving and re-wrapping',
      { [DRAFT]: '# Title\n\nWhat a day.\n\n> The ferry runs\n> daily for *schoolchildren*.[1]\n' },
    ],
    ['edits elsewhere in the source', { [SOURCES]: HARBOUR.replace('1: ', '1: Annual report. ') }],
    ['re-wrapping the source', { [SOURCES]: HARBOUR.replace('1: The ferry runs', '1: |\r\n  The ferry\r\n  runs') }],
  ])('survives %s', async (_, changes) => {
    expect((await (await signed(BOATS)).after(changes)).summary.signed).toBe(1);
  });

  it.each([
    [
      'the claim changes',
      BOATS,
      { [DRAFT]: BOATS.replace('schoolchildren', 'pensioners') },
      /claim has changed.*schoolchildren/,
    ],
    ['its citation changes', BOATS, { [DRAFT]: BOATS.replace('[1]', '[2]') }, /other sources/],
    ['the passage changes', BOATS, { [SOURCES]: HARBOUR.replace('daily', 'weekly') }, /passage of source 1/],
    ['the source goes', BOATS, { [SOURCES]: '1: { file: gone.txt }' }, /no longer be read/],
    ['a source that had no text gets one', 'Terns sing [9].', { [SOURCES]: '9: Gulls nest.' }, /Source 9 has changed/],
    [
      'a conflict appears',
      BOATS,
      { [SOURCES]: HARBOUR.replace('night.', 'night. The ferry does not run daily for schoolchildren.') },
      /new conflict/,
    ],
  ])('lapses when %s', async (_, draft, changes, why) => {
    const { claims, summary } = await (await signed(draft)).after(changes);
    expect(describeClaim(claims[0]!)).toMatch(why);
    expect(summary).toMatchObject({ publishable: false, signed: 0 });
  });

  it('holds on a conflict that the signer saw', async () => {
    expect(
      (await (await signed(WRONG)).after({ [SOURCES]: HARBOUR.replace('night.', 'night. Fares are low.') })).summary
        .signed,
    ).toBe(1);
  });

  it('follows a renamed draft, but does not spread to another', async () => {
    const { files, restart } = await signed(BOATS);
    files.contents.set('/desk/copy.md', BOATS);
    expect((await restart().check('/desk/copy.md')).summary.signed).toBe(0);
    files.contents.delete(DRAFT);
    expect((await restart().check('/desk/copy.md')).summary.signed).toBe(1);
  });

  it('lapses on a row of a claims file that keeps its id and changes its text', async () => {
    const rows = (text: string) =>
      JSON.stringify({ sources: { 1: 'Gulls nest.' }, claims: [{ id: 'c/1', cites: '1', text }] });
    const { engine, files } = story('', { '/desk/rows.json': rows('Terns sing.') });
    await engine.sign(await engine.check('/desk/rows.json'), 'c/1', { by: 'Desk', decision: 'accept' });
    expect((await engine.check('/desk/rows.json')).summary.signed).toBe(1);
    files.contents.set('/desk/rows.json', rows('Terns dive.'));
    expect((await engine.check('/desk/rows.json')).summary.signed).toBe(0);
  });

  it('is replaced by the next, even after a rewording, and can be revoked', async () => {
    const { engine, check, files, stored } = await signed(BOATS);
    files.contents.set(DRAFT, BOATS.replace('schoolchildren', 'pensioners'));
    const { id } = (await check()).claims[0]!;
    await engine.sign(await check(), id, { by: 'Day editor', decision: 'accept' });
    expect([(await engine.check(DRAFT, { trigger: 'edit' })).claims[0]!.signOff!.by, stored().length]).toEqual([
      'Day editor',
      1,
    ]);
    await engine.revoke(await check(), id);
    expect([(await check()).claims[0]!.signOff, stored()]).toEqual([undefined, []]);
    await expect(engine.revoke(await check(), id)).rejects.toThrow(/no sign-off/);
  });

  it('stores none of the words of a confidential source, and still notices when they change', async () => {
    const secret = (text: string) => ({ [SOURCES]: `1: { confidential: true, text: "${text}" }` });
    const { after, stored, files } = await signed(BOATS, secret('The ferry runs daily on stolen fuel.'));
    expect(files.text(stored()[0]!)).not.toContain('stolen');
    expect((await after(secret('Off the record. The ferry runs daily on stolen fuel.'))).summary.signed).toBe(1);
    expect((await after(secret('The ferry runs daily on stolen fule.'))).summary.signed).toBe(0);
  });

  it('clears a blocking finding', async () => {
    const { engine, check } = story('The ferry runs daily [1]. []\n');
    const report = await check();
    await engine.sign(report, findingOf(report, 'placeholder').id, { by: 'Desk', decision: 'accept' });
    expect((await check()).summary.publishable).toBe(true);
  });

  it('on a finding lapses when its sentence is reworded, and is replaced by the next', async () => {
    const quote = (verb: string) => `The keeper ${verb} "we will rebuild the entire sea wall before the winter" [2].`;
    const { engine, check, files } = story(quote('said'));
    const signMisquote = async () => {
      const report = await check();
      await engine.sign(report, findingOf(report, 'misquote').id, { by: 'Desk', decision: 'accept' });
    };
    await signMisquote();
    files.contents.set(DRAFT, quote('promised'));
    expect(findingOf(await check(), 'misquote')).toMatchObject({
      blocking: true,
      signOff: { lapsed: expect.stringContaining('has changed') },
    });
    await signMisquote();
    expect(findingOf(await check(), 'misquote').blocking).toBe(false);
    expect(await files.list('/desk/.citeproof/sign-offs')).toHaveLength(1);
  });

  it('survives re-wrapping a Chinese source', async () => {
    const { after } = await signed('渡轮每天接送学生[1]。', { [SOURCES]: '1: 渡轮每天往返港口。' });
    expect((await after({ [SOURCES]: '1: |\n  渡轮每天\n  往返港口。' })).summary.signed).toBe(1);
  });

  it('needs a name', async () => {
    const { engine, check } = story(BOATS);
    const report = await check();
    await expect(engine.sign(report, report.claims[0]!.id, { by: ' ', decision: 'accept' })).rejects.toThrow(/name/);
  });
});

describe('a desk', () => {
  it('can require a sign-off on greens and on hedges', async () => {
    const { engine, check } = story('The ferry runs daily [1]. Terns may sing. <!-- citeproof: hedged -->\n', {
      '/desk/citeproof.yaml': 'requireSignOff: [supported, hedged]',
    });
    const report = await check();
    expect(report.summary).toMatchObject({ blockingClaims: 1, blockingFindings: 1 });
    expect(describeClaim(report.claims[0]!)).toContain('requires a sign-off');
    for (const { id } of [report.claims[0]!, findingOf(report, 'hedged')])
      await engine.sign(report, id, { by: 'Desk', decision: 'accept' });
    expect((await check()).summary.publishable).toBe(true);
  });

  it('loses nothing when several sign at once', async () => {
    const { check, restart } = story('Terns sing [1]. Gulls dive [1]. Seals bask [1].');
    await Promise.all(
      [0, 1, 2, 0].map(async (index, editor) => {
        const engine = restart();
        const report = await engine.check(DRAFT);
        await engine.sign(report, report.claims[index]!.id, { by: `Editor ${editor}`, decision: 'accept' });
      }),
    );
    expect((await check()).summary.signed).toBe(3);
  });

  it.each([
    ['<<<<<<< HEAD\n{}', /not valid JSON/],
    ['{"version": 1}', /"draft" is missing/],
    ['{"version": 2}', /newer version/],
  ])('is told of a damaged file, which stays as it is: %j', async (content, message) => {
    const { after, stored, restart, files } = await signed(BOATS);
    const [path] = stored();
    const report = await after({ [path!]: content });
    expect(findingOf(report, 'broken-sign-off')).toMatchObject({
      path,
      blocking: true,
      message: expect.stringMatching(message),
    });
    expect(report.failures).toHaveLength(1);
    await expect(restart().sign(report, report.claims[0]!.id, { by: 'Desk', decision: 'accept' })).rejects.toThrow(
      message,
    );
    expect([stored(), files.text(path!)]).toEqual([[path], content]);
  });
});
