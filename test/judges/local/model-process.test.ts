import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createModelProcess, UnusableModelError } from '../../../server/src/judges/local/model-process';
import { scratchFolder } from '../../support/command-line';

// Answers with its own process id and whether telemetry is off. The "folder" tells it how to fail.
const WORKER = `
const fs = require('node:fs');
process.on('message', ({ folder }) => {
  const marker = __dirname + '/crashed';
  if (folder === 'crash-once' && !fs.existsSync(marker)) process.exit(fs.writeFileSync(marker, '') ?? 3);
  if (folder === 'crash') process.exit(3);
  process.send(folder === 'unusable' ? { error: 'no such model' } : { result: [process.pid, process.env.ORT_DISABLE_TELEMETRY] });
});`;

function start(idleMinutes = 5) {
  const workerScript = path.join(scratchFolder({ 'worker.cjs': WORKER }), 'worker.cjs');
  const models = createModelProcess({ workerScript, idleMinutes });
  onTestFinished(() => models.stop());
  return (folder: string, signal?: AbortSignal) => models.run('embed', folder, [], signal);
}

it('keeps one process, with telemetry off', async () => {
  const run = start();
  const first = await run('fine');
  expect(first[1]).toBe('1');
  expect(await run('fine')).toEqual(first);
});

it('starts again after a crash, and repeats the task', async () => {
  const run = start();
  const [before] = await run('fine');
  expect((await run('crash-once'))[0]).not.toBe(before);
});

it('gives up on a task that crashes twice, and takes the next', async () => {
  const run = start();
  await expect(run('crash')).rejects.toThrow('exit status 3');
  expect(await run('fine')).toHaveLength(2);
});

it('tells a model that cannot be used from a crash', async () => {
  await expect(start()('unusable')).rejects.toThrow(UnusableModelError);
});

it('drops a task that was cancelled while it waited', async () => {
  const run = start();
  const controller = new AbortController();
  const [first, second] = [run('fine'), run('crash', controller.signal)];
  controller.abort(new Error('stale'));
  await first;
  await expect(second).rejects.toThrow('stale');
});

it('lets the process go when it is idle', async () => {
  const run = start(0.001);
  const [pid] = await run('fine');
  await expect.poll(() => isRunning(Number(pid))).toBe(false);
  expect((await run('fine'))[0]).not.toBe(pid);
});

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
