import { execFileSync } from 'node:child_process';

export interface RunningProcess {
  command: string;
  megabytes: number;
}

/** A process and all that it started, itself first, each with its resident memory. It needs a POSIX `ps`. */
export function processTree(pid: number | undefined): RunningProcess[] {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const below = (id: string): RunningProcess[] =>
    rows
      .filter(([own]) => own === id)
      .flatMap(([, , kilobytes, ...args]) => [
        { command: args.join(' '), megabytes: (Number(kilobytes) * 1024) / 1e6 },
        ...rows.filter(([, parent]) => parent === id).flatMap(([child = '']) => below(child)),
      ]);
  return below(String(pid));
}
