import { execFileSync } from 'node:child_process';
import { afterAll, afterEach, beforeAll, beforeEach, describe } from 'vitest';
import { built } from '../support/built';
import { findProgram } from '../support/prerequisites';
import { Workbench, type WorkbenchOptions } from '../support/workbench';

/** The tests share one VS Code, and each goes on from where the last left off, because starting one is slow. */
export function describeInVsCode(
  name: string,
  options: WorkbenchOptions | (() => Promise<WorkbenchOptions>),
  tests: (current: () => Workbench) => void,
) {
  describe.skipIf(!findProgram('code-server') || !findProgram('chromium'))(name, () => {
    let workbench: Workbench | undefined;
    let failed = false;
    beforeAll(async () => {
      execFileSync(process.execPath, [built('cli'), 'download'], { stdio: 'pipe' });
      workbench = await Workbench.start(typeof options === 'function' ? await options() : options);
    });
    beforeEach(({ skip }) => skip(failed, 'an earlier step failed'));
    afterEach(async ({ task }) => {
      if (task.result?.state !== 'fail') return;
      failed = true;
      await workbench?.keepTraces(task.name.replace(/\W+/g, '-').slice(0, 40));
    });
    afterAll(() => workbench?.stop());
    tests(() => workbench!);
  });
}
