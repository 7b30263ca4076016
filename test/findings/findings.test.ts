import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { docsPageOf } from '../../server/src/engine';
import { FINDING_KINDS } from '../../server/src/findings/kinds';
import { citedPagesOf } from '../../server/src/findings/wrong-page';
import { sliceSpan } from '../../server/src/text/span';
import { STATUSES } from '../../server/src/verdict/verdict';
import { ROOT } from '../support/built';
import { linesFrom, pdfOf } from '../support/pdf';
import { codesOf, findingOf, fixTitled, HARBOUR, SOURCES, story, textAfter } from '../support/story';

describe('misquote', () => {
  const DRAFT = 'The keeper said "we will rebuild the entire sea wall before the winter" [2].\n';

  it("blocks, and its fix restores the source's words", async () => {
    const { check, engine } = story(DRAFT);
    const report = await check();
    const finding = findingOf(report, 'misquote');
    expect(finding).toMatchObject({ blocking: true, claim: report.claims[0]!.id, evidence: [{ source: '2' }] });
    expect(textAfter(await fixTitled(engine, report, finding.id, 'Restore'))).toBe(DRAFT.replace('entire', 'whole'));
  });

  it.each([
    ['hint', { severity: 'hint', blocking: true }],
    ['off', undefined],
  ])('can be set to %s', async (level, expected) => {
    const finding = findingOf(
      await story(DRAFT, { '/desk/citeproof.yml': `findings: { misquote: ${level} }` }).check(),
      'misquote',
    );
    expect(finding && { severity: finding.severity, blocking: finding.blocking }).toEqual(expected);
  });
});

describe('wrong-page', () => {
  const pages = ['Gulls nest on the old roof.', 'Seals bask on the rocks.', 'The ferry runs daily.'];
  const files = {
    [SOURCES]: 'ode: { file: ode.pdf }',
    '/desk/ode.pdf': pdfOf(pages.map((line) => linesFrom(400, [line]))),
  };

  it('names the right page, and has a fix', async () => {
    const { check, engine } = story('The ferry runs daily [@ode, p. 1].\n', files);
    const report = await check();
    const finding = findingOf(report, 'wrong-page');
    expect([report.claims[0]!.status, sliceSpan(report.text, finding.span)]).toEqual(['supported', '1']);
    expect(textAfter(await fixTitled(engine, report, finding.id, 'page to 3'))).toBe(
      'The ferry runs daily [@ode, p. 3].\n',
    );
  });

  it.each(['p. 3', 'pp. 2–3', 'pp. 1, 3', 'chap. 1'])('leaves %s alone', async (locator) => {
    expect(codesOf(await story(`The ferry runs daily [@ode, ${locator}].\n`, files).check())).toEqual([]);
  });

  it.each([
    ['4', ['4']],
    ['4–6', ['4', '5', '6']],
    ['123--5', ['123', '124', '125']],
    ['98-101', ['98', '99', '100', '101']],
    ['iv, 7f.', ['iv', '7', '8']],
    ['S3–S4', ['S3', 'S4']],
    ['4-2', ['4-2']],
  ])('reads the pages %s', (value, labels) => {
    expect(citedPagesOf({ locator: { label: 'page', value } })).toEqual(labels);
  });
});

describe('findings on sources', () => {
  it('say once that a book has no text', async () => {
    const report = await story('Gulls nest [1]. Terns sing [1]. Seals bask [1].', {
      [SOURCES]: '1: { title: Tides }',
    }).check();
    expect(codesOf(report)).toEqual(['no-source-text']);
    expect(report.claims.every(({ reportedOnce, blocking }) => reportedOnce && blocking)).toBe(true);
  });

  it.each([
    ['Gulls nest [9].', false],
    ['See also [9].', true],
    ['The ferry runs daily [@a; see also @b].', true],
  ])('block on an unknown key only where no claim does: %s', async (draft, blocking) => {
    const report = await story(draft, { [SOURCES]: 'a: The ferry runs daily.' }).check();
    expect([findingOf(report, 'unknown-source').blocking, report.summary.publishable]).toEqual([blocking, false]);
  });

  it('name a duplicate key in its file', async () => {
    const report = await story('The ferry runs daily [1].', { [SOURCES]: `${HARBOUR}1: Again.\n` }).check();
    expect(findingOf(report, 'duplicate-source')).toMatchObject({ path: SOURCES, range: { start: { line: 2 } } });
  });

  it('call a source unused only if no draft that shares it cites it', async () => {
    const files = {
      [SOURCES]: `${HARBOUR}3: Spare.\n4: Listed.\nfive: Named.\n`,
      '/desk/more/other.md': 'It was repaired [2–3].',
    };
    const { findings } = await story('---\nnocite: "@five"\n---\nThe ferry runs daily [1].', files).check();
    expect(findings.map(({ message }) => message)).toEqual(['No draft cites the source "4".']);
  });

  it('do not call a whole library unused', async () => {
    const library = Array.from({ length: 80 }, (_, index) => `k${index}: Text.\n`).join('');
    expect((await story('The ferry runs daily [1].', { [SOURCES]: HARBOUR + library }).check()).findings).toEqual([]);
  });
});

describe('hints', () => {
  it('offer the marker of a source that supports an uncited figure, and do not block', async () => {
    const { check, engine } = story('The ferry runs daily [1].\n\nThe average crossing took 14 minutes.\n');
    const report = await check();
    const fix = await fixTitled(engine, report, findingOf(report, 'uncited-claim').id, 'Cite 1');
    expect([textAfter(fix), report.summary.publishable]).toEqual([expect.stringContaining('14 minutes [1].'), true]);
  });

  it('reach the report with their passage', async () => {
    const files = {
      [SOURCES]: '1: The ferry carried an estimated 4 million passengers.',
      '/desk/citeproof.yml': 'findings: { estimate-as-fact: hint }',
    };
    const { findings } = await story('The ferry carried 4 million passengers [1].', files).check();
    expect(findings).toMatchObject([
      { code: 'estimate-as-fact', severity: 'hint', evidence: [{ quote: expect.stringContaining('estimated') }] },
    ]);
  });
});

it.each([...STATUSES, ...FINDING_KINDS.map(({ code }) => code)])(
  'the manual has the entry that %s links to',
  (code) => {
    const [page, anchor] = docsPageOf(code).split('#');
    expect(readFileSync(`${ROOT}/docs/${page}`, 'utf8')).toMatch(new RegExp(`^#+ \`?${anchor}\`?$`, 'm'));
  },
);
