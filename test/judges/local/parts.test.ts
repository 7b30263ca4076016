import { expect, it } from 'vitest';
import { splitIntoParts } from '../../../server/src/judges/local/parts';

it.each([
  [
    'The council approved the bridge and raised the toll.',
    ['The council approved the bridge.', 'The council raised the toll.'],
  ],
  ['Fares rose, but the ferries were late.', ['Fares rose.', 'The ferries were late.']],
  ['Although fares rose, the ferries were full.', ['Fares rose.', 'The ferries were full.']],
  [
    'The pier was built in 1882 and rebuilt by the state.',
    ['The pier was built in 1882.', 'The pier was rebuilt by the state.'],
  ],
  [
    'The board bought the Osprey, which was built in Norway.',
    ['The board bought the Osprey.', 'The Osprey was built in Norway.'],
  ],
  ['票价上涨了，但是乘客没有减少。', ['票价上涨了', '乘客没有减少']],
])('splits: %s', async (claim, statements) =>
  expect((await splitIntoParts(claim)).map(({ statement }) => statement)).toEqual(statements),
);

it.each([
  'The council bought buses and trams.',
  'Ode and Lind chaired the board.',
  'If fares rose and riders left, the line would close.',
  'She called it "a plan that came late and cost too much".',
])('leaves whole: %s', async (claim) => expect(await splitIntoParts(claim)).toEqual([]));
