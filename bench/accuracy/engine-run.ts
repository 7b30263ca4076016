import { dirname, join } from 'node:path';
import { createEngine, settingsSchema, type ReportedClaim, type SettingsInput } from '../../server/src/engine';
import { createNodeHost } from '../../server/src/host/node-host';
import { userFolders } from '../../server/src/host/user-folders';
import type { Calibration } from '../../server/src/judges/local/calibration';
import { createModelProcess, type ModelProcess } from '../../server/src/judges/local/model-process';
import type { Signals } from '../../server/src/judges/local/signals';
import { built } from '../../test/support/built';
import type { EvalRow } from './eval-rows';
import { rememberingProcess } from './remembering-process';

const BENCH_FOLDER = join(userFolders(process.env).cache, 'bench');

export interface CheckedRow {
  row: EvalRow;
  claim: Pick<ReportedClaim, 'status' | 'supported' | 'contradicted' | 'reasons' | 'evidence'>;
  /** What the local judge weighed, if it was asked. */
  signals?: Signals;
}

export function openModels(): ModelProcess {
  const real = createModelProcess({ workerScript: built('judge-worker'), idleMinutes: 0 });
  return rememberingProcess(real, join(BENCH_FOLDER, 'model-outputs.txt'));
}

/** Checks each row as a claims file, through the engine's own door. */
export async function checkRows(
  rows: readonly EvalRow[],
  { settings, ...localJudge }: { settings: SettingsInput; modelProcess: ModelProcess; calibration?: Calibration },
): Promise<CheckedRow[]> {
  const weighed: Signals[] = [];
  const host = createNodeHost({
    distFolder: dirname(built('judge-worker')),
    localJudge: { ...localJudge, onSignals: (signals) => weighed.push(signals) },
  });
  const engine = createEngine(host, { settings: settingsSchema.parse({ cache: false, ...settings }) });
  const path = join(BENCH_FOLDER, 'row.json');
  const checked: CheckedRow[] = [];
  try {
    if ((settings.judge ?? 'local') === 'local') await engine.downloadModels();
    for (const row of rows) {
      const claims = [{ id: row.id, cites: '1', text: row.claim }];
      engine.setBuffer(path, JSON.stringify({ sources: { 1: row.source }, claims }));
      engine.invalidate(path);
      const report = await engine.check(path);
      if (report.failures[0]) throw new Error(report.failures[0].message);
      checked.push({ row, claim: report.claims[0]!, signals: weighed.splice(0)[0] });
      if (process.stderr.isTTY) process.stderr.write(`${checked.length} of ${rows.length}\r`);
    }
  } finally {
    await engine.dispose();
  }
  return checked;
}
