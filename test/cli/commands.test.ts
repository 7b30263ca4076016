import { describe, expect, it } from 'vitest';
import { judgedProject, LIBRARY } from '../support/command-line';
import { serve } from '../support/loopback';

describe('citeproof sign', () => {
  it('makes a draft publishable without changing a status, until it is revoked', async () => {
    const { judged, json } = await judgedProject(LIBRARY);
    const [, seats, garden] = (await json('draft.md')).claims;
    const both = ['--claim', seats.id, '--claim', garden.id];
    const signed = await judged('sign', 'draft.md', ...both, '--by', 'Desk editor', '--reason', 'Seen in person');
    expect(signed).toMatchObject({ status: 0, stdout: expect.stringContaining('2 signed off') });

    const report = await json('draft.md');
    expect(report).toMatchObject({ publishable: true, summary: { matched: 1, signed: 2 } });
    expect(report.claims[2]).toMatchObject({
      status: 'unsupported',
      blocking: false,
      signOff: { decision: 'accept', by: 'Desk editor', reason: 'Seen in person' },
    });

    await judged('sign', 'draft.md', '--claim', garden.id, '--revoke');
    expect((await judged('check', 'draft.md')).status).toBe(1);
  });

  it('rejects a green', async () => {
    const { judged, json } = await judgedProject({ ...LIBRARY, 'draft.md': 'The library opens on Sundays [1].' });
    const [{ id }] = (await json('draft.md')).claims;
    await judged('sign', 'draft.md', '--claim', id, '--by', 'Desk editor', '--reject');
    expect(await json('draft.md')).toMatchObject({ publishable: false, claims: [{ status: 'supported' }] });
  });

  it('signs nothing if an id is wrong or the name is missing', async () => {
    const { judged, json } = await judgedProject(LIBRARY);
    const { id } = (await json('draft.md')).claims[2];
    const wrongId = await judged('sign', 'draft.md', '--claim', id, '--claim', 'feedface', '--by', 'Desk editor');
    expect(wrongId).toMatchObject({ status: 2, stderr: expect.stringContaining('"feedface"') });
    const nameless = await judged('sign', 'draft.md', '--claim', id, '--by', ' ');
    expect(nameless).toMatchObject({ status: 2, stderr: expect.stringContaining('--by') });
    expect((await json('draft.md')).summary.signed).toBe(0);
  });
});

describe('citeproof init', () => {
  it('makes an entry for each marker, and later adds to them without touching what is there', async () => {
    const {
      runHere: run,
      read,
      write,
    } = await judgedProject({ 'draft.md': 'Buses run late [1]. Fares rose [@fares].\n' });
    expect(await run('init')).toMatchObject({ status: 0, stdout: expect.stringContaining('Made sources.yaml') });
    expect(read('sources.yaml')).toMatch(/^"?1"?:[^]*^fares:/m);
    expect((await run('check', 'draft.md')).status).toBe(1);

    write('sources.yaml', '# Mine\n1: Buses run late.\n');
    await run('init', 'draft.md');
    expect(read('sources.yaml')).toMatch(/^# Mine\n1: Buses run late\.\n[^]*fares:/);
    expect((await run('init')).stdout).toContain('Nothing to add');
  });
});

describe('citeproof fetch', () => {
  async function linkedProject() {
    const page = { status: 200, sentence: 'The library opens on Sundays.' };
    const site = await serve((_request, response) => {
      response.writeHead(page.status, { 'content-type': 'text/html' });
      const filler = '<p>The branch lends books, maps and music to everyone who lives or works in the town.</p>';
      response.end(`<title>Hours</title><article><p>${page.sentence}</p>${filler.repeat(8)}</article>`);
    });
    const files = {
      'draft.md': 'The library opens on Sundays [1].',
      'sources.yaml': `1: { url: "${site.url}/hours" }`,
    };
    const linked = await judgedProject(files);
    const fetch = () => linked.run('fetch', '.', '--allow-host', '127.0.0.1', '--no-lookup', ...linked.judgeFlags);
    return { ...linked, site, page, fetch };
  }

  it('is the only command that fetches, and tells which verdicts changed', async () => {
    const { json, fetch, site, page } = await linkedProject();
    expect((await json('.')).claims[0].status).toBe('unchecked');
    expect(site.requests).toEqual([]);

    expect(await fetch()).toMatchObject({ status: 0, stdout: expect.stringContaining('Fetched 1 of 1.') });
    expect((await json('.')).publishable).toBe(true);

    page.sentence = 'Parking is free.';
    expect((await fetch()).stdout).toContain('was supported, is now unsupported');
  });

  it('exits 1 on a dead link, and on a loopback host that was not allowed', async () => {
    const { judged, fetch, site, page } = await linkedProject();
    const refused = await judged('fetch', '.', '--no-lookup');
    expect(refused).toMatchObject({ status: 1, stdout: expect.stringContaining('--allow-host') });
    expect(site.requests).toEqual([]);
    page.status = 404;
    expect(await fetch()).toMatchObject({ status: 1, stdout: expect.stringContaining('404') });
  });
});

describe('citeproof find', () => {
  it('says what it could not search, and why', async () => {
    const { status, stderr } = await (await judgedProject(LIBRARY)).judged('find', 'draft.md');
    expect(stderr).toMatch(/project's sources could not be searched.*404/);
    expect(stderr).toMatch(/web could not be searched.*ANTHROPIC_API_KEY/);
    expect(status).toBe(2);
  });
});

describe('citeproof doctor', () => {
  it('names the folders, and exits 1 while the models are missing', async () => {
    const { run, env } = await judgedProject({});
    const { status, stdout } = await run('doctor');
    expect(stdout).toContain(env.CITEPROOF_MODEL_DIR);
    expect(stdout).toContain(env.CITEPROOF_CACHE_DIR);
    expect(status).toBe(1);
  });

  it('asks the judge only with --test', async () => {
    const { judged, inputs } = await judgedProject({});
    await judged('doctor');
    expect(inputs).toEqual([]);
    expect((await judged('doctor', '--test')).stdout).toContain('Test of systemone');
    expect(inputs).not.toEqual([]);
  });
});
