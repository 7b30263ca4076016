import { expect, it } from 'vitest';
import { compare } from '../support/quantities';

it('shows the sum, and both passages that it comes from', async () => {
  const { figures } = await compare('Loans rose 50% in 2024.', 'Loans were 400 in 2023. Loans were 480 in 2024.');
  const conflict = figures.find(({ state }) => state === 'conflicts');
  expect(conflict?.reason).toBe('The source goes from 400 to 480, a rise of 20%; the draft says 50%.');
  expect(conflict?.evidence.map(({ text }) => text)).toEqual(['Loans were 480 in 2024.', 'Loans were 400 in 2023.']);
});

it.each([
  ['Most members would come on Sundays.', 'The source says 46%, the draft “most”.'],
  ['About 70% of members would come on Sundays.', 'The source says 46%, the draft about 70%.'],
])("gives the draft's figure as part of a sentence: %s", async (claim, reason) => {
  const { figures } = await compare(claim, '46% of members would come on Sundays.');
  expect(figures).toMatchObject([{ state: 'conflicts', reason }]);
});
