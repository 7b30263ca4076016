import fc from 'fast-check';
import { expect, test } from 'vitest';
import { removeClaims, removeLeavingPlaceholder, removePlaceholder } from '../../server/src/fixes/remove';
import { applyReplacements } from '../../server/src/text/span';
import { parseDraft } from '../support/drafts';

const CITES_ONE = ({ citations }) => citations.some(({ key }) => key === '1');

function withoutClaimsOfOne(text) {
  const draft = parseDraft(text);
  return applyReplacements(text, removeClaims(draft, draft.claims.filter(CITES_ONE)));
}

test.each([
  ['First. Gone [1]. Last.', 'First. Last.'],
  ['Gone [1]. Gone too.[1] Last.', 'Last.'],
  ['First.\nGone\nnow [1].\nLast.\n', 'First.\nLast.\n'],
  ['First.\nGone [1]. - Not a list.', 'First. - Not a list.'],
  ['First.\r\n\r\nGone [1].\r\n\r\nLast.\r\n', 'First.\r\n\r\nLast.\r\n'],
  ['First.\n\nGone [1].\n\nGone [1].\n', 'First.\n'],
  ['# Gone [1]\n\nText.', 'Text.'],
  ['- one\n- Gone [1].\n- three\n', '- one\n- three\n'],
  ['Text.\n\n- [x] Gone [1].\n- Gone [1].\n\nMore.', 'Text.\n\nMore.'],
  ['- Gone [1].\n  - one\n  - two\n- three', '- one\n- two\n- three'],
  ['1. Gone [1].\n\n   More.\n2. Two', '1. More.\n2. Two'],
  ['> One [2].\n>\n> Gone [1].\n\nText.', '> One [2].\n\nText.'],
  ['First. She wrote [1]:\n\n> Gone. All gone.\n\nLast.', 'First.\n\nLast.'],
  ['**Gone [1].** Last.', 'Last.'],
  ['**First. Gone.**[1] Last.', '**First.** Last.'],
  ['*Gone [1]. Last.*', '*Last.*'],
  ['It *ends. Gone* and *lost [1]. Then* more.', 'It *ends.* *Then* more.'],
  [
    'Gone.[^1] Last.[^2]\n\n[^1]: https://example.org/a\n[^2]: https://example.org/b\n',
    'Last.[^2]\n\n[^2]: https://example.org/b\n',
  ],
  ['Gone [1].[^n] Last.[^n]\n\n[^n]: An aside is here.', 'Last.[^n]\n\n[^n]: An aside is here.'],
  ['Gone [1].[^n] Last.\n\n[^n]: An aside is here.\n\n    It goes on.\n', 'Last.\n'],
  ['| a | b |\n|-|-|\n| Oslo | [1] |\n| Rome | 3m [1] |\n', '| a | b |\n|-|-|\n| Rome |  |\n'],
  ['Fares rose [1], but trips fell [2].', 'Trips fell [2].'],
  ['Fares rose [2], but *trips fell* [1]. Last.', 'Fares rose [2]. Last.'],
  ['Fares rose [1], but trips fell [1]. Last.', 'Last.'],
  ['In 2024, the council raised fares [1] and cut routes [2].', 'In 2024, the council cut routes [2].'],
  ['Although fares rose [2], trips grew [1].', 'Fares rose [2].'],
  ['Fares rose [2], trips fell [3], and boats sank [1].', 'Fares rose [2], and trips fell [3].'],
  [
    '1. Gone [1].\n2. Two\n   1. Sub\n3. Gone [1].\n4. Four\n\nText.\n\n5. Apart',
    '1. Two\n   1. Sub\n2. Four\n\nText.\n\n5. Apart',
  ],
  ['1. Gone [1].\r\n\r\n2. Two\r\n', '1. Two\r\n'],
  ['1. One\n1. Gone [1].\n1. Three', '1. One\n1. Three'],
  ['![Gone [1].](map.png){#fig-map}', '![](map.png){#fig-map}'],
  ['![A map. Gone [1]. Red is hot.](map.png)', '![A map. Red is hot.](map.png)'],
  ['First.\r\nGone [1].\r\n\r\nLast.', 'First.\r\n\r\nLast.'],
  ['> [!NOTE]\n> Gone [1]. **Last.**', '> [!NOTE]\n> **Last.**'],
  ['First.\n\n> [!NOTE]\n> **Gone [1].**\n\nLast.', 'First.\n\nLast.'],
  ['Term\n: Gone [1].', 'Term'],
  ['Text.\n\n: Gone [1].\n', 'Text.\n'],
  ['甲。客流增长了[1]。丙。', '甲。丙。'],
])('%j', (before, after) => {
  expect(withoutClaimsOfOne(before)).toBe(after);
});

test.each([
  ['First. Gone [1]. Last.', 'First. [] Last.', 'First. Last.'],
  ['- Gone [1].\n- two', '- []\n- two', '- two'],
  ['Gone.[^1]\n\nLast.\n\n[^1]: https://example.org\n', '[]\n\nLast.\n', 'Last.\n'],
  ['Fares rose [2], but trips fell [1].', 'Fares rose [2]. []', 'Fares rose [2].'],
  ['First. *Gone [1].* Last.', 'First. [] Last.', 'First. Last.'],
])('%j leaves a placeholder, which can go in turn', (before, marked, cleared) => {
  const draft = parseDraft(before);
  expect(applyReplacements(before, removeLeavingPlaceholder(draft, draft.claims.find(CITES_ONE)!))).toBe(marked);
  const next = parseDraft(marked);
  expect(applyReplacements(marked, removePlaceholder(next, next.placeholders[0]))).toBe(cleared);
});

test('a removal leaves every other sentence as it read, and no stray space', () => {
  const sentence = fc
    .tuple(
      fc.constantFrom('Fares rose', 'Trips **fell** fast', 'The [pier](#a)\nopened', '*Rain* came'),
      fc.constantFrom('.', ' [1].', '.[1]', ' [2].'),
      fc.constantFrom('', '', '**', '_'),
    )
    .map(([words, end, around]) => (/\*/.test(words) ? words + end : around + words + end + around));
  const block = fc
    .tuple(
      fc.constantFrom('', '- ', '1. '),
      fc.array(sentence, { minLength: 1, maxLength: 4 }),
      fc.constantFrom(' ', '\n'),
    )
    .map(([prefix, sentences, gap]) => prefix + sentences.join(gap).replaceAll('\n', `\n${' '.repeat(prefix.length)}`));
  const property = fc.property(fc.array(block, { minLength: 1, maxLength: 4 }), (blocks) => {
    const text = blocks.join('\n\n');
    const draft = parseDraft(text);
    const gone = new Set(draft.claims.filter(CITES_ONE).map(({ span }) => span.start));
    const after = withoutClaimsOfOne(text);
    const kept = draft.sentences().filter(({ span }) => !gone.has(span.start));
    expect(
      parseDraft(after)
        .sentences()
        .map((found) => found.text),
    ).toEqual(kept.map((found) => found.text));
    expect(withoutClaimsOfOne(text.replaceAll('\n', '\r\n'))).toBe(after.replaceAll('\n', '\r\n'));
    expect(after).not.toMatch(/ $|\S {2}|\n\n\n|^(?:-|1\.)$/m);
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
}, 120_000);
