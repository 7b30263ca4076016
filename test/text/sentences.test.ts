import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitSentences } from '../../server/src/text/sentences';
import { sliceSpan } from '../../server/src/text/span';

// A ¦ stands where a sentence ends.
test.each([
  'Dr. Smith et al. (2020) found 4.1% in the U.S. vs. 3%.[1]¦ Next.',
  'It rose 3%.[^a]¦ Next one.[^b]¦ Last.',
  'See Fig. 2 on p. 4.¦ She said "it is over."¦ Then she left.',
  'The U.S. Senate met at 9 a.m. Monday in the U.S.¦ The vote failed.',
  'J. A. Ode studied vitamin D.¦ Patients improved at 37 °C.¦ mRNA levels fell.',
  'They sell pens, ink, etc.¦ Sales rose.¦ It was No. 1 on Jan. 5.¦ She said no.¦ Prices fell.',
  '"Why?" she asked.¦ "Why not?" Ode asked.¦ Nobody knew!¦ Really?¦ Yes.',
  'An unclosed (bracket ends here.¦ So does this.',
  'E. coli grew at example.org and in Node.js files.¦ It cost $4.50.¦ 12 died.',
  'He waited . . . and waited... and left.¦ Fine.',
  'Costs fell sharply.12,13¦ Fares rose on Monday.¦The end.',
  'the ferry left .¦ the bus came .',
  'The harbour authority counted the crossings made by the\nNorth Ferry in the last year of the old timetable, and\nfound that they rose.¦\nThe next line.',
  'The harbour authority counted every crossing that Captain\nOde made in the last year of the old summer timetable.',
  'Annual results¦\nCrossings rose to 2.6 million in the last year of the timetable.',
  '# Results¦\nfares rose¦\n\nNo stop here¦\r\n \r\nlast',
  'It has:¦\n- two piers¦\n- one ferry¦\n1. First step.¦\n2. Second step.',
  '客流增长了4.1%。[1]¦他问：“真的吗？”¦是的！¦Really?¦好。',
  '港务局在去年统计了所有渡轮的班次并且发现客\n流比前一年有明显的增长而票价则保持不变。',
])('%j', (picture) => {
  const text = picture.replaceAll('¦', '');
  const expected = picture.split('¦').map((sentence) => sentence.trim());
  expect(splitSentences(text).map((span) => sliceSpan(text, span))).toEqual(expected);
});

test('sentences are trimmed, in order, and hold every character but space', () => {
  const piece = fc.constantFrom('a', 'The', 'Dr', '.', ' ', '\n', '\r\n', '。', '”', '[1]', '?', '4', '😀', '- ');
  const property = fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
    const text = pieces.join('');
    const sentences = splitSentences(text).map((span) => sliceSpan(text, span));
    expect(sentences.filter((sentence) => sentence === '' || sentence !== sentence.trim())).toEqual([]);
    expect(sentences.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
