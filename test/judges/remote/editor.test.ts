import { describe, expect, it, onTestFinished } from 'vitest';
import { openDesk } from '../../lsp/desk';
import { startJudgeService, type Received, type Ruling } from '../../support/judge-service';
import { serve } from '../../support/loopback';

const BUSY = 'The harbour had a busy year.';
const firstChoice = ({ actions }: any) => actions[0].title;

function wordForWord({ claim, sentences }: Received): Ruling {
  return sentences.includes(claim) ? { verdict: 'supported', quotes: [claim] } : { verdict: 'unsupported' };
}

describe('in the editor', () => {
  it('a paid judge waits for a save', async () => {
    const desk = await openDesk('The harbour had a quiet year [1].', { settings: { judge: 'claude' } });
    await desk.checked('draft.md');
    const asked = desk.judge.requests.length;
    desk.replace('draft.md', 'quiet', 'busy');
    expect((await desk.checked('draft.md')).counts.unchecked).toBe(1);
    expect(desk.judge.requests).toHaveLength(asked);
    desk.save('draft.md');
    await desk.checked('draft.md', ({ publishable }) => publishable);
    await desk.until(() => desk.messages.some((message) => /tokens.*\$0\.00/.test(message)));
  });

  it('a stronger judge is asked about one claim, after its own consent', async () => {
    const stronger = await startJudgeService({ rule: () => ({ verdict: 'supported', quotes: [BUSY] }) });
    onTestFinished(() => stronger.close());
    const settings = { escalateTo: 'chat', escalateUrl: stronger.url, escalateAutomatically: false };
    const desk = await openDesk('The year was hectic at the harbour [1].\n\nGulls thrived [1].', { settings });
    await desk.checked('draft.md');
    await desk.quickFix('draft.md', 'hectic', /^Ask a stronger judge/);
    await desk.checked('draft.md', ({ counts }) => counts.supported === 1);
    expect(stronger.requests.map(({ claim }) => claim)).toEqual(['The year was hectic at the harbour.']);
    expect(desk.messages).toContainEqual(expect.stringContaining(`sends text to ${new URL(stronger.url).origin}`));
  });

  it('a failure of the stronger judge is told in words', async () => {
    const stronger = await startJudgeService({ fault: () => 'refusal' });
    onTestFinished(() => stronger.close());
    const desk = await openDesk('Gulls thrived [1].', { settings: { escalateTo: 'chat', escalateUrl: stronger.url } });
    await desk.checked('draft.md');
    await desk
      .quickFix('draft.md', 'Gulls', /^Ask a stronger judge/)
      .catch((error) => desk.messages.push(error.message));
    await expect.poll(() => desk.messages.join(), { timeout: 20_000 }).toContain('declined to answer');
  });

  it('a rewrite keeps the citation and turns the claim green', async () => {
    const rule = (request: Received) => ({ ...wordForWord(request), sentence: BUSY });
    const options = { settings: { judge: 'chat' }, judge: { rule }, answer: firstChoice };
    const desk = await openDesk('The harbour had a glorious year [1].\n', options);
    await desk.checked('draft.md');
    await desk.quickFix('draft.md', 'glorious', /^Rewrite/);
    expect(desk.text('draft.md')).toBe('The harbour had a busy year [1].\n');
    await desk.checked('draft.md', ({ publishable }) => publishable);
  });

  it('a page that the search found is cited, after a consent that names the search', async () => {
    const page = `<title>Gull count</title><article><p>Gulls thrived. ${'The tide came in and went out. '.repeat(30)}</p></article>`;
    const site = await serve((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page));
    const rule = (request: Received) => ({
      ...wordForWord(request),
      results: [{ url: `${site.url}/gulls`, title: 'Gulls' }],
    });
    const settings = { judge: 'claude', allowedHosts: ['127.0.0.1'], lookup: false };
    const desk = await openDesk('Gulls thrived [1].\n', { settings, judge: { rule }, answer: firstChoice });
    desk.save('draft.md');
    await desk.checked('draft.md', ({ counts }) => counts.unsupported === 1);
    await desk.quickFix('draft.md', 'Gulls', /^(Find|Search)/);
    expect(desk.messages).toContainEqual(expect.stringContaining('search engine'));
    expect(desk.text('draft.md')).toBe('Gulls thrived [2].\n');
    expect(desk.text('sources.yaml')).toContain(`${site.url}/gulls`);
  });
});
