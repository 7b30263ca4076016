import type { Passage } from '../../server/src/evidence/passage';
import { createRetriever } from '../../server/src/evidence/retriever';
import type { ModelProcess } from '../../server/src/judges/local/model-process';
import { STOCK_JUDGE } from '../../server/src/judges/local/pins';
import { read } from '../../server/src/judges/local/reading';
import { fillWindow } from '../../server/src/judges/local/windows';
import { sha256 } from '../../server/src/text/hash';
import { statusOf } from '../../server/src/verdict/truth-table';
import { DEFAULT_THRESHOLDS } from '../../server/src/verdict/verdict';
import { modelFolder } from '../../test/support/model-folder';
import type { CheckedRow } from './engine-run';
import type { EvalRow } from './eval-rows';

const WINDOW_WORDS = 130;

/** The baseline: a stock NLI model's own probabilities, on the best sentences by keyword, and the truth table. */
export async function checkWithStockModel(rows: readonly EvalRow[], models: ModelProcess): Promise<CheckedRow[]> {
  const folder = await modelFolder(STOCK_JUDGE);
  const checked: CheckedRow[] = [];
  for (const row of rows) {
    const window = await keywordWindow(row);
    const reading = await read(row.claim, window, (premise, hypothesis) =>
      models.run('classify', folder, { premise, hypothesis }),
    );
    const chance = (logOdds = -Infinity): number => 1 / (1 + Math.exp(-logOdds));
    const scores = { supported: chance(reading?.support), contradicted: chance(reading?.conflict) };
    const evidence = window.map((passage) => ({ ...passage, quote: passage.text }));
    checked.push({ row, claim: { ...scores, status: statusOf(scores, DEFAULT_THRESHOLDS), reasons: [], evidence } });
  }
  return checked;
}

export async function keywordWindow({ claim, source }: EvalRow): Promise<Passage[]> {
  const ranked = await createRetriever({}).rank(claim, { key: '1', text: source, hash: sha256(source) });
  return fillWindow(
    ranked.toSorted((a, b) => b.relevance - a.relevance),
    WINDOW_WORDS,
  );
}
