import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createDraftParser } from '../../server/src/draft/parser';
import { OPTIONS, parseDraft } from '../support/drafts';

const piece = fc.constantFrom(
  'Acme grew',
  'It fell',
  ' [1]',
  '[^a]',
  ' [@ode]',
  ' @x',
  '. ',
  ', but ',
  ':',
  '*',
  '"',
  '[]',
  '客流。',
  '😀',
  '\n',
  '\n\n',
  '\n\n',
  '\r\n',
  '- ',
  '> ',
  '1. ',
  '# ',
  '    ',
  '```\n',
  '$$\n',
  '---\n',
  'a: b\n',
  '|',
  '|-|\n',
  '— Ode',
  '<!--',
  '-->',
  '<!-- citeproof: ignore -->',
  '<!-- citeproof: ignore-start -->',
  '<!-- citeproof: ignore-file -->',
  '\n\n[^a]: https://example.org/a\n',
  '\n\n[^a]: An aside is here.\n',
  '\n\n# References\n\n1. https://example.org/b\n',
);
const someText = (maxLength) => fc.array(piece, { maxLength, size: 'max' }).map((pieces) => pieces.join(''));

function dataOf(draft) {
  const { claims, placeholders, problems, sentenceCounts } = draft;
  const data = [claims, draft.sentences(), draft.keyUses(), placeholders, problems, sentenceCounts];
  return JSON.stringify(data, (name, value) => (name === 'excerpt' ? undefined : value));
}

test('a draft reads the same after any edits as it does afresh', () => {
  const edit = fc.record({ at: fc.nat(), removed: fc.nat(12), inserted: someText(2) });
  const property = fc.property(someText(50), fc.array(edit, { minLength: 1, maxLength: 4 }), (first, edits) => {
    const parser = createDraftParser();
    let text = first;
    parser.parse(text, OPTIONS);
    for (const { at, removed, inserted } of edits) {
      const start = at % (text.length + 1);
      text = text.slice(0, start) + inserted + text.slice(start + removed);
      expect(dataOf(parser.parse(text, OPTIONS))).toBe(dataOf(parseDraft(text)));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
}, 120_000);

test('an edit leaves the other sections, and a changed footnote reaches only its claims', () => {
  const parser = createDraftParser();
  const excerpts = (text) => parser.parse(text, OPTIONS).claims.map((claim) => claim.excerpt);
  const text =
    'Fares rose [1].\n\nPlain.\n\nTrips fell.[^a]\n\nPlain.\n\nRain fell [2].\n\n[^a]: https://example.org/a';
  const before = excerpts(text);
  const kept = (edited) => excerpts(edited).map((excerpt, i) => excerpt === before[i]);
  expect(kept(text.replace('Fares', 'Bus fares'))).toEqual([false, true, true]);
  expect(kept(text.replace('org/a', 'org/b'))).toEqual([false, false, true]);
});

test.each([
  ['paragraph on one line', 'Fares rose last year [1]. '.repeat(1500)],
  ['paragraph of many lines', 'Fares rose last\nyear [1].\n'.repeat(1500)],
  ['table', `| a | b |\n|---|---|\n${'| Fares rose last year. [1] | x |\n'.repeat(1500)}`],
])(
  'a long %s is divided without harm to its claims',
  (_, text) => {
    const draft = parseDraft(text);
    expect(draft.sections.length).toBeGreaterThan(2);
    expect(draft.claims.map((claim) => claim.text)).toEqual(Array(1500).fill('Fares rose last year.'));
  },
  120_000,
);
