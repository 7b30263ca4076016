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
  expect(index.offsetAt({ line, character })).toBe(text.indexOf(letter));
});

test('what lies outside a line or the text gives its end', () => {
  expect(index.offsetAt({ line: 0, character: 99 })).toBe(4);
  expect(index.offsetAt({ line: 99, character: 0 })).toBe(text.length);
  expect(index.positionAt(5)).toEqual({ line: 0, character: 4 });
  expect(index.positionAt(99)).toEqual({ line: 4, character: 1 });
});
