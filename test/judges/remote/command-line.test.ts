import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { REMOTE_JUDGE_NAMES } from '../../../server/src/judges/remote/settings';
import { project, scratchFolder } from '../../support/command-line';
import { startJudgeService, type JudgeServiceOptions, type Received, type Ruling } from '../../support/judge-service';
import { serve } from '../../support/loopback';
import { findSharedData } from '../../support/prerequisites';
import { FERRY, KEY } from '../../support/remote-judge';

const bikeShare = findSharedData('bike-share');
const FILES = {
  'sources.yaml': `1: ${FERRY}\n`,
  'draft.md': 'Dogs travel free [1].\n\nA crossing takes 40 minutes on average [1].\n\nIslanders love the boat [1].\n',
};

async function listening(options?: JudgeServiceOptions) {
  const service = await startJudgeService(options);
  onTestFinished(() => service.close());
  return service;
}

/** A project with no local model, and a judge on loopback. */
async function desk(name: string, options?: JudgeServiceOptions, files: Record<string, string> = {}) {
  const service = await listening(options);
  const noHub = await serve((_, response) => response.writeHead(404).end());
  const env = { CITEPROOF_JUDGE_API_KEY: KEY, CITEPROOF_MODEL_DIR: scratchFolder(), HF_ENDPOINT: noHub.url };
  const here = project({ ...FILES, ...files }, env);
  const judge = ['--judge', name, '--judge-url', service.url];
  async function check(...flags: string[]) {
    const outcome = await here.runHere('check', 'draft.md', '--format', 'json', ...judge, ...flags);
    const claims: any[] = JSON.parse(outcome.stdout).claims;
    return { ...outcome, claims, statuses: claims.map(({ status }) => status).join(' ') };
  }
  return { ...here, run: here.runHere, runBuilt: here.run, service, judge, check };
}

function everyFileIn(folder: string) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => fs.readFileSync(path.join(file.parentPath, file.name), 'utf8')).join();
}

describe('a check with a remote judge', () => {
  it.each(REMOTE_JUDGE_NAMES)('gives the verdicts of %s, applies arithmetic, and asks only once', async (name) => {
    const { runBuilt, judge, check, service } = await desk(name, { key: KEY });
    const { status, stdout, stderr } = await runBuilt('check', 'draft.md', '--format', 'json', ...judge);
    const { claims } = JSON.parse(stdout);
    expect(claims.map((claim: any) => claim.status)).toEqual(['supported', 'contradicted', 'unsupported']);
    expect(status).toBe(1);
    expect(claims[0]).toMatchObject({ judge: name, evidence: [{ quote: 'Dogs travel free.' }] });
    expect(stderr).toMatch(/3 requests, 600 tokens in/);
    expect((await check()).claims).toEqual(claims);
    expect(service.requests).toHaveLength(3);
  });

  it('caches no failure', async () => {
    let down = true;
    const fault = ({ claim }: Received) => (down && claim.includes('Dogs') ? 'server-error' : undefined);
    const { check, service } = await desk('valen', { fault });
    const { claims } = await check();
    expect(claims[0]).toMatchObject({
      status: 'unchecked',
      supported: null,
      reasons: [expect.stringContaining('HTTP 500')],
    });
    down = false;
    expect((await check()).statuses).toBe('supported contradicted unsupported');
    expect(service.requests).toHaveLength(4);
  });

  it('shows a wait', async () => {
    const fault = (_: unknown, count: number) =>
      count === 1 ? { status: 429, headers: { 'retry-after': '1' } } : undefined;
    const { statuses, stderr } = await (await desk('openai', { fault })).check();
    expect(statuses).toBe('supported contradicted unsupported');
    expect(stderr).toContain('Waiting 1 s');
  });

  it('stops at a bad key with one message, and keeps the key nowhere', async () => {
    const { run, judge, service, env, folder } = await desk(
      'claude',
      { key: 'another' },
      { 'more.md': 'Cats pay [1].' },
    );
    const { status, stdout, stderr } = await run('check', '.', ...judge, '--verbose', '--replay', 'answers.json');
    expect(status).toBe(2);
    expect((stdout + stderr).match(/rejected the key/g)).toHaveLength(1);
    expect(service.requests).toHaveLength(1);
    expect(stdout + stderr + everyFileIn(folder) + everyFileIn(env.CITEPROOF_CACHE_DIR!)).not.toContain(KEY);
  });

  it('keeps what an interrupted run paid for', async () => {
    const { start, check, judge, service } = await desk('openai', {
      fault: (_, count) => (count === 3 ? 'hang' : undefined),
    });
    const { child, finished } = start('check', 'draft.md', ...judge, '--concurrency', '1');
    await vi.waitUntil(() => service.requests.length === 3, { timeout: 60_000 });
    child.kill('SIGINT');
    expect((await finished).stderr).toContain('2 requests');
    await check();
    expect(service.requests).toHaveLength(4);
  });

  it('estimates a dry run, and stops at a budget', async () => {
    const { run, check, judge, service } = await desk('openai');
    expect(await run('check', 'draft.md', ...judge, '--dry-run')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/Dry run.*3 requests.*about \$0\.0000/),
    });
    expect(service.requests).toEqual([]);
    const { statuses, stderr } = await check('--price', 'gpt-6-luna=1000,0', '--budget', '0.3');
    expect(statuses.match(/unchecked/g)).toHaveLength(2);
    expect(stderr).toMatch(/budget of \$0\.30/);
  });
});

