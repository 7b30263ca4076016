import { expect, test } from 'vitest';
import { hedgeClaim } from '../../server/src/fixes/hedge';
import { applyReplacements } from '../../server/src/text/span';
import { parseDraft } from '../support/drafts';

async function hedge(text, sourceHedge?, options = {}) {
  const draft = parseDraft(text, options);
  const found = await hedgeClaim(draft, draft.claims.at(-1)!, sourceHedge);
  return (
    found && {
      ...found,
      kept: applyReplacements(text, found.keepingMarker),
      dropped: applyReplacements(text, found.droppingMarker),
    }
  );
}

test.each([
  ['Riders are happier.', 'Riders may be happier.'],
  ['It is also popular.', 'It may also be popular.'],
  ['The pier was closed.', 'The pier may have been closed.'],
  ['The scheme cut car trips by 12%.', 'The scheme may have cut car trips by 12%.'],
  ['The ferry carries cars.', 'The ferry may carry cars.'],
  ['Statins decrease blood cholesterol.', 'Statins may decrease blood cholesterol.'],
  ['The scheme had 400 bikes.', 'The scheme may have had 400 bikes.'],
  ['The scheme has grown.', 'The scheme may have grown.'],
  ["Ridership doesn't depend on weather.", 'Ridership may not depend on weather.'],
  ['The council did not approve it.', 'The council may not have approved it.'],
  ['The ferry cannot carry cars.', 'The ferry may not be able to carry cars.'],
  ['Ridership, which fell in 2020, will double.', 'Ridership, which fell in 2020, may double.'],
  ['Prices set by the council rose in May.', 'Prices set by the council may have risen in May.'],
  [
    'Although fares rose, it significantly reduced traffic.',
    'Although fares rose, it may have significantly reduced traffic.',
  ],
  [
    'The report found that fares rose and trips fell.',
    'The report found that fares may have risen and trips may have fallen.',
  ],
  ['The mayor said "fares are fair".', 'The mayor may have said "fares are fair".'],
  ['No riders were hurt.', 'It is possible that no riders were hurt.'],
  [
    'However, the pier was built and opened in 1990.',
    'However, it is possible that the pier was built and opened in 1990.',
  ],
  ['Oslo’s pier was built and opened in 1990.', 'It is possible that Oslo’s pier was built and opened in 1990.'],
  ['The council did not stop it.', 'The council may not have stopped it.'],
  ['The council did not carry it.', 'The council may not have carried it.'],
  ['He said fares would rise.', 'He may have said fares would rise.'],
  ['(They doubled in Asia.)', '(They may have doubled in Asia.)'],
  ['The pass costs £12 and covers five people.', 'It is possible that the pass costs £12 and covers five people.'],
  [
    'He left with 11 tackles and 2 passes defended.',
    'It is possible that he left with 11 tackles and 2 passes defended.',
  ],
  ['Record ridership', 'Possibly record ridership'],
  ['客流同比增长了4%。', '客流可能同比增长了4%。'],
  ['报告显示，这是最大的港口。', '报告显示，这可能是最大的港口。'],
  ['但是骑行者更满意。', '但是或许骑行者更满意。'],
])(
  '%s',
  async (before, after) => {
    expect(await hedge(`${before}[1]`)).toMatchObject({ assertion: { text: after }, kept: `${after}[1]` });
  },
  60_000,
);

test.each([
  ['might', 'The drug might reduce risk'],
  ['appears to', 'The drug appears to reduce risk'],
  ['probably', 'The drug probably reduces risk'],
  ['suggests', 'The drug may reduce risk'],
])('the source’s "%s" is taken up', async (word, after) => {
  expect((await hedge('The drug reduces risk [1].', word))?.kept).toBe(`${after} [1].`);
});

test.each([
  ['Riders **are** happier [1, 2].', {}, 'Riders **may be** happier <!-- citeproof: hedged -->.'],
  ['Riders are happier\n[1]. More.', {}, 'Riders may be happier <!-- citeproof: hedged -->. More.'],
  ['Riders may be happier [1].', {}, 'Riders may be happier <!-- citeproof: hedged -->.'],
  ['Riders are happier.[^a]\n\n[^a]: https://example.org\n', {}, 'Riders may be happier.<!-- citeproof: hedged -->\n'],
  ['@ode found that riders are happier.', {}, 'Ode found that riders may be happier. <!-- citeproof: hedged -->'],
  [
    'Riders [are happier](https://example.org).',
    { linksAsCitations: true },
    'Riders may be happier. <!-- citeproof: hedged -->',
  ],
  ['![Riders are happier [1].](a.png)', {}, '![Riders may be happier <!-- citeproof: hedged -->.](a.png)'],
  ['Riders are happier [1].', { format: 'mdx' }, 'Riders may be happier {/* citeproof: hedged */}.'],
] as const)('without its marker, %j is still counted', async (before, options, after) => {
  expect((await hedge(before, undefined, options))?.dropped).toBe(after);
  const draft = parseDraft(after, options);
  expect([draft.claims.length, draft.hedged.length]).toEqual([0, 1]);
});

test('the standalone form is hedged too', async () => {
  expect((await hedge('Acme opened in 1990. It is large [1].'))?.assertion.standalone).toBe('Acme may be large.');
});

test.each([
  'Did fares rise [1]?',
  '"Fares rose." [1]',
  '“We won,” said Ode [1].',
  'She said, “We won. It was hard.” [1]',
])('no hedge fits %j', async (text) => {
  expect(await hedge(text)).toBeUndefined();
});
