import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';

export const ENGLISH_SETS = ['wice', 'scifact', 'citation-integrity', 'vitaminc', 'equate', 'factcheck-bench'];
export const DEFAULT_DATA_FOLDER = resolve(__dirname, '../../../shared/eval/dev');

const evalRow = z.object({
  id: z.string(),
  set: z.string(),
  claim: z.string(),
  source: z.string(),
  label: z.enum(['supported', 'contradicted', 'unsupported', 'not_supported']),
  evidence: z.array(z.string()).nullish(),
});
export type EvalRow = z.infer<typeof evalRow>;

export function readEvalRows(sets: readonly string[], folder = DEFAULT_DATA_FOLDER): EvalRow[] {
  return sets.flatMap((set) => {
    const path = join(folder, `${set}.jsonl`);
    if (!existsSync(path)) throw new Error(`${path} is missing. docs/accuracy.md says what the data is.`);
    const lines = readFileSync(path, 'utf8').split('\n');
    return lines.filter((line) => line.trim() !== '').map((line) => evalRow.parse(JSON.parse(line)));
  });
}
