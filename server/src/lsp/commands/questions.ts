import type { Question } from '../../engine';
import { requireReport } from '../items';
import type { Session } from '../session';

export async function secondLook(session: Session, path: string): Promise<Question[]> {
  const { engine, editor } = session;
  const questions = await engine.secondLook(await requireReport(session, path));
  if (!editor.reviews)
    editor.tell(questions.map(({ question }) => question).join('\n') || 'There is nothing to ask about this draft.');
  return questions;
}

export async function diagnose({ engine, editor, checking }: Session): Promise<void> {
  await checking.ready();
  const { lines } = await engine.diagnose();
  const text = lines.map(({ label, value, ok }) => `${ok ? '✓' : '✗'} ${label}: ${value}`).join('\n');
  if (editor.reviews) editor.log(`\n${text}`);
  else editor.tell(text);
}