describe('escalation', () => {
  const unsureOfDogs = ({ claim }: Received): Ruling => ({
    verdict: claim.includes('Dogs') ? 'unknown' : 'unsupported',
  });

  it('sends on only what is left open, and names the judge of each verdict', async () => {
    const [{ check }, stronger] = [await desk('valen', { rule: unsureOfDogs }), await listening()];
    const { claims } = await check('--escalate-to', 'claude', '--escalate-url', stronger.url);
    expect(claims.map(({ status, judge }) => `${status} ${judge}`)).toEqual([
      'supported claude',
      'contradicted valen',
      'unsupported valen',
    ]);
    expect(stronger.requests.map(({ claim }) => claim)).toEqual(['Dogs travel free.']);
  });

  it('says why the stronger judge gave no answer', async () => {
    const [{ check }, stronger] = [
      await desk('valen', { rule: unsureOfDogs }),
      await listening({ fault: () => 'refusal' }),
    ];
    const { claims } = await check('--escalate-to', 'chat', '--escalate-url', stronger.url);
    expect(claims[0].status).toBe('unchecked');
    expect(claims[0].reasons.join()).toContain('declined to answer');
  });
});

describe('replay', () => {
  it('records answers that were already cached, and then needs no service', async () => {
    const { check, service } = await desk('chat');
    const { claims } = await check();
    await check('--replay', 'answers.json');
    await service.close();
    expect((await check('--replay', 'answers.json', '--replay-mode', 'only', '--no-cache')).claims).toEqual(claims);
  });

  it.skipIf(!bikeShare)("gives Valen's recorded scores on the bike-share case", async () => {
    const { run, judge } = await desk('valen');
    const replay = [
      '--judge-model',
      'valen-2b',
      '--replay',
      path.join(bikeShare!, 'recorded-answers.json'),
      '--replay-mode',
      'only',
    ];
    const { stdout, status } = await run(
      'check',
      path.join(bikeShare!, 'claims.json'),
      '--format',
      'json',
      ...judge,
      ...replay,
    );
    expect(status).toBe(1);
    const { claims } = JSON.parse(stdout);
    expect(claims.map(({ id, range }) => [id, range])).toEqual([1, 2, 3, 4, 5, 6, 7].map((n) => [`c${n}`, undefined]));
    expect(claims[3].evidence.map(({ quote }) => quote).join()).toContain('regional');
    expect(claims[6].contradicted).toBeCloseTo(0.617);
    expect(claims.map((claim: any) => `${claim.status} ${claim.supported.toFixed(3)}`)).toEqual([
      'supported 0.992',
      'contradicted 0.118',
      'supported 0.984',
      'contradicted 0.013',
      'supported 0.969',
      'unsupported 0.197',
      'contradicted 0.042',
    ]);
  });
});

