import os from 'node:os';
import path from 'node:path';
import { percentDecoded } from './lists/identifiers';

/** The absolute path that a writer means, who may use `~`, a `file:` address or Windows' backslashes. */
export function resolveWritten(base: string, written: string): string {
  const plain = /^file:/i.test(written)
    ? percentDecoded(written.replace(/^file:(?:\/\/(?:localhost)?)?(?:\/(?=[a-z]:))?/i, ''))
    : written;
  // On Windows, merely asking about \\host\share sends the user's credentials to that host.
  const local = plain.replaceAll('\\', '/').replace(/^\/{2,}/, '/');
  if (local.startsWith('~/')) return path.join(os.homedir(), local.slice(2));
  const drive = /^([a-z]):\//i.exec(local)?.[1];
  // Where there are no drives, they are where the Windows Subsystem for Linux mounts them.
  if (drive && path.sep === '/') return path.join('/mnt', drive.toLowerCase(), local.slice(3));
  return path.resolve(base, local);
}

/** The last one, two and three names of a path, longest first: what stays the same when a library is moved. */
export function tailsOf(written: string): string[] {
  const plain = /^file:/i.test(written) ? percentDecoded(written) : written;
  const names = plain.split(/[\\/]+/).filter((name) => name && name !== '..' && !name.endsWith(':'));
  return [...new Set([3, 2, 1].map((count) => names.slice(-count).join(path.sep)))];
}
