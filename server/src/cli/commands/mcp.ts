import { once } from 'node:events';
import path from 'node:path';
import { version } from '../../../../package.json';
import { isClaimsFile } from '../../engine';
import { checkDraft, type SourcesFlag } from '../drafts';
import { EXIT, type ExitStatus } from '../exit-status';
import type { Session } from '../session';
import { runOf } from './check';

/** Serves until the client closes standard input. */
export async function serveMcp(session: Session, paths: string[], flags: SourcesFlag): Promise<ExitStatus> {
  const [{ createMcpServer }, { StdioServerTransport }] = await Promise.all([
    import('../../mcp/server'),
    import('@modelcontextprotocol/sdk/server/stdio.js'),
  ]);
  const [home = process.cwd(), ...others] = paths.map((folder) => path.resolve(folder));
  const server = await createMcpServer({
    engine: session.engine,
    folders: [home, ...others],
    version,
    check(draft, signal, showProgress) {
      const terminal = { ...session.terminal, showProgress };
      return checkDraft({ ...session, terminal, signal }, draft, isClaimsFile(draft) ? {} : flags);
    },
    runOf: (reports) => ({ ...runOf(session, reports), folder: home }),
  });
  try {
    await server.connect(new StdioServerTransport());
    await once(process.stdin, 'end', { signal: session.signal });
  } finally {
    await server.close();
  }
  return EXIT.ok;
}
