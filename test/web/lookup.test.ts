import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { CitedWork } from '../../server/src/web/api';
import { ARTICLE, FACT, page, paragraphs, send, setUp } from './set-up';

const DOI = '10.5555/ferry(2020)1';
const TITLE = 'Ferry demand in small harbours';
const RECORD = { title: [TITLE], author: [{ name: 'Harbour Institute' }], issued: { 'date-parts': [[2020, 5]] } };
const PAPER = send(page(`<article>${paragraphs(60)}</article>`));
const containing = (text: string) => expect.stringContaining(text);
const notice = (type: string, year: number) => ({
  DOI: `10.5555/${type}`,
  type,
  updated: { 'date-parts': [[year, 1, 9]] },
});
/** An entry that has its own PDF. */
const onShelf = (entry: CitedWork['entry'] = {}): CitedWork => ({
  key: 'ferry',
  targets: [],
  entry: { doi: DOI, ...entry },
});

describe('the standing of a work', () => {
  it.each<[string, object, CitedWork['entry'], string[]]>([
    ['sound', {}, { title: 'FERRY DEMAND in Small Harbours: a survey', date: '2021' }, []],
    [
      'sound, with markup in its title',
      { title: ['<i>Ferry</i> demand'], subtitle: ['in small harbours'] },
      { title: TITLE },
      [],
    ],
    ['sound, with odd fields', { author: 'nobody', issued: { 'date-parts': [[null]] } }, { date: '1990' }, []],
    [
      'a notice that retracts another',
      { title: ['Retraction: Ferry demand'], 'update-to': [notice('retraction', 2022)] },
      {},
      [],
    ],
    [
      'corrected, then retracted',
      { 'updated-by': [notice('correction', 2021), notice('retraction', 2022)] },
      {},
      ['retracted'],
    ],
    ['retracted by its title alone', { title: [`RETRACTED: ${TITLE}`] }, { title: TITLE }, ['retracted']],
    ['withdrawn', { 'updated-by': [notice('withdrawal', 2022)] }, {}, ['retracted']],
    ['reinstated', { 'updated-by': [notice('retraction', 2022), notice('reinstatement', 2023)] }, {}, []],
    ['in doubt', { 'updated-by': [notice('expression_of_concern', 2022)] }, {}, ['expression-of-concern']],
    ['corrected', { 'updated-by': [notice('new_version', 2021), notice('erratum', 2022)] }, {}, ['corrected']],
    ['of another title', {}, { title: 'Bird migration and small islands' }, ['doi-mismatch']],
    ['of another year', {}, { title: TITLE, date: '2012-03' }, ['doi-mismatch']],
  ])('that is %s', async (_name, fields, entry, codes) => {
    const { registry, lookups, fetch, problems } = await setUp();
    registry.crossref = { [DOI]: { ...RECORD, ...fields } };
    await fetch(onShelf(entry));
    expect((await problems(onShelf(entry))).map(({ code }) => code)).toEqual(codes);
    expect(lookups.requests).toHaveLength(1);
  });

  it('names the notice, and outlives a look-up that fails', async () => {
    const { registry, fetch, problems } = await setUp();
    registry.crossref = { [DOI]: { ...RECORD, 'updated-by': [notice('retraction', 2022)] } };
    const message = containing('was retracted (2022-01-09). The notice is doi:10.5555/retraction.');
    expect(await fetch(onShelf())).toMatchObject({ message });
    registry.crossref[DOI] = 500;
    expect(await fetch(onShelf())).toMatchObject({ ok: false, message: containing('could not be looked up') });
    expect(await problems(onShelf({ doi: `https://doi.org/${DOI.toUpperCase()}` }))).toMatchObject([
      { code: 'retracted', message },
    ]);
  });

  it.each([
    [{ title: TITLE, issued: { 'date-parts': [['2020']] } }, []],
    [204, []],
    [406, []],
    [503, []],
    [404, ['unknown-doi']],
  ])('that Crossref lacks, where doi.org answers %j', async (answer, codes) => {
    const { registry, fetch, problems } = await setUp();
    registry.doi = { [DOI]: answer };
    await fetch(onShelf({ title: TITLE }));
    expect((await problems(onShelf({ title: TITLE }))).map(({ code }) => code)).toEqual(codes);
  });

  it("is looked up for a link to a journal's page, whose abstract is not taken for the paper", async () => {
    const { registry, fetch, read, problems } = await setUp({
      '/a': send(page(paragraphs(8), { head: `<meta name="citation_doi" content="${DOI}">` })),
    });
    registry.crossref = { [DOI]: { ...RECORD, 'updated-by': [notice('retraction', 2022)] } };
    await fetch('/a');
    expect(await read('/a')).toMatchObject({ content: { abstractOnly: true } });
    expect(await problems('/a')).toMatchObject([{ code: 'retracted' }]);
  });
});

