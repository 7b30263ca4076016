import { expect, it } from 'vitest';
import { readAttribution } from '../../server/src/text/attribution';

it.each([
  ['The report found that fares rose.', 'The report', 'Fares rose.', true],
  ['Fares rose, according to a 2019 study.', 'a 2019 study', 'Fares rose.', true],
  ['Ode et al. showed that fares rose.', 'Ode et al.', 'Fares rose.', true],
  ['Mina Ode said that fares rose.', 'Mina Ode', 'Fares rose.', false],
  ['"The fares rose," said Mina Ode.', 'Mina Ode', 'The fares rose.', false],
  ['A study of 300 nurses found that pay fell.', 'A study of 300 nurses', 'Pay fell.', false],
])('takes apart: %s', (sentence, who, what, isTheWork) =>
  expect(readAttribution(sentence)).toEqual({ who, what, isTheWork }),
);

it.each(['Fares rose.', 'No study found that fares rose.', 'The report never said that fares rose.'])(
  'leaves whole: %s',
  (sentence) => expect(readAttribution(sentence)).toBeUndefined(),
);
