import { describe, expect, test } from 'vitest';
import { sliceSpan } from '../../server/src/text/span';
import { claimsOf, parseDraft, pictureOf } from '../support/drafts';

describe('ranges', () => {
  test.each([
    'No marker. «Dr. Ode et al. found 4.1% in the U.S. last\nyear [1].» Nor here.',
    '😀 Fun.\r\n\r\n«It rose 😀.[1, 3]» «It fell.\r\n[2]» Done.',
    '\ufeff«Fares rose [1].»',
    '# «Fares rose [1]»\n\n- «one [1]»\n  - «two [2].»\n\n> «Quoted\n> words [3].» More [x].',
    '| a | b |\n|---|---|\n| «4m [1]» | no |\n| «Oslo | [2]» |',
    '«**Fares rose.**[^k]» *«All of it [@a].»*',
    '«Sales rose in the U.S. [1]» «Trade fell [2].»',
    '---\ntitle: Fares rose [1]\n...\n«Trips fell [2].»',
    '---\n\n«Trips fell [2].»\n\n---\n',
    '<div>\n«Fares rose<sup>[1]</sup>.»\n</div>',
    '::: {.callout-note}\n«Fares rose [1].»\n:::\n\n![«Trips fell [@ode].»](a.png){#fig-a}',
    '> [!NOTE] Background\n> No marker here. «Fares rose [1].»',
    '其他内容。«客流增长了4%【1】。»«票价下降了。［２］»',
  ])('%j', (picture) => {
    expect(pictureOf(picture.replace(/[«»]/g, ''))).toBe(picture);
  });
});

describe('plain text and keys', () => {
  test.each([
    ['Fares rose [1, 3] [5–7].', 'Fares rose. {1, 3, 5, 6, 7}'],
    ['Fares rose [1]–[3], [9].', 'Fares rose. {1, 2, 3, 9}'],
    ['Fares rose (see [1]).', 'Fares rose. {1}'],
    ['Fares rose^[2]^.', 'Fares rose. {2}'],
    ['Fares rose [[1]](https://example.org).', 'Fares rose. {1}'],
    ['Fares rose [minutes].', 'Fares rose. {minutes}'],
    ['AT&amp;T\\* *cut* `x[2]` and $p < 0.05$ [fares](#a) [1].', 'AT&T* cut x[2] and p < 0.05 fares. {1}'],
    ['It cost $5 million [1], up from $3 million.', 'It cost $5 million, up from $3 million. {1}'],
    ['Fares rose [@ode][^n].', 'Fares rose. {ode, n}'],
    ['Fares rose [@ode;\n@lee, p. 4].', 'Fares rose. {ode, lee}'],
    ['@lee [p. 3] found that fares rose.', 'Lee and van Dam found that fares rose. {lee}'],
    ['According to [1], fares rose.', 'According to the source, fares rose. {1}'],
    ['[1] found that fares rose.', 'The source found that fares rose. {1}'],
    ['As @fig-map shows, fares rose [@ode].', 'As Figure shows, fares rose. {ode}'],
    ['Fares rose (Ode 2019, p. 3; Lee et al., 2020).', 'Fares rose. {ode, lee}'],
    ['Ode (2019) counted the trips.', 'Ode counted the trips. {ode}'],
    ['Fares rose [[Fare note#May|note]].', 'Fares rose. {Fare note}'],
    ['The [[Harbour]] raised fares [1].', 'The Harbour raised fares. {1}'],
    ['客流\n增长了 [1]。', '客流增长了。 {1}'],
  ])('%j', (text, claim) => {
    expect(claimsOf(text)).toEqual([claim]);
  });
});

test.each([
  '```\ncode [1]\n\nmore [2]\n```',
  '- item\n\n  ```\n  code [1]\n  ```',
  'Text.\n\n    indented [1]',
  'Use `a[1]` and $b[2]$ and $$c[3]$$.',
  '$$\na[1]\n\nb[2]\n$$',
  '<!-- hidden [1]\n\nstill [2] -->',
  'Text %%hidden [1]%% and <span title="[2]">more</span>.',
  'A [link](https://example.org/a[1]) and [1](https://example.org) and ![picture](a.png).',
  'A [link][1].\n\n[1]: https://example.org',
  'Write to desk@example.org or @handle, or see https://example.org/@ode.',
  'Escaped \\[1\\] and \\@ode.',
  'See @fig-map and [@tbl:fares; @eq-one].',
  'The median was 45 [32–58], on [0, 1], in Smith v Jones [2019], at x[0].',
  'Fares rose (Nobody 2019) and (May 2020) [sic].',
  '- [ ] to do\n- [x] done',
  '(@good) An example.\n\nAs (@good) shows [@fig-a].',
])('no claim in %j', (text) => {
  expect(claimsOf(text)).toEqual([]);
});