describe('the text of a DOI', () => {
  it('is its open copy, described by the registry, and the key to OpenAlex is not stored', async () => {
    const { site, registry, lookups, fetch, read, problems, recordPath } = await setUp(
      { '/copy': PAPER },
      { env: { OPENALEX_API_KEY: 'made-up-key' } },
    );
    registry.crossref = { [DOI]: RECORD };
    registry.openAlex = {
      [DOI]: {
        best_oa_location: {
          pdf_url: `${site.url}/gone`,
          landing_page_url: `${site.url}/copy`,
          version: 'submittedVersion',
        },
      },
    };
    await fetch(`https://doi.org/${encodeURIComponent(DOI)}`);
    expect(await read(DOI)).toMatchObject({
      content: { text: containing(FACT), title: TITLE, date: '2020-05', authors: ['Harbour Institute'] },
    });
    expect(await problems(DOI)).toMatchObject([{ code: 'preprint-copy' }]);
    expect(lookups.requests.at(-1)!.url).toContain('api_key=made-up-key');
    expect(fs.readFileSync(recordPath(DOI), 'utf8')).not.toContain('made-up-key');
  });

  it('comes through Unpaywall when OpenAlex is spent', async () => {
    const { site, registry, fetch } = await setUp(
      { '/copy': PAPER },
      { env: { CITEPROOF_CONTACT_EMAIL: 'desk@gazette.example' } },
    );
    Object.assign(registry, {
      crossref: { [DOI]: RECORD },
      openAlex: { [DOI]: 429 },
      unpaywall: { [DOI]: { best_oa_location: { url: `${site.url}/copy`, url_for_pdf: null } } },
    });
    expect(await fetch(DOI)).toMatchObject({ ok: true, message: `Saved “${TITLE}”.` });
  });

  it.each([
    [
      { abstract: '<jats:title>Abstract</jats:title><jats:p>Demand rose to 10<jats:sup>6</jats:sup> trips.</jats:p>' },
      {},
      'Demand rose to 10^6 trips.',
    ],
    [{}, { abstract_inverted_index: { rose: [1, 3], Demand: [0], and: [2] } }, 'Demand rose and rose'],
  ])('is the abstract where the publisher shows no more', async (crossref, openAlex, text) => {
    const { site, registry, fetch, read } = await setUp({ '/landing': ARTICLE });
    Object.assign(registry, {
      crossref: { [DOI]: { ...RECORD, ...crossref } },
      openAlex: { [DOI]: openAlex },
      landingPages: { [DOI]: `${site.url}/landing` },
    });
    expect((await fetch(DOI)).message).toContain('only the abstract');
    expect(await read(DOI)).toMatchObject({ content: { text, abstractOnly: true } });
  });

  it('is never replaced by the abstract', async () => {
    const { site, routes, registry, fetch, read } = await setUp({ '/landing': PAPER });
    Object.assign(registry, {
      crossref: { [DOI]: { ...RECORD, abstract: 'Demand rose.' } },
      landingPages: { [DOI]: `${site.url}/landing` },
    });
    await fetch(DOI);
    routes['/landing'] = send('', 403);
    expect((await fetch(DOI)).ok).toBe(false);
    expect(await read(DOI)).toMatchObject({ content: { text: containing(FACT) } });
  });

  it('is sought when the address of its entry is blocked', async () => {
    const { registry, target, fetch } = await setUp({ '/a': send('', 403) });
    registry.crossref = { [DOI]: { ...RECORD, abstract: 'Demand rose.' } };
    expect(await fetch({ key: 'ferry', targets: [target('/a'), target(DOI)] })).toMatchObject({
      ok: true,
      target: `doi:${DOI}`,
    });
  });
});

describe('arXiv', () => {
  const entry = (more: string) =>
    `<id>http://arxiv.org/abs/2001.00001v2</id><title>Ferry demand\n  in small harbours</title><summary>Demand rose.</summary>
     <published>2020-01-02T00:00:00Z</published><updated>2021-03-04T00:00:00Z</updated><author><name>Harbour Institute</name></author>${more}`;

  it.each(['2001.00001', 'https://arxiv.org/abs/2001.00001', '10.48550/arXiv.2001.00001'])(
    'gives the paper that is cited as %s',
    async (cited) => {
      const { site, registry, fetch, read } = await setUp({ '/pdf': PAPER });
      registry.arxiv = { '2001.00001': entry(`<link title="pdf" href="${site.url}/pdf"/>`) };
      await fetch(cited);
      expect(await read('2001.00001')).toMatchObject({
        content: { text: containing(FACT), title: TITLE, date: '2020-01-02' },
      });
    },
  );

  it.each([
    [entry('<arxiv:comment>12 pages; an earlier lemma is withdrawn</arxiv:comment>'), []],
    [entry('<arxiv:comment>This paper has been withdrawn by the authors</arxiv:comment>'), ['retracted']],
    [entry(`<arxiv:doi>${DOI}</arxiv:doi>`), ['retracted']],
    ['<id>http://arxiv.org/api/errors#incorrect_id_format</id><title>Error</title>', ['unknown-doi']],
    ['', ['unknown-doi']],
  ])('tells the standing of entry %#', async (xml, codes) => {
    const { registry, fetch, problems } = await setUp();
    registry.arxiv = { '2001.00001': xml };
    registry.crossref = { [DOI]: { ...RECORD, 'updated-by': [notice('retraction', 2022)] } };
    await fetch('2001.00001');
    expect((await problems('2001.00001')).map(({ code }) => code)).toEqual(codes);
  });

  it('is asked once in three seconds', async () => {
    const { fetchAll, sleeps } = await setUp();
    await fetchAll(['2001.00001', '2001.00002']);
    expect(sleeps).toEqual([3000]);
  });
});

it.each([
  ['with look-ups off', false, {}],
  ['about a confidential source', true, { confidential: true }],
])('no service is asked %s', async (_name, lookup, entry) => {
  const { lookups, target, fetchAll, read } = await setUp();
  const works = ['/gone', DOI, '2001.00001'].map((key) => ({ key, targets: [target(key)], entry }));
  const results = await fetchAll([...works, onShelf(entry)], { lookup });
  expect(results.map(({ ok }) => ok)).toEqual([false, false, false]);
  expect(lookups.requests).toEqual([]);
  expect(await read(DOI)).toMatchObject({ cause: 'never-fetched' });
});
