import { expect, test } from 'vitest';
import { addMarker, changeKey, changePage, renameKey } from '../../server/src/fixes/citations';
import { editProse, rewriteProse, spanInDraft } from '../../server/src/fixes/edit-prose';
import { ignoreProse } from '../../server/src/fixes/ignore';
import { countLinksAsCitations } from '../../server/src/fixes/links';
import { applyReplacements, sliceSpan } from '../../server/src/text/span';
import { parseDraft } from '../support/drafts';

function fixed(text, fix) {
  const draft = parseDraft(text);
  return applyReplacements(text, fix(draft, draft.claims.at(-1)));
}

test.each([
  ['Text.\n\n😀 It took **40** minutes [1].', '40 minutes', '14 minutes', 'Text.\n\n😀 It took **14** minutes [1].'],
  ['> It took 40\r\n> minutes [1].', '40 minutes', '1 hour', '> It took 1 hour [1].'],
  ['It took 40&nbsp;minutes [1].', '40', '14', 'It took 14&nbsp;minutes [1].'],
  ['It took *nearly all* day [1].', 'nearly ', '', 'It took *all* day [1].'],
  ['It took *nearly* all day [1].', 'nearly ', '', 'It took all day [1].'],
  ['She said "we [1] won".', 'we won', 'they lost', 'She said "they lost [1]".'],
  [
    'She said "we won" [1].',
    'won',
    '<b>*won*</b> [2] [@x] | [them]',
    'She said "we \\<b>\\*won\\*\\</b> \\[2] \\[\\@x] \\| [them]" [1].',
  ],
])('in %j, %j becomes %j', (before, old, text, after) => {
  const edit = (draft, claim) => {
    const start = claim.text.indexOf(old);
    return editProse(draft, claim, [{ span: { start, end: start + old.length }, text }]);
  };
  expect(fixed(before, edit)).toBe(after);
});

test('a span of the plain text maps into the markup', () => {
  const text = 'One.\n\nIt *took* 40 minutes [1].';
  expect(sliceSpan(text, spanInDraft(parseDraft(text).claims[0], { start: 8, end: 10 }))).toBe('40');
});

test.each([
  [
    'The [ferry](#a) took **40** minutes [1].',
    'The ferry took 14 minutes on average.',
    'The [ferry](#a) took **14** minutes on average [1].',
  ],
  ['Fares rose [1], but trips fell [2].', 'The trips held steady.', 'Fares rose [1], but the trips held steady [2].'],
  ['Fares rose [1].', 'In May, fares held.', 'In May, fares held [1].'],
  ['@ode found that fares rose.', 'Fares held.', undefined],
])('%j is rewritten', (before, sentence, after) => {
  const result = fixed(before, (draft, claim) => rewriteProse(draft, claim, sentence));
  if (after) expect(result).toBe(after);
  expect(parseDraft(result).claims).toHaveLength(parseDraft(before).claims.length);
});

test.each([
  ['Rose [@odd, p. 4].', 'ode', 'Rose [@ode, p. 4].'],
  ['Rose [@odd].', 'a.', 'Rose [@{a.}].'],
  ['Rose [1, 7].', '2', 'Rose [1, 2].'],
  ['Rose [1–3].', '9', 'Rose [1, 2, 9].'],
  ['Rose [1, 7].', 'ode', 'Rose [@1; @ode].'],
  ['Rose【7】。', 'ode', 'Rose【@ode】。'],
  ['Rose.[^odd]', 'ode', 'Rose.[^ode]'],
  ['Rose.[^n]\n\n[^n]: See [@odd].', 'ode', 'Rose.[^n]\n\n[^n]: See [@ode].'],
  ['Rose.[^n]\n\n[^n]: https://example.org\n', 'ode', 'Rose.[^n]\n\n[^n]: https://example.org [@ode]\n'],
  ['Rose (Ode 2019; Nobody 2001).', 'lee', 'Rose (Ode 2019) [@lee].'],
])('the last key of %j becomes %s', (before, key, after) => {
  expect(fixed(before, (draft, claim) => changeKey(draft, claim.citations.at(-1), key))).toBe(after);
});

test('a key is renamed everywhere but in code', () => {
  const text = 'Rose [@ode]. @ode saw `@ode`. Fell.[^ode]\n\n[^ode]: It was late.';
  expect(fixed(text, (draft) => renameKey(draft, 'ode', 'new'))).toBe(
    'Rose [@new]. @new saw `@ode`. Fell.[^new]\n\n[^new]: It was late.',
  );
});

test('a page is corrected', () => {
  expect(fixed('Rose [@ode, pp. 4-5].', (draft, claim) => changePage(draft, claim.citations[0], '12'))).toBe(
    'Rose [@ode, p. 12].',
  );
});

test.each([
  ['It **rose**.', 'ode', 'It **rose** [@ode].'],
  ['Fell [1]. It rose.', '2', 'Fell [1]. It rose [2].'],
  ['Fell.[1] It rose.', '2', 'Fell.[1] It rose.[2]'],
  ['Fell.[^a] It rose.', 'ode', 'Fell.[^a] It rose.[^ode]'],
  ['Fell [@ode]. It rose in the U.S.', '2', 'Fell [@ode]. It rose in the U.S. [@2]'],
  ['下降了【1】。增长了。', '2', '下降了【1】。增长了【2】。'],
])('a marker is added to %j in its own style', (before, key, after) => {
  expect(fixed(before, (draft) => addMarker(draft, draft.sentences().at(-1), key))).toBe(after);
});

test('an ignore comment holds for one clause', () => {
  const after = fixed('Fares rose [1], but trips fell [2].', (draft) => ignoreProse(draft, draft.claims[0]));
  expect(parseDraft(after).claims.map((claim) => claim.ignored)).toEqual([true, false]);
});

test.each([
  ['Text.\r\n', '---\r\nciteproof:\r\n  links: true\r\n---\r\n\r\nText.\r\n'],
  ['---\ntitle: A\n...\nText.', '---\ntitle: A\nciteproof:\n  links: true\n...\nText.'],
  ['---\nciteproof: { links: false }\ntitle: A\n---\n', '---\nciteproof:\n  links: true\ntitle: A\n---\n'],
])('links are switched on in %j', (before, after) => {
  expect(fixed(before, countLinksAsCitations)).toBe(after);
});
