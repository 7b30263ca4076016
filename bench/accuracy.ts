// The real engine over the labelled rows, beside the stock model. docs/accuracy.md gives the method and the flags.
import { parseArgs } from 'node:util';
import { settingsSchema } from '../server/src/engine';
import type { ModelProcess } from '../server/src/judges/local/model-process';
import { sha256 } from '../server/src/text/hash';
import { checkRows, openModels, type CheckedRow } from './accuracy/engine-run';
import { ENGLISH_SETS, readEvalRows, type EvalRow } from './accuracy/eval-rows';
import { collectSamples, fitCalibration, type Profile } from './accuracy/fit';
import { checkWithStockModel } from './accuracy/stock-model';
import { printReliability, printScores, printTargets } from './accuracy/tables';

const FOLDS = 5;
const TEXT = { type: 'string' } as const;
const SWITCH = { type: 'boolean' } as const;

async function main(): Promise<void> {
  const { values: flags } = parseArgs({
    options: {
      judge: TEXT,
      'judge-url': TEXT,
      'judge-model': TEXT,
      budget: TEXT,
      profile: TEXT,
      model: TEXT,
      'multilingual-model': TEXT,
      data: TEXT,
      sets: TEXT,
      rows: TEXT,
      shipped: SWITCH,
      'no-stock': SWITCH,
    },
  });
  const settings = settingsSchema.parse({
    judge: flags.judge,
    judgeUrl: flags['judge-url'],
    judgeModel: flags['judge-model'],
    budget: flags.budget && Number(flags.budget),
    profile: flags.profile,
    model: flags.model,
    multilingualModel: flags['multilingual-model'],
    // A remote judge's answers may have cost money. The local models' outputs are remembered apart.
    cache: (flags.judge ?? 'local') !== 'local',
  });
  const rows = (flags.sets?.split(',') ?? ENGLISH_SETS).flatMap((set) =>
    readEvalRows([set], flags.data, Number(flags.rows ?? Infinity)),
  );
  const modelProcess = openModels();
  const whole = !flags.sets && !flags.rows;
  const refit = whole && settings.judge === 'local' && !settings.model && !flags.shipped;

  const checked = await (refit
    ? crossValidate(rows, settings.profile, modelProcess)
    : checkRows(rows, { settings, modelProcess }));
  printScores(
    `Citeproof, judge ${settings.judge}, ${refit ? `${FOLDS}-fold cross-validation` : 'as shipped'}`,
    checked,
  );
  if (whole) printTargets(checked);
  printReliability(checked);
  if (!flags['no-stock']) printScores('The stock model', await checkWithStockModel(rows, modelProcess));
}

/** Each row is judged with a calibration that saw neither it nor any other row with its source. */
async function crossValidate(rows: EvalRow[], profile: Profile, modelProcess: ModelProcess): Promise<CheckedRow[]> {
  const folds = new Map(rows.map((row) => [row, parseInt(sha256(row.source).slice(0, 8), 16) % FOLDS]));
  const samples = await collectSamples(rows, profile, modelProcess);
  const checked: CheckedRow[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const calibration = fitCalibration(
      samples.filter(({ row }) => folds.get(row) !== fold),
      profile,
    );
    const heldOut = rows.filter((row) => folds.get(row) === fold);
    checked.push(...(await checkRows(heldOut, { settings: { profile }, modelProcess, calibration })));
  }
  return checked.sort((a, b) => rows.indexOf(a.row) - rows.indexOf(b.row));
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
});