test('an id survives moving and re-wrapping, and a repeat gets a suffix', () => {
  const [first] = parseDraft('Fares rose last year [1].').claims;
  const ids = parseDraft(
    'New.\n\n> Fares *rose*\n> last year.[1]\n\nFares rose last year [1]. Fares rose last year [2].',
  ).claims.map(({ id }) => id);
  expect(ids.slice(0, 2)).toEqual([first.id, `${first.id}-2`]);
  expect(ids[2]).not.toContain(first.id);
});

test.each([
  ['[@ode, pp. 33-35, 38 and passim]', 'page', '33-35, 38'],
  ['[see -@ode 12]', 'page', '12'],
  ['[@ode, chap. 3]', 'chapter', '3'],
  ['[@ode{ii, A}, with a suffix]', 'page', 'ii, A'],
  ['[@ode, {pp. iv, vi-xi} more]', 'page', 'iv, vi-xi'],
  ['[1, p. S4]', 'page', 'S4'],
  ['[@ode, 第4页]', 'page', '4'],
  ['(Ode 2019: 7)', 'page', '7'],
])('the locator of %s', (marker, label, value) => {
  const text = `Fares rose ${marker}.`;
  const { locator } = parseDraft(text).claims[0].citations[0];
  expect(locator).toMatchObject({ label, value });
  expect(sliceSpan(text, locator!.span)).toBe(value);
});

test.each(['[@ode{}, 99 years later]', '[@ode, in passing]'])('%s has no locator', (marker) => {
  expect(parseDraft(`Fares rose ${marker}.`).claims[0].citations[0].locator).toBeUndefined();
});

test.each([
  ['quarto', 'The mean was `r mean(x)` [1].', '`r mean(x)`'],
  ['quarto', 'The mean was `{python} m` [1].', '`{python} m`'],
  ['quarto', 'It is version {{< var v >}} [1].', '{{< var v >}}'],
  ['mdx', "import { n } from './n'\n\n<Note>\n    It has {n} piers [1].\n</Note>", '{n}'],
  ['markdown', 'It has {n} piers and `rows` [1].', undefined],
] as const)('a computed value in %s: %j', (format, text, computed) => {
  expect(parseDraft(text, { format }).claims.map((claim) => claim.computed)).toEqual([computed]);
});

test('links are counted until they are switched on', () => {
  const text =
    'Fares [rose](https://example.org/a). Trips fell ([source](report.pdf)). [Up](#top), [mail](mailto:a@example.org).';
  expect(parseDraft(text).uncheckedLinks).toHaveLength(2);
  expect(claimsOf(text, { linksAsCitations: true })).toEqual([
    'Fares rose. {https://example.org/a}',
    'Trips fell. {report.pdf}',
  ]);
});

test('includes, placeholders and hedged sentences are listed', () => {
  const text =
    '{{< include _part.qmd >}}\n\nOne. [] Type string[] here. It may rise <!-- citeproof: hedged -->. Cited [1].';
  const draft = parseDraft(text, { format: 'quarto' });
  expect(draft.includes.map(({ path }) => path)).toEqual(['_part.qmd']);
  expect(draft.placeholders).toEqual([{ start: text.indexOf('[]'), end: text.indexOf('[]') + 2 }]);
  expect(draft.hedged.map((sentence) => sentence.text)).toEqual(['It may rise.']);
  expect(draft.sentenceCounts).toEqual({ all: 4, cited: 1 });
});

test.each(['*a '.repeat(6000), `${'>'.repeat(5000)} a [1]`, '['.repeat(20_000)])(
  'markup past the limit is reported',
  (text) => {
    const draft = parseDraft(`${text}\n\nFares rose [1].`);
    expect(draft.problems.map(({ code }) => code)).toEqual(['unreadable-block']);
    expect(draft.claims).toHaveLength(1);
  },
);
