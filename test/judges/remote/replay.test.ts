import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { nodeFiles } from '../../../server/src/host/node-files';
import { REMOTE_JUDGE_NAMES } from '../../../server/src/judges/remote/settings';
import { findSharedData } from '../../support/prerequisites';
import { asking, judgedSource, KEY, remoteJudge } from '../../support/remote-judge';

const bikeShare = findSharedData('bike-share');

function scratchFile(content?: string | Buffer) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'citeproof-replay-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'answers.json');
  if (content !== undefined) fs.writeFileSync(file, content);
  return file;
}

const keysIn = (file: string) => Object.keys(JSON.parse(fs.readFileSync(file, 'utf8')));

describe.skipIf(!bikeShare)("Valen's own recording", () => {
  const saved: Record<string, (text: string) => string | Buffer> = {
    'as it stands': (text) => text,
    'with a BOM and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    'in UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  };

  it.each(Object.keys(saved))('replays %s', async (form) => {
    const { sources, claims } = JSON.parse(fs.readFileSync(path.join(bikeShare!, 'claims.json'), 'utf8'));
    const replayFile = scratchFile(
      saved[form]!(fs.readFileSync(path.join(bikeShare!, 'recorded-answers.json'), 'utf8')),
    );
    const { judge, judges, service } = await remoteJudge('valen', { settings: { replayFile, replayMode: 'only' } });
    const scores = [];
    for (const { text, cites } of claims) {
      const answer: any = await judge.judge(asking(text, judgedSource(sources[cites], { key: cites })));
      scores.push(`${answer.supported.toFixed(3)}/${answer.contradicted.toFixed(3)}`);
    }
    expect(scores.join(' ')).toBe(
      '0.992/0.060 0.118/0.889 0.984/0.091 0.013/0.795 0.969/0.066 0.197/0.106 0.042/0.617',
    );
    expect(service.requests).toEqual([]);
    expect(judges.spending()).toMatchObject({ requests: 0, replayed: 7, dollars: 0 });
  });
});

describe('a replay file', () => {
  it.each(REMOTE_JUDGE_NAMES)('lets %s answer again with no key and no service', async (name) => {
    const replayFile = scratchFile();
    const live = await remoteJudge(name, { settings: { replayFile, samples: 2 } });
    const { usage: _, ...recorded }: any = await live.judge.judge(asking());
    expect(recorded.ok).toBe(true);

    const { judge, service } = await remoteJudge(name, {
      settings: { replayFile, replayMode: 'only', samples: 2 },
      keys: {},
    });
    expect(await judge.judge(asking())).toMatchObject(recorded);
    expect(await judge.judge(asking('Cats travel free.'))).toMatchObject({ kind: 'not-recorded' });
    expect(service.requests).toEqual([]);
    expect(judge).toMatchObject({ paid: false, cacheable: false, disclosure: undefined });
  });

  it('holds each answer as soon as it is given, with its origin, and no failure', async () => {
    const replayFile = scratchFile();
    const fault = ({ claim }: { claim: string }) => (claim.includes('7') ? 'out-of-range' : undefined);
    const { judge, service } = await remoteJudge('valen', {
      settings: { replayFile, concurrency: 8 },
      service: { fault },
    });
    await Promise.all(Array.from({ length: 10 }, (_, i) => judge.judge(asking(`Pier ${i} is shut.`))));
    const keys = keysIn(replayFile);
    expect(keys).toHaveLength(9 + 1);
    expect(keys).toEqual(keys.toSorted());
    expect(JSON.parse(fs.readFileSync(replayFile, 'utf8'))._meta).toEqual({
      'valen-2b': { base_url: service.url, model: 'valen-2b', recorded: '2026-01-15' },
    });
  });

  it('keeps what another run has added meanwhile', async () => {
    const settings = { replayFile: scratchFile() };
    const [one, other] = [await remoteJudge('valen', { settings }), await remoteJudge('openai', { settings })];
    await one.judge.judge(asking('One.'));
    await other.judge.judge(asking('Two.'));
    await one.judge.judge(asking('Three.'));
    expect(keysIn(settings.replayFile)).toHaveLength(3 + 1);
  });

  it('never holds the key', async () => {
    const replayFile = scratchFile();
    const rule = () => ({ content: [{ type: 'text', text: `Your key is ${KEY}.\nVerdict: unsupported` }] });
    const { judge } = await remoteJudge('claude', { settings: { replayFile }, service: { rule } });
    expect(JSON.stringify(await judge.judge(asking()))).toContain('Your key is [key].');
    expect(fs.readFileSync(replayFile, 'utf8')).toContain('Your key is [key].');
  });

  it('is left alone in the mode off', async () => {
    const replayFile = scratchFile('{');
    const { judge } = await remoteJudge('valen', { settings: { replayFile, replayMode: 'off' } });
    expect(await judge.judge(asking())).toMatchObject({ ok: true });
    expect(fs.readFileSync(replayFile, 'utf8')).toBe('{');
  });

  it.each([
    ['{"a": \n<<<<<<< HEAD', /not valid JSON/],
    ['{"sources": {"1": "text"}}', /something other than recorded answers/],
    ['[]', /something other than recorded answers/],
  ])('is reported and never overwritten when it holds %j', async (content, message) => {
    const replayFile = scratchFile(content);
    const { judge, service } = await remoteJudge('valen', { settings: { replayFile } });
    expect((await judge.problem())?.message).toMatch(message);
    expect(await judge.judge(asking())).toMatchObject({ ok: false, message: expect.stringContaining(replayFile) });
    expect(service.requests).toEqual([]);
    expect(fs.readFileSync(replayFile, 'utf8')).toBe(content);
  });

  it('must exist in the mode only', async () => {
    const { judge } = await remoteJudge('valen', { settings: { replayFile: scratchFile(), replayMode: 'only' } });
    expect((await judge.problem())?.message).toMatch(/does not exist/);
  });

  it('names an entry that is damaged', async () => {
    const replayFile = scratchFile();
    const { judge } = await remoteJudge('valen', { settings: { replayFile } });
    await judge.judge(asking());
    fs.writeFileSync(replayFile, fs.readFileSync(replayFile, 'utf8').replace('0.95', '95'));
    expect(await judge.judge(asking())).toMatchObject({
      message: expect.stringContaining(
        keysIn(replayFile)
          .find((key) => key !== '_meta')!
          .slice(0, 8),
      ),
    });
  });

  it('loses no answer to a write that fails', async () => {
    const replayFile = scratchFile();
    let full = true;
    const write: typeof nodeFiles.write = (...args) =>
      full ? Promise.reject(new Error('no space left')) : nodeFiles.write(...args);
    const { judge, notices } = await remoteJudge('valen', {
      settings: { replayFile },
      host: { files: { ...nodeFiles, write } },
    });
    expect(await judge.judge(asking('One.'))).toMatchObject({ ok: true });
    expect(notices[0]!.message).toMatch(/could not be recorded.*no space left/);
    full = false;
    await judge.judge(asking('Two.'));
    expect(keysIn(replayFile)).toHaveLength(2 + 1);
  });
});
