import { spawn, type ChildProcess } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { nodeClock } from '../../../server/src/host/node-clock';
import { createRemoteJudges } from '../../../server/src/judges/remote/remote-judges';
import { remoteSettingsSchema, type RemoteJudgeName } from '../../../server/src/judges/remote/settings';
import { chatModelFile } from '../../support/chat-model';
import { memoryFiles } from '../../support/memory-files';
import { findProgram } from '../../support/prerequisites';
import { asking, FERRY, judgedSource, KEY, TRUE_CLAIM } from '../../support/remote-judge';

const program = findProgram('llama-server');

// The model is far too small to judge well, so these show the protocol and never expect a verdict.
describe.skipIf(!program)('a real llama.cpp server', () => {
  let server: ChildProcess;
  let url: string;

  beforeAll(async () => {
    const flags = '--host 127.0.0.1 --port 0 --ctx-size 2048 --parallel 1 --threads 1 --temp 0 --repeat-penalty 1.3';
    server = spawn(program!, ['--model', await chatModelFile(), '--api-key', KEY, ...flags.split(' ')]);
    let log = '';
    for (const stream of [server.stdout!, server.stderr!]) stream.on('data', (chunk) => (log += String(chunk)));
    url = `${await vi.waitUntil(() => /listening on (http:\S+)/.exec(log)?.[1], { timeout: 120_000 })}/v1`;
  });
  afterAll(() => void server?.kill());

  function connect(name: RemoteJudgeName, key = KEY, maxOutputTokens = 400) {
    const host = { fetch, files: memoryFiles(), clock: nodeClock, key: () => key };
    return createRemoteJudges(remoteSettingsSchema.parse({ maxOutputTokens }), host).get({ name, url });
  }

  it('holds the model to our schema, and counts its tokens', async () => {
    const answer = await connect('chat').judge(asking(TRUE_CLAIM));
    expect(answer).toMatchObject({ ok: true });
    if (!answer.ok) return;
    expect(answer.usage!.inputTokens).toBeGreaterThan(200);
    for (const { start, end } of answer.spans ?? []) expect(FERRY.slice(start, end)).toMatch(/^[A-Z].*\.$/);
    if (answer.supported === 1) expect(answer.spans).not.toHaveLength(0);
  });

  it('gives a rewrite', async () => {
    expect(await connect('chat').rewrite!(asking('A crossing takes 40 minutes.'), [])).toMatchObject({ ok: true });
  });

  it('reports a reply that is cut short', async () => {
    expect(await connect('chat', KEY, 16).judge(asking())).toMatchObject({
      message: expect.stringMatching(/cut short/),
    });
  });

  it('reports a request past the context', async () => {
    const figures = Array.from({ length: 1200 }, (_, i) => 1000 + i).join(' ');
    expect(await connect('chat').judge(asking(TRUE_CLAIM, judgedSource(figures)))).toMatchObject({ kind: 'too-long' });
  });

  it('reports a bad key', async () => {
    expect(await connect('chat', 'a-wrong-key').judge(asking())).toMatchObject({ kind: 'bad-key' });
  });

  it('points to the right judge when the route is missing', async () => {
    expect(await connect('openai').judge(asking())).toMatchObject({ message: expect.stringMatching(/404.*systemone/) });
  });
});
