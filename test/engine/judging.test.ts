import { afterEach, describe, expect, it } from 'vitest';
import type { SettingsInput } from '../../server/src/engine';
import { startJudgeService, type JudgeServiceOptions } from '../support/judge-service';
import { byWords, type MemoryEngineOptions } from '../support/memory-engine';
import { DRAFT, HARBOUR, SOURCES, story, textAfter, titlesOf } from '../support/story';

const open: { close(): unknown }[] = [];
afterEach(() => Promise.all(open.splice(0).map((service) => service.close())));

const TWO = 'The ferry runs daily [1].\n\nThe council repaired the lighthouse [2].\n';
const PAID = { judgeModel: 'm', prices: { m: { input: 1, output: 1 } } };
/** The local judge is unsure about the lighthouse. */
const unsure: typeof byWords = (request) =>
  request.claim.text.includes('lighthouse') ? { ok: true, supported: 0.5, contradicted: 0.1 } : byWords(request);

async function withService(
  settings: SettingsInput,
  {
    draft = TWO,
    files = {},
    mock,
    ...options
  }: MemoryEngineOptions & { draft?: string; files?: Record<string, string>; mock?: JudgeServiceOptions } = {},
) {
  const service = await startJudgeService(mock);
  open.push(service);
  const made = story(draft, files, {
    script: unsure,
    ...options,
    settings: { judgeUrl: service.url, ...settings },
    host: { createFetch: () => fetch },
  });
  const judges = async (trigger?: 'edit' | 'save') =>
    (await made.engine.check(DRAFT, { trigger })).claims.map(({ judge, status }) => `${judge} ${status}`);
  return { ...made, service, judges };
}

describe('escalation', () => {
  it('sends on only what the first judge left open, and only once', async () => {
    const { judges, service, restart } = await withService({ escalateTo: 'valen' });
    expect(await judges()).toEqual(['local supported', 'valen supported']);
    await restart().check(DRAFT);
    expect(service.requests.map(({ claim }) => claim)).toEqual(['The council repaired the lighthouse.']);
  });

  it('leaves the claim unchecked, and uncached, when the stronger judge fails', async () => {
    const { judges } = await withService(
      { escalateTo: 'valen' },
      { mock: { fault: (_, count) => (count <= 1 ? 'refusal' : undefined) } },
    );
    expect((await judges())[1]).toBe('valen unchecked');
    expect((await judges())[1]).toBe('valen supported');
  });

  it('can wait to be asked about one claim, whose answer then stays', async () => {
    const { engine, check, judges, restart, service } = await withService({
      escalateTo: 'valen',
      escalateAutomatically: false,
    });
    const report = await check();
    const { id } = report.claims[1]!;
    expect(titlesOf(await engine.fixes(report, id))).toContain('Ask a stronger judge');
    expect(service.requests).toEqual([]);
    expect(await engine.askStrongerJudge(report, id)).toMatchObject({ id, judge: 'valen', status: 'supported' });
    expect(await judges('edit')).toEqual(['local supported', 'valen supported']);
    expect((await restart().check(DRAFT)).summary.publishable).toBe(true);
  });
});

describe('a paid judge', () => {
  it('is asked on save, not on a keystroke', async () => {
    const { judges, service, engine } = await withService({ judge: 'chat', ...PAID });
    expect([await judges('edit'), service.requests]).toEqual([['none unchecked', 'none unchecked'], []]);
    expect(await judges('save')).toEqual(['chat supported', 'chat supported']);
    expect(await judges('edit')).toEqual(['chat supported', 'chat supported']);
    expect(engine.spending().requests).toBe(2);
  });

  it('is sent nothing in a dry run', async () => {
    const { check, service, engine } = await withService({ judge: 'chat', ...PAID }, { dryRun: true });
    expect((await check()).summary.publishable).toBe(false);
    expect([service.requests, engine.spending().requests]).toEqual([[], 2]);
  });

  it('stops the run with one message for a bad key', async () => {
    const { check } = await withService(
      { judge: 'chat' },
      { mock: { key: 'right' }, secrets: { CITEPROOF_JUDGE_API_KEY: 'wrong-key-123' } },
    );
    const report = await check();
    expect(report.failures.map(({ kind }) => kind)).toEqual(['bad-key']);
    expect(JSON.stringify(report)).not.toContain('wrong-key-123');
  });

  it('rewrites a claim, once the new sentence has been checked', async () => {
    const rule: JudgeServiceOptions['rule'] = ({ claim, sentences }) => ({
      verdict: sentences.includes(claim) ? 'supported' : 'unsupported',
      quotes: sentences.filter((sentence) => sentence === claim),
      sentence: 'The ferry runs daily.',
    });
    const { check, engine } = await withService(
      { judge: 'chat' },
      { draft: 'The ferry runs hourly [1].\n', mock: { rule } },
    );
    const report = await check();
    expect(textAfter(await engine.rewrite(report, report.claims[0]!.id))).toBe('The ferry runs daily [1].\n');
  });
});

describe('nothing is sent', () => {
  it('without consent, which is asked once', async () => {
    const asked: string[] = [];
    const { judges, service } = await withService(
      { judge: 'valen' },
      { consent: async ({ host }) => (asked.push(host), false) },
    );
    expect(await judges()).toEqual(['local supported', 'local escalate']);
    await judges();
    expect([service.requests, asked]).toEqual([[], [new URL(service.url).origin]]);
  });

  it('from an untrusted workspace', async () => {
    const { check, engine, service } = await withService({ judge: 'valen', escalateTo: 'chat' }, { trusted: false });
    const report = await check();
    await expect(engine.askStrongerJudge(report, report.claims[1]!.id)).rejects.toThrow(/untrusted/);
    await expect(engine.fetch(DRAFT)).rejects.toThrow(/untrusted/);
    expect([report.claims.map(({ judge }) => judge), service.requests]).toEqual([['local', 'local'], []]);
  });

  it('of a confidential source, of a claim that cites it, or of that claim as context', async () => {
    const draft =
      'The harbourmaster hid the lighthouse deficit [3]. She runs the ferry daily [1].\n\nThe lighthouse whistleblower resigned [2, 4].\n';
    const files = {
      [SOURCES]: `${HARBOUR}3: { text: The harbourmaster hid the deficit., confidential: true }\n4: { title: Tip, confidential: true }\n`,
    };
    const { check, engine, service } = await withService({ judge: 'chat', escalateTo: 'claude' }, { draft, files });
    const report = await check();
    expect(report.claims.map(({ judge, confidential }) => [judge, confidential])).toEqual([
      ['local', true],
      ['chat', undefined],
      ['local', true],
    ]);
    await expect(engine.askStrongerJudge(report, report.claims[0]!.id)).rejects.toThrow(/confidential/);
    await expect(engine.rewrite(report, report.claims[0]!.id)).rejects.toThrow(/confidential/);
    expect(service.requests.map(({ text }) => text).join()).not.toMatch(/harbourmaster|deficit|whistleblower/i);
  });
});
