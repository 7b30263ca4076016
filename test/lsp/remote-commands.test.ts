import { describe, expect, it, onTestFinished } from 'vitest';
import { type JudgeServiceOptions, startJudgeService } from '../support/judge-service';
import { openDesk } from './desk';

const CLAIM = 'The harbour was thronged [1].';
const BUSY = 'The harbour had a busy year.';

/** The first judge leaves the claim unsupported. The second is a paid chat model, asked only by hand. */
async function deskWithStrongerJudge(rule: JudgeServiceOptions['rule'], choice = '') {
  const stronger = await startJudgeService({ rule });
  onTestFinished(() => stronger.close());
  const desk = await openDesk(CLAIM, {
    settings: {
      escalateTo: 'chat',
      escalateUrl: stronger.url,
      escalateModel: 'dear',
      escalateAutomatically: false,
      prices: { dear: { input: 5, output: 20 } },
    },
    answer: ({ actions }) => actions?.find(({ title }) => [choice, 'Allow for this session'].includes(title))?.title,
  });
  expect((await desk.checked('draft.md')).counts.unsupported).toBe(1);
  expect(stronger.requests).toEqual([]);
  return desk;
}

describe('help with one claim', () => {
  it('asks a stronger judge, and gives its name, its verdict and what it cost', async () => {
    const desk = await deskWithStrongerJudge(() => ({ verdict: 'supported', quotes: [BUSY] }));
    await desk.quickFix('draft.md', 'thronged', /^Ask a stronger judge/);
    await desk.checked('draft.md', ({ publishable }) => publishable);
    expect(desk.messages.at(-1)).toMatch(/^The chat judge: Supported.*1 request.*\$/);
  });

  it.each([
    ['Use it', 'The harbour had a busy year [1].'],
    ['Keep mine', CLAIM],
  ])('shows a rewrite first, and obeys "%s"', async (choice, text) => {
    const desk = await deskWithStrongerJudge(() => ({ sentence: BUSY, quotes: [BUSY] }), choice);
    await desk.quickFix('draft.md', 'thronged', /^Rewrite/);
    expect(desk.messages.at(-1)).toContain(`“${BUSY}”`);
    expect(desk.text('draft.md')).toBe(text);
  });
});
