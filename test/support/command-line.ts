import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { built } from './built';
import { startJudgeService } from './judge-service';
import { serve } from './loopback';

/** A folder with these files, which lives until the test ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'citeproof-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** Starts a program, gathers what it prints, and ends it with the test. */
export function startProgram(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = process.env) {
  const child = spawn(program, args, { cwd, env });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (chunk) => (output.stdout += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (output.stderr += chunk));
  const finished = once(child, 'close').then(([status]) => ({ status: status as number | null, ...output }));
  onTestFinished(async () => {
    child.kill();
    await finished;
  });
  return { child, output, finished };
}

/** The environment of a user who has no key and nothing cached, but may have downloaded the models. */
export function userEnvironment(extra: Record<string, string> = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(OPENAI|ANTHROPIC|VALEN|npm)_|_API_KEY$/.test(name),
  );
  return { ...Object.fromEntries(inherited), CITEPROOF_CACHE_DIR: scratchFolder(), ...extra } as Record<string, string>;
}

async function runInThisProcess(args: string[], cwd: string, env: NodeJS.ProcessEnv) {
  const [{ runProgram }, { createTerminal }, { createNodeHost }] = await Promise.all([
    import('../../server/src/cli/program'),
    import('../../server/src/cli/terminal'),
    import('../../server/src/host/node-host'),
  ]);
  const output = { stdout: '', stderr: '' };
  const stream = (name: keyof typeof output) => ({ write: (text: string) => (output[name] += text) });
  const terminal = createTerminal({ stdout: stream('stdout'), stderr: stream('stderr'), env });
  const distFolder = path.dirname(built('cli'));
  const before = process.cwd();
  process.chdir(cwd);
  try {
    return { status: await runProgram(args, terminal, () => createNodeHost({ distFolder, env })), ...output };
  } finally {
    process.chdir(before);
  }
}

/** A project on disk. `run` starts the built command line in it, and `runHere` saves the second that this takes. */
export function project(files: Record<string, string | Uint8Array>, extra: Record<string, string> = {}) {
  const folder = scratchFolder(files);
  const env = userEnvironment(extra);
  const start = (...args: string[]) => startProgram(process.execPath, [built('cli'), ...args], folder, env);
  return {
    folder,
    env,
    start,
    run: (...args: string[]) => start(...args).finished,
    runHere: (...args: string[]) => runInThisProcess(args, folder, env),
    read: (name: string) => fs.readFileSync(path.join(folder, name), 'utf8'),
    write: (name: string, content: string) => fs.writeFileSync(path.join(folder, name), content),
  };
}

/**
 * The same with no models, and with a decision service on loopback as the judge. The service supports a claim that
 * stands in its source word for word, and is silent on any other.
 */
export async function judgedProject(files: Record<string, string | Uint8Array>) {
  const service = await startJudgeService();
  onTestFinished(() => service.close());
  const noHub = await serve((_request, response) => response.writeHead(404).end());
  const plain = project(files, { CITEPROOF_MODEL_DIR: scratchFolder(), HF_ENDPOINT: noHub.url });
  const judgeFlags = ['--judge', 'systemone', '--judge-url', service.url];
  const judged = (...args: string[]) => plain.runHere(...args, ...judgeFlags);
  const json = async (...args: string[]) => JSON.parse((await judged('check', ...args, '--format', 'json')).stdout);
  return { ...plain, judgeFlags, inputs: service.requests, judged, json };
}

/** A folder for PATH in which `citeproof` is the built command line. */
export function folderWithCommand() {
  const folder = scratchFolder();
  fs.symlinkSync(built('cli'), path.join(folder, 'citeproof'));
  return folder;
}

export const LIBRARY = {
  'sources.yaml': `1:
  title: Library report
  date: 2026-01-09
  text: The library opens on Sundays. The reading room has 80 seats.
`,
  'draft.md': `# The library

The library opens on Sundays [1]. The reading room has 30 seats [1].

Visitors love the garden [1].
`,
};
