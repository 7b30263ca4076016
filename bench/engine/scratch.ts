import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs a benchmark in a new folder, which is removed afterwards. */
export async function inScratchFolder(benchmark: (folder: string) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'citeproof-bench-'));
  try {
    await benchmark(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}
