import fs from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../engine';
import { findDrafts } from '../drafts';
import type { Session } from '../session';
import { checkAndReport, type CheckFlags } from './check';

// Polling sees files that do not exist yet, editors that save by renaming, and network drives.
const POLL_MS = 300;
const POLLS_BETWEEN_LISTINGS = 7;
const CLEAR_SCREEN = '\u001b[2J\u001b[H';

/** Each watched file's size and time, as they were before the last check read it. */
type Stamps = Map<string, string>;

/** Checks again and again, until the session is interrupted. */
export async function watch(session: Session, paths: string[], flags: CheckFlags): Promise<never> {
  const { engine, terminal } = session;
  let drafts = await findDrafts(session, paths);
  let stamps: Stamps = new Map();
  for (;;) {
    if (terminal.colour && !flags.output) terminal.write(CLEAR_SCREEN);
    const startedMs = Date.now();
    const { reports } = await checkAndReport({ ...session }, drafts, flags);
    const files = [...drafts, ...reports.flatMap((report) => report.dependencies)];
    stamps = await stampAll(flags.sources ? [...files, flags.sources] : files, stamps, startedMs);
    terminal.notify('Watching for changes. Press Ctrl-C to stop.');
    drafts = await nextChange(session, paths, drafts, stamps);
    engine.invalidate();
  }
}

/** A file that is new to the watch and was written during the check gets a stamp that matches nothing. */
async function stampAll(files: string[], earlier: Stamps, startedMs: number): Promise<Stamps> {
  const stamps: Stamps = new Map();
  for (const file of new Set(files)) stamps.set(file, earlier.get(file) ?? (await stampOf(file, startedMs)));
  return stamps;
}

async function stampOf(file: string, unreadSinceMs = Infinity): Promise<string> {
  const info = await fs.stat(file).catch(() => undefined);
  if (!info) return 'absent';
  return info.ctimeMs >= unreadSinceMs ? 'unread' : `${info.size} ${info.mtimeMs} ${info.ctimeMs}`;
}

/** Gives the drafts as they now are, once there has been a change and the files have come to rest. */
async function nextChange(session: Session, paths: string[], drafts: string[], stamps: Stamps): Promise<string[]> {
  let changed = false;
  for (let poll = 1; ; poll++) {
    await sleep(POLL_MS, undefined, { signal: session.signal });
    if (await refresh(stamps)) {
      changed = true;
    } else if (changed || poll % POLLS_BETWEEN_LISTINGS === 0) {
      const listed = await listAgain(session, paths, drafts);
      if (changed || listed.join('\n') !== drafts.join('\n')) return listed;
    }
  }
}

/** Says whether any file has changed. */
async function refresh(stamps: Stamps): Promise<boolean> {
  const changes = [...stamps].map(async ([file, before]) => {
    const now = await stampOf(file);
    stamps.set(file, now);
    return now !== before;
  });
  return (await Promise.all(changes)).includes(true);
}

/** A draft that has gone stays on the list, so that the check says so and its return is noticed. */
async function listAgain(session: Session, paths: string[], drafts: string[]): Promise<string[]> {
  try {
    return await findDrafts(session, paths);
  } catch (error) {
    if (error instanceof UserError) return drafts;
    throw error;
  }
}
