import { describe, expect, it } from 'vitest';
import { resolveEndpoint } from '../../../server/src/judges/remote/endpoint';
import { Meter } from '../../../server/src/judges/remote/meter';
import { remoteSettingsSchema } from '../../../server/src/judges/remote/settings';
import { describeSpending } from '../../../server/src/judges/remote/spending';
import { asking, remoteJudge } from '../../support/remote-judge';

describe('spending', () => {
  it('adds up tokens at the listed price, a refused answer included', async () => {
    const fault = (_: unknown, count: number) => (count === 1 ? 'refusal' : undefined);
    const { judge, judges } = await remoteJudge('claude', { service: { fault } });
    expect(describeSpending(judges.spending())).toBeUndefined();
    await judge.judge(asking());
    await judge.judge(asking());
    expect(describeSpending(judges.spending())).toBe('Remote judges: 2 requests, 400 tokens in and 100 out, $0.0018.');
  });

  it("takes the user's price over the list's", async () => {
    const { judge, judges } = await remoteJudge('openai', { settings: { prices: { 'gpt-6-luna': { input: 5000 } } } });
    await judge.judge(asking());
    expect(judges.spending().dollars).toBe(1);
  });

  it('counts a model on this machine as free until it has a price', async () => {
    expect((await remoteJudge('chat')).judge.paid).toBe(false);
    expect((await remoteJudge('chat', { model: 'm', settings: { prices: { m: { input: 1 } } } })).judge.paid).toBe(
      true,
    );
  });

  it('estimates a dry run, with no key and no request', async () => {
    const { judge, judges, service } = await remoteJudge('claude', {
      settings: { dryRun: true, samples: 3 },
      keys: {},
    });
    expect(await judge.judge(asking())).toMatchObject({ ok: false, message: expect.stringContaining('dry run') });
    expect(service.requests).toEqual([]);
    expect(describeSpending(judges.spending())).toMatch(
      /^Dry run.* 3 requests, about 1,\d{3} tokens in and 900 out, about \$0\.01/,
    );
  });

  it('stops at the budget however many requests go at once, and starts afresh with a new run', async () => {
    const settings = { budget: 1, concurrency: 8, prices: { 'gpt-6-luna': { input: 1000 } } };
    const { judge, judges } = await remoteJudge('openai', { settings, service: { delayMs: 5 } });
    const answers = await Promise.all(Array.from({ length: 20 }, () => judge.judge(asking())));
    expect(answers.filter((answer) => answer.ok)).toHaveLength(5);
    expect(answers.at(-1)).toMatchObject({ kind: 'over-budget', message: expect.stringContaining('$1.00') });
    judges.startRun();
    expect(await judge.judge(asking())).toMatchObject({ ok: true });
  });

  it('sends nothing paid on a budget of nothing', async () => {
    const { judge, service } = await remoteJudge('claude', { settings: { budget: 0 } });
    expect(await judge.judge(asking())).toMatchObject({ kind: 'over-budget' });
    expect(service.requests).toEqual([]);
  });

  it('does not pretend to know a price', async () => {
    const endpoint = resolveEndpoint({ name: 'claude', model: 'claude-next' }, () => undefined);
    const used = { inputTokens: 10, outputTokens: 0, searches: 0 };
    const meter = new Meter(remoteSettingsSchema.parse({ budget: 5 }));
    await expect(meter.withinBudget(endpoint, used, async () => 'sent')).rejects.toThrow(
      /without a price for claude-next/,
    );
    meter.count(endpoint, used);
    expect(describeSpending(meter.spending())).toContain('an unknown cost (no price is set for claude-next)');
  });
});
