import { describe, expect, it } from 'vitest';
import type { Received, Ruling } from '../../support/judge-service';
import { asking, FERRY, judgedSource, remoteJudge, TRUE_CLAIM } from '../../support/remote-judge';

describe.each(['valen', 'openai', 'systemone'] as const)('the decision judge %s', (name) => {
  const rule = ({ sentences }: Received): Ruling => {
    if (sentences.includes('No boat crosses.')) return { verdict: 'contradicted' };
    return { verdict: sentences.join().includes('14 minutes') ? 'supported' : 'unsupported' };
  };
  const against = judgedSource('No boat crosses.', { key: 'against' }, ['boat']);

  it('escalates when one source supports and another conflicts', async () => {
    const { judge } = await remoteJudge(name, { service: { rule } });
    expect(await judge.judge(asking(TRUE_CLAIM, judgedSource(FERRY, {}, ['14']), against))).toMatchObject({
      doubt: expect.stringContaining('Source "1" supports this'),
      spans: [{ source: 'against' }, { source: '1' }],
    });
  });

  it('points to the source that conflicts when the other is silent', async () => {
    const { judge } = await remoteJudge(name, { service: { rule } });
    const answer = await judge.judge(asking(TRUE_CLAIM, judgedSource('Fares are frozen.', {}, ['Fares']), against));
    expect(answer).toMatchObject({ contradicted: 0.92, spans: [{ source: 'against' }], usage: { inputTokens: 600 } });
    expect(answer).not.toHaveProperty('doubt');
  });

  it('fits many long sources, in any script, into what the service takes', async () => {
    const sources = Array.from({ length: 8 }, (_, i) =>
      judgedSource((i % 2 ? '渡轮每天开航。' : 'The ferry sails. ').repeat(900), { key: `s${i}` }, ['ferry', '渡轮']),
    );
    const { judge, service } = await remoteJudge(name);
    expect(await judge.judge(asking('The ferry sails, '.repeat(60), ...sources))).toMatchObject({ ok: true });
    expect(service.requests[0]!.text.match(/Source \[s\d\]: [T渡]/g)).toHaveLength(8);
  });
});

it('sends a temperature to Valen alone', async () => {
  for (const [name, temperature] of [
    ['valen', 1],
    ['openai', undefined],
    ['systemone', undefined],
  ] as const) {
    const { judge, service } = await remoteJudge(name);
    await judge.judge(asking());
    expect(service.requests[0]!.body.temperature).toBe(temperature);
  }
});

it('reads answers by name, and by order where they have none', async () => {
  const predicate = (name: string | null, probability: number) => ({ type: 'predicate', name, probability });
  for (const answers of [
    [predicate('contradicted', 0.1), predicate('supported', 0.9)],
    [predicate(null, 0.9), predicate(null, 0.1)],
  ]) {
    const { judge } = await remoteJudge('openai', { service: { fault: () => ({ status: 200, body: { answers } }) } });
    expect(await judge.judge(asking())).toMatchObject({ supported: 0.9, contradicted: 0.1 });
  }
});
