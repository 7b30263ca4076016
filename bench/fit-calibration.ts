// Fits the local judge's calibration on all the English rows, and writes it into the source. `--profile` picks one.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { settingsSchema } from '../server/src/engine';
import { FITTED } from '../server/src/judges/local/calibration';
import { openModels } from './accuracy/engine-run';
import { ENGLISH_SETS, readEvalRows } from './accuracy/eval-rows';
import { collectSamples, fitCalibration } from './accuracy/fit';

const TARGET = join(__dirname, '../server/src/judges/local/calibration.json');

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { profile: { type: 'string' }, data: { type: 'string' } } });
  const { profile } = settingsSchema.parse({ profile: values.profile });
  const samples = await collectSamples(readEvalRows(ENGLISH_SETS, values.data), profile, openModels());
  const calibration = fitCalibration(samples, profile);
  writeFileSync(TARGET, `${JSON.stringify({ ...FITTED, [profile]: calibration }, undefined, 2)}\n`);
  console.log(calibration);
}

void main();
