import { describeClaim, type Report } from '../../engine';
import { shortened } from '../passages';
import type { Session } from '../session';
import { applyInEditor } from '../workspace-edit';

const MOST_SOURCES_OFFERED = 3;

export async function askStrongerJudge(session: Session, report: Report, id: string): Promise<void> {
  const { engine, editor, drafts } = session;
  const claim = await paidRun(session, 'Asking a stronger judge', (signal) =>
    engine.askStrongerJudge(report, id, signal),
  );
  if (!claim) return;
  editor.tell([`The ${claim.judge} judge: ${describeClaim(claim)}`, session.notices.spending].join(' ').trim());
  await drafts.check(report.path);
}

export async function findSource(session: Session, report: Report, id: string): Promise<string[] | void> {
  const { engine, editor } = session;
  const found = await paidRun(session, 'Looking for a source', (signal) =>
    engine.findSource(report, id, { web: true, signal }),
  );
  if (!found) return;
  const offered = found.filter(({ fix }) => fix).slice(0, MOST_SOURCES_OFFERED);
  if (offered.length === 0) return editor.tell('No source was found that supports this claim.');
  const choices = offered.map(({ source }, index) => `Cite ${index + 1}: ${shortened(source, 30)}`);
  const quotes = offered.map(
    ({ source, title, quote }, index) =>
      `(${index + 1}) ${title ? `${shortened(title, 80)}, ${source}` : source}: “${shortened(quote, 240)}”`,
  );
  const choice = await editor.ask(`Support was found. ${quotes.join(' ')}`, ...choices);
  const fix = offered.find((_, index) => choices[index] === choice)?.fix;
  if (fix) return applyInEditor(session, fix);
}

export async function rewrite(session: Session, report: Report, id: string): Promise<string[] | void> {
  const { engine, editor } = session;
  const fix = await paidRun(session, 'Rewriting to match the source', (signal) => engine.rewrite(report, id, signal));
  if (!fix) return;
  // A model wrote the sentence, so the writer reads it before it goes into the draft.
  const question = `${fix.title} This wording was checked against the source.`;
  if ((await editor.ask(question, 'Use it', 'Keep mine')) === 'Use it') return applyInEditor(session, fix);
}

async function paidRun<Result>(
  { engine, editor, notices }: Session,
  title: string,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  engine.startRun();
  try {
    return await editor.withProgress(title, ({ signal }) => work(signal));
  } finally {
    notices.noteSpending();
  }
}
