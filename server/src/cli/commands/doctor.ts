import type { JudgeName } from '../../engine';
import { harmlessJson, harmlessLine } from '../../reports/harmless';
import { EXIT, type ExitStatus } from '../exit-status';
import type { Session } from '../session';

export interface DoctorFlags {
  format: 'text' | 'json';
  test?: boolean;
  judge?: JudgeName;
  escalateTo?: JudgeName;
}

export async function doctor(session: Session, _paths: string[], flags: DoctorFlags): Promise<ExitStatus> {
  const { engine, terminal, signal } = session;
  const { lines } = await engine.diagnose();
  for (const name of flags.test ? new Set([flags.judge ?? 'local', flags.escalateTo]) : []) {
    if (!name) continue;
    terminal.showProgress(`Testing the ${name} judge`);
    const { ok, message } = await engine.testJudge(name, signal);
    lines.push({ label: `Test of ${name}`, value: message, ok });
  }
  const healthy = lines.every(({ ok }) => ok);
  if (flags.format === 'json') {
    terminal.write(harmlessJson({ ok: healthy, lines }));
  } else {
    const width = Math.max(...lines.map(({ label }) => label.length));
    for (const { label, value, ok } of lines) {
      terminal.write(`${ok ? 'ok  ' : 'mend'}  ${label.padEnd(width)}  ${harmlessLine(value)}\n`);
    }
  }
  return healthy ? EXIT.ok : EXIT.problems;
}
