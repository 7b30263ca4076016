import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRetriever } from '../../server/src/evidence/retriever';
import { sourceOf } from '../support/sources';

const filler = Array.from({ length: 2000 }, (_, i) => `Item ${i} of the agenda was noted.`).join(' ');
const rank = (claim: string, text: string) => createRetriever({}).rank(claim, sourceOf(text));

describe('ranking', () => {
  it('finds the one sentence that matters in a long source', async () => {
    const [best] = await rank('The pier reopens in May.', `${filler} The pier will reopen in May. ${filler}`);
    expect(best.text).toBe('The pier will reopen in May.');
  });

  it('puts the rest of the claim before a repeat of its start', async () => {
    const text = 'The harbour board raised ferry fares. Ferry fares were raised by the board. Night sailings ended.';
    const passages = await rank('The harbour board raised ferry fares and ended night sailings.', text);
    expect(passages[1].text).toBe('Night sailings ended.');
  });

  it('keeps the sentence that a pronoun leans on', async () => {
    const [best] = await rank('Who resigned in protest?', 'Rain fell. Ode chaired the board. She resigned in protest.');
    expect(best.leansOn?.text).toBe('Ode chaired the board.');
  });

  it('ranks Chinese without a dictionary', async () => {
    const [best] = await rank('新码头五月开放。', '今年雨水偏多。新码头将于五月正式开放。票价保持不变。');
    expect(best.text).toBe('新码头将于五月正式开放。');
  });

  it('finds a paraphrase by meaning, and embeds each sentence once', async () => {
    const embedded: string[] = [];
    const vector = (text: string) => Float32Array.from(/dearer|prices/.test(text) ? [1, 0] : [0, 1]);
    const embed = async (texts: readonly string[]) => (embedded.push(...texts), texts.map(vector));
    const retriever = createRetriever({ embedder: { embed } });
    const source = sourceOf('Rain fell. Ticket prices went up. The board met.');
    await retriever.rank('Travel got dearer.', source);
    const [best] = await retriever.rank('Travel became dearer.', source);
    expect(best.text).toBe('Ticket prices went up.');
    expect(embedded.filter((text) => text === 'Rain fell.')).toHaveLength(1);
  });

  it('stays within the spans that it is given', async () => {
    const source = sourceOf('The pier is closed. The pier is long.');
    const passages = await createRetriever({}).rank('The pier is closed.', source, undefined, [{ start: 20, end: 37 }]);
    expect(passages.map(({ text }) => text)).toEqual(['The pier is long.']);
  });

  it('gives short, verbatim slices of any text', async () => {
    const piece = fc.constantFrom(
      'pier ',
      'fare, ',
      'Dr. ',
      '4.1',
      '. ',
      '\r\n',
      '\n\n',
      '😀',
      '码头',
      '。',
      'x'.repeat(90),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 300, size: 'max' }), async (pieces) => {
        const text = pieces.join('');
        for (const passage of await rank('The pier fare.', text)) {
          expect(text.slice(passage.start, passage.end)).toBe(passage.text);
          expect(passage.text.length).toBeLessThanOrEqual(600);
          expect(passage.text).not.toMatch(/\p{Surrogate}/u);
        }
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});
