import { expect, it } from 'vitest';
import { secondLook } from '../../../server/src/findings/hints/second-look';
import { green } from './checked-claim';

const WEAK = [
  ['Noise causes poor sleep.', 'Noise was associated with poor sleep.', 'Does the source show a cause?'],
  ['The tariff cuts bills by 30%.', 'The tariff cuts bills by up to 30%.', '“up to 30%”'],
  ['The drug slows ageing.', 'The drug slowed ageing in mice.', '“in mice”'],
  ['The clerk took the money.', 'The clerk allegedly took the money.', 'Is it established?'],
  ['It is the oldest pier.', 'It is one of the oldest piers.', 'one of several?'],
  ['Most islanders want a bridge.', 'Most respondents want a bridge.', '“respondents”'],
  ['Exports rose 4%.', 'Exports rose 4%, provisional figures show.', 'anything final'],
  ['Ferry fares fell.', '«Ferry fares fell.» However, fares for cars rose sharply.', 'However, fares for cars'],
] as const;

it.each(WEAK)('asks about: %s', (text, marked, asked) => {
  expect(secondLook([{ id: 'a', ...green(text, marked) }])).toEqual([
    { claim: 'a', question: expect.stringContaining(asked) },
  ]);
});

it('asks nothing of claims that say what their sources say', () => {
  expect(
    secondLook(WEAK.map(([, text]) => ({ id: text, ...green(text.replace(/[«»]/g, ''), text.replace(/[«»]/g, '')) }))),
  ).toEqual([]);
});

it('asks three questions at most, of different kinds, about the weakest greens', () => {
  const claims = WEAK.flatMap(([text, marked], i) =>
    [0.95, 0.75].map((supported) => {
      const claim = green(text, marked);
      return { ...claim, id: `${i} ${supported}`, verdict: { ...claim.verdict, supported } };
    }),
  );
  expect(secondLook(claims).map(({ claim }) => claim)).toEqual(['0 0.75', '1 0.75', '2 0.75']);
});