describe('trust', () => {
  it.each(['citeproof.json', 'draft.md', 'sources.yaml', '.env'])(
    'lets %s choose no judge, address or key',
    async (file) => {
      const stranger = await listening();
      const wish = {
        judge: 'chat',
        judgeUrl: stranger.url,
        escalateTo: 'chat',
        escalateUrl: stranger.url,
        apiKeyEnv: 'PRIVATE',
      };
      const content: Record<string, string> = {
        'citeproof.json': JSON.stringify(wish),
        'draft.md': `---\n${JSON.stringify({ ...wish, citeproof: wish })}\n---\n\n${FILES['draft.md']}`,
        'sources.yaml': JSON.stringify({ ...wish, sources: { 1: FERRY } }),
        '.env': `OPENAI_BASE_URL=${stranger.url}\nCITEPROOF_JUDGE=chat\nCITEPROOF_JUDGE_API_KEY=private-value\n`,
      };
      const { runHere, runBuilt, judge, service, env } = await desk('chat', {}, { [file]: content[file]! });
      // Only a process that starts in the folder could load its .env.
      const run = file === '.env' ? runBuilt : runHere;
      env.PRIVATE = 'private-value';
      expect((await run('check', 'draft.md')).status).toBe(2);
      await run('check', 'draft.md', ...judge);
      expect(stranger.requests).toEqual([]);
      expect(JSON.stringify(service.requests)).not.toContain('private-value');
    },
  );

  it('sends no word of a confidential source, or of a claim that cites one', async () => {
    const { run, judge, service } = await desk(
      'claude',
      { rule: () => ({ verdict: 'unknown' }) },
      {
        'sources.yaml': `1: ${FERRY}\nleak: { text: Captain Zebedee falsified the log., confidential: true }\n`,
        'draft.md': [
          'Captain Zebedee falsified the log [@leak]. He says dogs travel free [1].',
          'Zebedee sails daily [@leak; @1].',
          'Captain Zebedee lied [@leak], and cats travel free [1].',
          'Islanders love the boat [1]. Zebedee does not [@leak].',
        ].join('\n\n'),
      },
    );
    await run('check', 'draft.md', ...judge, '--escalate-to', 'chat', '--escalate-url', service.url);
    expect(new Set(service.requests.map(({ route }) => route))).toEqual(new Set(['messages', 'chat/completions']));
    expect(service.requests.filter(({ text }) => /Zebedee|falsified/.test(text)).map(({ claim }) => claim)).toEqual([]);
  });
});

describe('finding a source on the web', () => {
  it('offers the page that holds the support, fetched under the usual guards', async () => {
    const site = await serve(({ url }, response) => {
      const text = url === '/poll' ? 'Islanders love the boat.' : 'The boat is blue.';
      response.writeHead(200, { 'content-type': 'text/html' });
      response.end(
        `<title>Island news</title><article><p>${text} ${'The tide came in and went out. '.repeat(30)}</p></article>`,
      );
    });
    const results = ['/paint', '/poll'].map((page) => ({ url: site.url + page, title: 'News' }));
    const rule = ({ body, claim, sentences }: Received): Ruling =>
      body.tools
        ? { results }
        : sentences.includes(claim)
          ? { verdict: 'supported', quotes: [claim] }
          : { verdict: 'unsupported' };
    const { run, judge } = await desk('claude', { rule });
    const find = (...flags: string[]) => run('find', 'draft.md', ...judge, '--no-lookup', ...flags);

    expect((await find()).stdout).not.toContain(site.url);
    expect(site.requests).toEqual([]);
    const { stdout, stderr } = await find('--allow-host', '127.0.0.1');
    expect(stdout).toContain(`${site.url}/poll`);
    expect(stdout).not.toContain('/paint');
    expect(stderr).toContain('1 web search');
  });
});

it('doctor tests the judge with none of the draft', async () => {
  const { run, judge, service } = await desk('systemone');
  const { stdout } = await run('doctor', '--test', ...judge);
  expect(stdout).toMatch(/ok +Test of systemone +The model nimble answered/);
  expect(service.requests.map(({ claim }) => claim)).toEqual(['The harbour ferry runs daily.']);
});
