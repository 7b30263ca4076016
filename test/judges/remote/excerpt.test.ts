import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { estimateTokens } from '../../../server/src/judges/remote/consumption';
import { chooseExcerpts } from '../../../server/src/judges/remote/excerpt';
import { lookUpQuote } from '../../../server/src/judges/remote/quote-lookup';
import { asking, FERRY, judgedSource, TRUE_CLAIM } from '../../support/remote-judge';

function sent(request: ReturnType<typeof asking>, maxTokens: number) {
  return chooseExcerpts(request, maxTokens).map(({ source, spans }) =>
    spans.map(({ start, end }) => source.text.slice(start, end)),
  );
}

describe('excerpts', () => {
  it('take the stretch that bears on the claim from text with no sentences', () => {
    const babble = 'and then we went on '.repeat(500);
    const source = judgedSource(`${babble}a crossing takes 14 minutes ${babble}`, {}, ['crossing']);
    expect(sent(asking(TRUE_CLAIM, source), 100)[0]![0]).toContain('a crossing takes 14 minutes');
  });

  it('give a long source the room that a short one leaves', () => {
    const request = asking(TRUE_CLAIM, judgedSource(FERRY), judgedSource('Yes.', { key: '2' }));
    expect(sent(request, 25)).toEqual([[FERRY], ['Yes.']]);
  });

  it('stay within their tokens, in order, and never split a character', () => {
    const words = fc.array(fc.constantFrom('ferry ', 'Pier. ', '渡轮', '。', '🚢', '\n\n', '14'), {
      minLength: 1,
      maxLength: 400,
      size: 'max',
    });
    fc.assert(
      fc.property(words, fc.integer({ min: 20, max: 200 }), (parts, maxTokens) => {
        const request = asking('ferry', judgedSource(parts.join(''), {}, ['ferry']));
        const texts = sent(request, maxTokens)[0]!;
        const edges = chooseExcerpts(request, maxTokens)[0]!.spans.flatMap(({ start, end }) => [start, end]);
        expect(texts.join('')).not.toBe('');
        expect(estimateTokens(texts.join(''))).toBeLessThanOrEqual(maxTokens);
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
        expect(texts.join(' ')).not.toMatch(/\p{Cs}/u);
      }),
      { seed: 6, numRuns: 150 },
    );
  });
});

describe('looking up a quote', () => {
  const text = 'The ﬁrst café’s “open deck” —\r\nnew in May — sold out. It did not take 14.5 minutes. Sales moved −3%.';
  const found = (quote: string) => {
    const span = lookUpQuote(quote, chooseExcerpts(asking('', judgedSource(text)), 1000));
    return span && text.slice(span.start, span.end);
  };

  it('allows for typography, case and white space', () => {
    expect(found(`"the first cafe\u0301's 'open deck' - new in May."`)).toBe(text.slice(0, text.indexOf(' It')));
  });

  it('gives the whole sentence, so that a denial is not cut off', () => {
    expect(found('take 14.5 minutes')).toBe('It did not take 14.5 minutes.');
  });

  it.each([
    '5 minutes',
    '4.5 minutes',
    'take 14',
    'It did … take 14.5 minutes',
    'Sales moved 3%',
    'old out',
    '...',
    '',
  ])('does not find %j', (quote) => expect(found(quote)).toBeUndefined());
});
