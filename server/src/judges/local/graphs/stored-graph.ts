import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { nodeFiles } from '../../../host/node-files';
import { sha256 } from '../../../text/hash';
import { GRAPH_VERSION } from '../pins';

/** The graph's file beside the weights, built if it is missing or damaged; or its bytes, where it cannot be kept. */
export async function storedGraph(weightsPath: string, build: () => Uint8Array): Promise<string | Uint8Array> {
  const path = join(weightsPath, '..', `citeproof-${GRAPH_VERSION}.graph`);
  const { size, mtimeMs } = await stat(weightsPath);
  const stamp = (hash: string): string => `${hash} ${size} ${Math.floor(mtimeMs / 1000)}`;
  try {
    const hash = createHash('sha256');
    await pipeline(createReadStream(path), hash);
    if (stamp(hash.digest('hex')) === (await readFile(`${path}.stamp`, 'utf8'))) return path;
  } catch {
    // It has not been built yet.
  }
  const graph = build();
  try {
    await nodeFiles.write(path, graph);
    await nodeFiles.write(`${path}.stamp`, stamp(sha256(graph)));
    return path;
  } catch {
    return graph;
  }
}
