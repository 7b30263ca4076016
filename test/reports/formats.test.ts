import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { describe, expect, it } from 'vitest';
import { FORMATS, renderReport, type Format } from '../../server/src/reports/formats';
import { summariseRun } from '../../server/src/reports/run';
import { judgedProject, LIBRARY } from '../support/command-line';
import { memoryEngine } from '../support/memory-engine';

function sarifErrors(log: unknown) {
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  ajv.validate(schema, log);
  return ajv.errors ?? [];
}

describe('--format sarif', () => {
  it('is valid against the 2.1.0 schema, with places counted from 1 and sign-offs as suppressions', async () => {
    const draft = 'my drafts/café #1.md';
    const { judged, json } = await judgedProject({
      'sources.yaml': LIBRARY['sources.yaml'],
      [draft]: `${LIBRARY['draft.md']}\nThe roof is new [7].\n`,
    });
    await judged('sign', draft, '--claim', (await json('.')).claims[2].id, '--by', 'Desk editor');
    const log = JSON.parse((await judged('check', '.', '--format', 'sarif')).stdout);
    expect(sarifErrors(log)).toEqual([]);
    expect(sarifErrors({ ...log, version: '2.0' })).not.toEqual([]);

    const [{ results, tool }] = log.runs;
    expect(results.slice(0, 2)).toMatchObject([
      { ruleId: 'contradicted', level: 'error', suppressions: [] },
      { ruleId: 'unsupported', suppressions: [{ justification: expect.stringContaining('Desk editor') }] },
    ]);
    expect(results[0].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: 'my%20drafts/caf%C3%A9%20%231.md' },
      region: { startLine: 3, startColumn: 35, endLine: 3, endColumn: 69 },
    });
    expect(tool.driver.rules.map(({ id }) => id)).toEqual([...new Set(results.map(({ ruleId }) => ruleId))]);
  });

  it('is valid for a claims file, and for a check that could not run', async () => {
    const claims = { sources: { 1: 'Parking is free.' }, claims: [{ id: 'a', cites: '1', text: 'Tea is free.' }] };
    const { judged } = await judgedProject({ 'claims.json': JSON.stringify(claims), 'broken.json': '{' });
    const log = JSON.parse((await judged('check', 'claims.json', 'broken.json', '--format', 'sarif')).stdout);
    expect(sarifErrors(log)).toEqual([]);
    expect(log.runs[0].invocations[0].executionSuccessful).toBe(false);
  });
});

describe('--format github', () => {
  it('gives one annotation for each problem, which no text can break out of', async () => {
    const { judged } = await judgedProject({
      'sources.json': JSON.stringify({ 1: 'The room has 80 seats\n::error::and 5%0A more.' }),
      'a,b.md': 'The room has 30 seats [1].\n',
    });
    const { stdout } = await judged('check', '.', '--format', 'github');
    const commands = stdout.split('\n').filter((line) => line.trim().startsWith('::'));
    expect(commands).toHaveLength(1);
    expect(commands[0]).toMatch(
      /^::error file=a%2Cb\.md,line=1,endLine=1,col=1,endColumn=27,title=Citeproof%3A contra/,
    );
    expect(commands[0]).toContain('5%250A more');
  });
});

describe('a confidential source', () => {
  async function render(format: Format, onScreen: boolean) {
    const { engine } = memoryEngine({
      '/desk/sources.yaml': `
        tip: { title: Night porter, file: porter.txt, confidential: true }
        lost: { title: Day porter, file: porter-notes.txt, confidential: true }
        blank: { title: Head porter, confidential: true }`,
      '/desk/porter.txt':
        'The vault held 7391 bars under the marigold sign. He said "we never counted the marigold crates twice".',
      '/desk/draft.md': `The vault held 200 bars [@tip]. He said "we never counted the blue crates twice" [@tip].
        The door was open [@lost]. The alarm was off [@blank].`,
    });
    const circumstances = { folder: '/desk', version: '1', checkedAt: new Date(0), spending: engine.spending() };
    const run = summariseRun({ reports: [await engine.check('/desk/draft.md')], failures: [], ...circumstances });
    return renderReport(run, format, { colour: false, onScreen });
  }

  it.each(FORMATS)('enters --format %s by its key alone', async (format) => {
    const report = await render(format, format !== 'text');
    expect(report).toContain('The vault held 200 bars');
    expect(report).not.toMatch(/7,?391|marigold|porter/i);
  });

  it('is quoted in text on the screen', async () => {
    expect(await render('text', true)).toMatch(/7391 bars under the marigold sign.*Night porter/);
  });
});

describe('--format text', () => {
  it('shows every quote that a green rests on', async () => {
    const rooms = ['map', 'music', 'print', 'reading', 'story'].map((name) => `The ${name} room is open.`);
    const { engine } = memoryEngine(
      { '/desk/sources.yaml': `1: ${rooms.join(' ')}`, '/desk/draft.md': 'Every room is open [1].' },
      { script: ({ sources }) => ({ ok: true, supported: 0.98, contradicted: 0, spans: sources[0]!.passages }) },
    );
    const circumstances = { folder: '/desk', version: '1', checkedAt: new Date(0), spending: engine.spending() };
    const run = summariseRun({ reports: [await engine.check('/desk/draft.md')], failures: [], ...circumstances });
    const report = await renderReport(run, 'text', { colour: false, onScreen: true });
    expect(report.match(/(?<=quote +“).*(?=”)/g)?.toSorted()).toEqual(rooms);
  });
});
