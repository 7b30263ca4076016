import { expect, test } from 'vitest';
import { createLineIndex } from '../../server/src/text/line-index';

const text = 'a😀b\r\nc\rd\n\ne';
const index = createLineIndex(text);

test.each([
  ['b', 0, 3],
  ['c', 1, 0],
  ['d', 2, 0],
  ['e', 4, 0],
])('%s stands at %i:%i', (letter, line, character) => {
  expect(index.positionAt(text.indexOf(letter))).toEqual({ line, character });
});

test('what lies outside a line or the text gives its end', () => {
  expect(index.positionAt(5)).toEqual({ line: 0, character: 4 });
  expect(index.positionAt(99)).toEqual({ line: 4, character: 1 });
});
