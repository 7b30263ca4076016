import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/built';
import { folderWithCommand, LIBRARY, project, startProgram } from '../support/command-line';
import { findProgram } from '../support/prerequisites';

const nvim = findProgram('nvim');

const SESSION = `
local function await(condition) assert(vim.wait(300000, condition, 100), 'timed out') end
local function contradicted()
  return vim.tbl_filter(function(diagnostic)
    return (diagnostic.code or diagnostic.user_data.lsp.code) == 'contradicted'
  end, vim.diagnostic.get(0))[1]
end
local function ask(method, params)
  params.textDocument = { uri = vim.uri_from_bufnr(0) }
  return select(2, next(vim.lsp.buf_request_sync(0, method, params, 300000))).result
end

local _, failure = pcall(function()
  await(contradicted)
  local squiggle = contradicted()
  local at = { line = squiggle.lnum, character = squiggle.col + 1 }
  local hover = ask('textDocument/hover', { position = at })
  local fix = ask('textDocument/codeAction', { range = { start = at, ['end'] = at }, context = { diagnostics = {} } })[1]
  vim.lsp.util.apply_workspace_edit(fix.edit or ask('codeAction/resolve', fix).edit, 'utf-16')
  await(function() return not contradicted() end)
  vim.cmd('silent write')
  io.stdout:write(vim.fn.json_encode({ source = squiggle.source, line = squiggle.lnum, hover = hover.contents.value }))
end)
if failure then io.stderr:write(failure) end
vim.cmd(failure and 'cquit' or 'quitall!')
`;

/** The manual's own set-up for this version. */
function documentedSetUp() {
  const manual = fs.readFileSync(path.join(ROOT, 'docs/other-editors.md'), 'utf8');
  const [recent, older] = [...manual.matchAll(/```lua\n([^]*?)```/g)].map((match) => match[1]);
  const [, major, minor] = /v(\d+)\.(\d+)/.exec(execFileSync(nvim!, ['--version'], { encoding: 'utf8' }))!;
  return Number(major) > 0 || Number(minor) >= 11 ? recent : older;
}

it.skipIf(!nvim)('gives Neovim a diagnostic, a hover and a fix, set up as the manual says', async () => {
  const { folder, env, run, read } = project({ ...LIBRARY, 'init.lua': documentedSetUp(), 'session.lua': SESSION });
  expect((await run('download')).status).toBe(0);
  const args = ['--headless', '-n', '-i', 'NONE', '-u', 'init.lua', 'draft.md', '-c', 'luafile session.lua'];
  const PATH = folderWithCommand() + path.delimiter + env.PATH;
  const { status, stdout, stderr } = await startProgram(nvim!, args, folder, { ...env, PATH }).finished;
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({ source: 'citeproof', line: 2, hover: expect.stringContaining('80 seats') });
  expect(read('draft.md')).toContain('The reading room has 80 seats [1].');
});
