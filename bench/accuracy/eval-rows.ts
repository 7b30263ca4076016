import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { sha256 } from '../../server/src/text/hash';

export const ENGLISH_SETS = ['wice', 'scifact', 'citation-integrity', 'vitaminc', 'equate', 'factcheck-bench'];
const DEFAULT_DATA_FOLDER = resolve(__dirname, '../../../shared/eval/dev');

const evalRow = z.object({
  id: z.string(),
  set: z.string(),
  claim: z.string(),
  source: z.string(),
  label: z.enum(['supported', 'contradicted', 'unsupported', 'not_supported']),
  evidence: z.array(z.string()).nullish(),
});
export type EvalRow = z.infer<typeof evalRow>;

/** `most` takes a fixed sample of each set. */
export function readEvalRows(sets: readonly string[], folder = DEFAULT_DATA_FOLDER, most = Infinity): EvalRow[] {
  return sets.flatMap((set) => {
    const path = join(folder, `${set}.jsonl`);
    if (!existsSync(path)) throw new Error(`${path} is missing. docs/accuracy.md says what the data is.`);
    const lines = readFileSync(path, 'utf8').split('\n');
    const rows = lines.filter((line) => line.trim() !== '').map((line) => evalRow.parse(JSON.parse(line)));
    return rows.length > most ? rows.sort((a, b) => sha256(a.id).localeCompare(sha256(b.id))).slice(0, most) : rows;
  });
}
