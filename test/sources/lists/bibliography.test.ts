import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { parseBibliography } from '../../../server/src/sources/lists/bibliography';
import { parseFileField } from '../../../server/src/sources/lists/file-field';
import { sliceSpan } from '../../../server/src/text/span';
import { findProgram } from '../../support/prerequisites';

const BIB = String.raw`% Exported for the harbour paper. @misc{commented, title = {No}}
@String{jct = "Journal of Coastal " # "Transport"}
@Comment{jabref-meta: databaseType:bibtex;}
@ARTICLE{ode:2019,
  Author = {Od{\'e}, Karin and Jan van den Berg and {Ports and Harbours Board} and others},
  title = "{Tides} \& {\"U}berfahrten in {\L}\'{o}d\'z",
  journal = jct, year = 2019, month = mar,
  doi = {https://doi.org/10.1000/a\_b},
  abstract = {Delays fell by 12\% (p {\textless} 0.05, 3 $\pm$ 1 min, $10^{-3}$) in
     2018--19, and fares from \$5 to \$4.},
}
@online(lund, author = {Lund, Jr., Åsa}, title = {Stra\ss e}, date = {2020-05-01}, eprint = {2001.01234}, eprinttype = {arxiv})
`;

describe('BibTeX', () => {
  it('reads strings, accents, names and identifiers', async () => {
    const { entries, problems } = await parseBibliography(BIB, '/p/refs.bib');
    expect(problems).toEqual([]);
    expect(entries).toMatchObject([
      {
        key: 'ode:2019',
        title: 'Tides & Überfahrten in Łódź',
        authors: ['Karin Odé', 'Jan van den Berg', 'Ports and Harbours Board'],
        familyNames: ['Odé', 'van den Berg', 'Ports and Harbours Board'],
        publisher: 'Journal of Coastal Transport',
        date: '2019-03',
        kind: 'article',
        doi: '10.1000/a_b',
        abstract: 'Delays fell by 12% (p < 0.05, 3 ± 1 min, 10⁻³) in 2018–19, and fares from $5 to $4.',
      },
      { key: 'lund', title: 'Straße', authors: ['Åsa Lund'], date: '2020-05-01', arxiv: '2001.01234' },
    ]);
    expect(entries.map(({ keySpan }) => sliceSpan(BIB, keySpan))).toEqual(['ode:2019', 'lund']);
  });

  it.each([
    '@book{bad, title = {Open',
    '@book{bad, title = {T}',
    '@book{bad title = {T}}',
    '@book{bad, title {T}}',
    '@book{title = {T}}',
    '@book{bad, title = "T}',
  ])('loses only the broken entry %s', async (broken) => {
    const text = `@book{a, title={A}}\n${broken}\n\n@book{z, title={Z}}`;
    const { entries, problems } = await parseBibliography(text, '/p/refs.bib');
    expect(entries.map(({ title }) => title)).toEqual(['A', 'Z']);
    expect(problems.map(({ span }) => text.slice(0, span.start).split('\n').length)).toEqual([2]);
  });

  it.each([
    [
      'Zotero',
      'Snapshot:files/2/a.html:text/html;Full Text PDF:files/1/Ode - Tides\\; a study.pdf:application/pdf',
      ['files/1/Ode - Tides; a study.pdf', 'files/2/a.html'],
    ],
    ['Zotero on Windows', String.raw`PDF:C\:\\Users\\w\\a.pdf:application/pdf`, [String.raw`C:\Users\w\a.pdf`]],
    ['Better BibTeX', String.raw`/home/w/a.pdf;C:\Users\w\_b.pdf`, ['/home/w/a.pdf', String.raw`C:\Users\w\_b.pdf`]],
    ['JabRef', ':papers/a.pdf:PDF:https\\://example.org/a.pdf;:https\\://example.org/b.pdf:PDF', ['papers/a.pdf']],
    ['Mendeley', String.raw`:C$\backslash$:/Users/w/Ode{\_}2019.pdf:pdf`, ['C:/Users/w/Ode_2019.pdf']],
    ['a writer', 'papers/a: the sequel.pdf', ['papers/a: the sequel.pdf']],
  ])('reads the file field of %s', (_, field, paths) => {
    expect(parseFileField(field, '/p').map(({ path }) => path)).toEqual(paths);
  });
});

const RIS = `TY  - JOUR\r\nAU  - Ode, Karin\r\nAU  - Lund, Asa\r\nTI  - Tides\r\nPY  - 2019/03/04/\r\nAB  - It fell\r\nby half.\r\nL1  - file:///p/a%20b.pdf\r\nER  - \r\n
TY  - BOOK\nID  - own\nTI  - No end\nTY  - BOOK\nTI  - Nameless\nER  - \n`;

describe('RIS', () => {
  it('reads records, and reports one that cannot be cited', async () => {
    const { entries, problems } = await parseBibliography(RIS, '/p/refs.ris');
    expect(entries).toMatchObject([
      {
        key: 'Ode_Lund_2019',
        date: '2019-03-04',
        abstract: 'It fell by half.',
        attachments: [{ path: 'file:///p/a%20b.pdf' }],
      },
      { key: 'own', title: 'No end' },
    ]);
    expect(problems).toMatchObject([{ code: 'broken-entry' }]);
  });
});

describe('CSL', () => {
  it('reads JSON, and keeps the items beside a faulty one', async () => {
    const items = [
      {
        id: 'http://zotero.org/users/1/items/A',
        'citation-key': 'ode',
        title: '<i>Tides</i>',
        author: [{ family: 'Berg', 'non-dropping-particle': 'van' }],
        issued: { 'date-parts': [['2019', 3]] },
      },
      { title: 'No id' },
      { id: 7, author: 5, issued: { raw: '2020' } },
    ];
    const { entries, problems } = await parseBibliography(JSON.stringify(items), '/p/refs.json');
    expect(entries).toMatchObject([
      { key: 'ode', title: 'Tides', familyNames: ['van Berg'], date: '2019-03' },
      { key: '7', date: '2020' },
    ]);
    expect(problems).toHaveLength(1);
  });

  it('reads YAML in the shapes of Pandoc and Better BibTeX', async () => {
    const yaml =
      '---\nreferences:\n- id: a\n  issued: 2019-03\n- id: b\n  issued:\n    - year: 2020\n      month: 5\n---\n';
    expect((await parseBibliography(yaml, '/p/refs.yaml')).entries).toMatchObject([
      { date: '2019-03' },
      { date: '2020-05' },
    ]);
  });
});

const pandoc = findProgram('pandoc');

describe.skipIf(!pandoc)('beside Pandoc', () => {
  it.each([
    [
      'biblatex',
      'csljson',
      'refs.json',
      BIB.replace(/\((lund.*)\)/, '{$1}')
        .replace(/^%.*/, '')
        .replace(' and others', ''),
    ],
    ['biblatex', 'markdown', 'refs.yaml', '@book{a, author={M{\\"u}ller, A. and de la Tour, B.}, year=2001}'],
  ])('finds the same keys, authors and years in %s as in its %s', async (from, to, name, input) => {
    const converted = execFileSync(pandoc!, ['-s', '-f', from, '-t', to], { input, encoding: 'utf8' });
    const summary = async (text: string, file: string) =>
      (await parseBibliography(text, file)).entries.map(({ key, familyNames, date }) => [
        key,
        familyNames,
        date?.slice(0, 4),
      ]);
    const ours = await summary(input, `refs.${from}`);
    expect(ours).not.toEqual([]);
    expect(ours).toEqual(await summary(converted, name));
  });
});
