import { describe, expect, it } from 'vitest';
import { createTerminal } from '../../server/src/cli/terminal';

function open(stream: { isTTY?: boolean }, env: NodeJS.ProcessEnv = {}) {
  const errors: string[] = [];
  const terminal = createTerminal({
    stdout: { ...stream, write() {} },
    stderr: { ...stream, write: (text) => errors.push(text) },
    env,
  });
  return { terminal, errors };
}

describe('the terminal', () => {
  it.each([
    ['a screen', { isTTY: true }, {}, { colour: true, onScreen: true }],
    ['a screen with NO_COLOR', { isTTY: true }, { NO_COLOR: '1' }, { colour: false, onScreen: true }],
    ['a dumb screen', { isTTY: true }, { TERM: 'dumb' }, { colour: false, onScreen: true }],
    ["a build server's screen", { isTTY: true }, { CI: 'true' }, { colour: true, onScreen: false }],
    ['a pipe', {}, {}, { colour: false, onScreen: false }],
  ])('knows what %s can show, and whether a person reads it', (_name, stream, env, expected) => {
    expect(open(stream, env).terminal).toMatchObject(expected);
  });

  it('shows progress on a screen only', () => {
    const [screen, pipe] = [open({ isTTY: true }), open({})];
    for (const { terminal } of [screen, pipe]) terminal.showProgress('checking 3 of 12');
    expect(screen.errors.join('')).toContain('checking 3 of 12');
    expect(pipe.errors).toEqual([]);
  });
});
