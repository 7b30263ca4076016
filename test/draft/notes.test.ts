import { expect, test } from 'vitest';
import { nameOfTarget } from '../../server/src/draft/addresses';
import { readFrontMatter } from '../../server/src/draft/front-matter';
import { sliceSpan } from '../../server/src/text/span';
import { parseDraft } from '../support/drafts';

function targetsOf(text) {
  const citations = parseDraft(text).claims[0]?.citations ?? [];
  return citations.map(({ targets }) => targets.map((target) => `${target.kind}:${nameOfTarget(target)}`).join(' '));
}

test.each([
  ['See @ode, p. 4.', ['key:ode']],
  ['[@ode; @lee]', ['key:ode', 'key:lee']],
  ['minutes', ['key:n key:minutes']],
  ['Ode 2019, p. 4.', ['key:n key:ode']],
  ['Report, <https://example.org/a_(b)>.', ['key:n url:https://example.org/a_(b)']],
  ['https://example.org/a; https://example.org/b.', ['url:https://example.org/a', 'url:https://example.org/b']],
  ['*Harbours*, doi:10.1000/x.y.', ['key:n doi:10.1000/x.y']],
  ['arXiv:2101.00001v2', ['key:n arxiv:arXiv:2101.00001v2']],
  ['[The report](papers/a%20b.pdf)', ['key:n file:papers/a%20b.pdf']],
  ['See papers/minutes.pdf, p. 2.', ['key:n file:papers/minutes.pdf']],
  ['A. Nobody, *Harbours* (Pier Press, 1999).', ['key:n']],
  ['Interview with the harbour master.', ['key:n']],
  ['The ferry has since been sold.', []],
  ['Figures exclude night crossings in 2019.', []],
])('a footnote that holds %j', (note, targets) => {
  expect(targetsOf(`Fares rose.[^n]\n\n[^n]: ${note}`)).toEqual(targets);
});

test('an aside cites its label if that is a key', () => {
  expect(targetsOf('Fares rose.[^minutes]\n\n[^minutes]: This was at the May meeting.')).toEqual(['key:minutes']);
});

test('inline notes resolve as named ones do', () => {
  expect(targetsOf('Fares rose.^[See [@ode, p. 2].]')).toEqual(['key:ode']);
  expect(targetsOf('Fares rose.^[Nobody was surprised.]')).toEqual([]);
});

test('the key and page of a footnote lie in its definition, and "Ibid." repeats the one before', () => {
  const text = 'Fares rose.[^a] Trips fell.[^b]\n\n[^a]: See @ode, p. 4.\n[^b]: Ibid., p. 9.';
  const places = parseDraft(text).claims.map(({ citations: [citation] }) =>
    [citation.keySpan, citation.locator!.span, citation.marker].map((span) => sliceSpan(text, span)),
  );
  expect(places).toEqual([
    ['ode', '4', '[^a]'],
    ['ode', '9', '[^b]'],
  ]);
});

test.each([
  '[2]: https://example.org/b "Title"',
  '## References\n\n1. One. https://example.org/a\n1. Two. https://example.org/b',
  '**Sources**\n\n- [1] One.\n- [2] [Two](https://example.org/b)',
  'Sources:\n[1] https://example.org/a\n[2] https://example.org/b',
  '[1] One, 2019. https://example.org/a\n\n[2] Two, 2020. https://example.org/b',
  '1. Go to https://example.org/x\n2. Go to https://example.org/y\n\n# 参考文献\n\n2. https://example.org/b',
])('[2] resolves through %j', (list) => {
  const text = `Fares rose [2].\n\n${list}`;
  expect(targetsOf(text)).toEqual(['key:2 url:https://example.org/b']);
  expect(parseDraft(text).claims).toHaveLength(1);
});

test('a bare @name cites only in a draft that cites that way', () => {
  const keysIn = (text) => parseDraft(text).claims.flatMap((claim) => claim.citations.map(({ key }) => key));
  expect(keysIn('@nobody says so.')).toEqual([]);
  expect(keysIn('@nobody2019 says so.')).toEqual(['nobody2019']);
  expect(keysIn('---\nbibliography: a.bib\n---\n@nobody says so.')).toEqual(['nobody']);
  expect(keysIn('@nobody says so.\n\nFares rose [@ode].')).toEqual(['nobody', 'ode']);
});

test('every use of a key is listed', () => {
  const text = '---\nnocite: "@lee"\n---\nFares rose [@ode]. Trips fell.[^a] Rain fell [1–2].\n\n[^a]: @{ode}';
  const uses = parseDraft(text).keyUses();
  expect(uses.map(({ key, span }) => `${key}=${sliceSpan(text, span)}`)).toEqual([
    'lee=lee',
    'ode=ode',
    '1=1–2',
    '2=1–2',
    'ode=ode',
  ]);
});

test.each([
  ['\ufeff---\r\ntitle: A\r\nciteproof:\r\n  links: true\r\n...\r\nText', true, 0],
  ['---\nciteproof: { links: no }\n---\n', false, 0],
  ['---\nciteproof: { link: true }\n---\n', undefined, 1],
  ['---\nciteproof: [\n---\n', undefined, 1],
])('the front matter of %j', (text, links, problems) => {
  const { linksAsCitations, yaml } = readFrontMatter(text)!;
  expect(linksAsCitations).toBe(links);
  expect(text.startsWith(yaml.text, yaml.offset)).toBe(true);
  expect(parseDraft(text).problems).toHaveLength(problems);
});

test('a numbered remark cites the source of that number only where nothing else cites by number', () => {
  const note = 'Trips fell.[^1]\n\n[^1]: This surprised everyone.';
  const claimsIn = (text) => parseDraft(text, { findEntry: () => ({ key: '1' }) }).claims.map((claim) => claim.text);
  expect([claimsIn(note), claimsIn(`Fares rose [1]. ${note}`)]).toEqual([['Trips fell.'], ['Fares rose.']]);
});

test('TOML front matter is no prose', () => {
  const { claims } = parseDraft('+++\r\ntags = [1]\r\n\r\ndraft = true\r\n+++\r\nFares rose [2].');
  expect(claims.map(({ text }) => text)).toEqual(['Fares rose.']);
});
