import { downloadModels } from '../drafts';
import { EXIT, type ExitStatus } from '../exit-status';
import type { Session } from '../session';

export async function download(session: Session): Promise<ExitStatus> {
  await downloadModels(session);
  session.terminal.print('The models are downloaded. The local judge needs no network from now on.');
  return EXIT.ok;
}
