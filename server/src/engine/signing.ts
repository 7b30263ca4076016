import { kindOf } from '../findings/kinds';
import { pathInProject } from '../project/project';
import { makeSignOff, type Signable } from '../signoffs/sign-off';
import { removeSignOffs, writeSignOff, type StoredSignOff } from '../signoffs/store';
import type { SignOffRequest } from './api';
import { fileError } from './buffers';
import type { Finding } from './collect-findings';
import type { LoadedFile } from './loaded';
import type { Parts } from './parts';
import type { Report } from './report';
import { signableClaim, signableFinding } from './signables';
import { subjectOf, type Subject } from './subjects';
import { UserError } from './user-error';

const MAX_NOTE_LENGTH = 10_000;

export async function sign(
  parts: Parts,
  report: Report,
  id: string,
  { by, reason, decision }: SignOffRequest,
): Promise<void> {
  const subject = subjectOf(report, id);
  if (by.trim() === '') throw new UserError('A sign-off needs the name of the person who decides.');
  if (by.length + (reason?.length ?? 0) > MAX_NOTE_LENGTH) {
    throw new UserError(`The name and the reason may have ${MAX_NOTE_LENGTH} characters together. Shorten the reason.`);
  }
  if (subject.item && !subject.item.basis.verdict)
    throw new UserError('This claim is still being checked. Wait for its verdict.');
  if (subject.finding) refuseUnlessSignable(subject.finding, decision);
  const { signable, file, folder, earlier } = await readAfresh(parts, subject);
  const draft = pathInProject(subject.loaded.surroundings.project, file.path);
  // The latest decides, so a clock that runs behind a colleague's must not bury this one.
  const at = new Date(Math.max(parts.host.clock.now().getTime(), ...earlier.map((one) => Date.parse(one.at) + 1)));
  const signOff = makeSignOff(signable, {
    draft,
    decision,
    by: by.trim(),
    at: at.toISOString(),
    reason: reason?.trim() || undefined,
  });
  await change(parts, folder, () => writeSignOff(parts.host.files, folder, signOff, earlier));
}

export async function revoke(parts: Parts, report: Report, id: string): Promise<void> {
  const { folder, earlier } = await readAfresh(parts, subjectOf(report, id));
  if (earlier.length === 0) throw new UserError(`There is no sign-off on "${id}" to revoke.`);
  await change(parts, folder, () => removeSignOffs(parts.host.files, earlier));
}

function refuseUnlessSignable({ code, blocking }: Finding, decision: SignOffRequest['decision']): void {
  if (decision === 'reject') throw new UserError('Only a claim can be rejected.');
  if (kindOf(code)?.fixed) throw new UserError('A broken file cannot be signed off. Mend it.');
  if (!blocking) throw new UserError(`This finding (${code}) does not block publishing, so it needs no sign-off.`);
}

/** From the disk, since a colleague may have signed after the report was made. */
async function readAfresh(
  { shelf }: Parts,
  { loaded, item, finding }: Subject,
): Promise<{ signable: Signable; file: LoadedFile; folder: string; earlier: StoredSignOff[] }> {
  const { project, thresholds } = loaded.surroundings;
  const stored = await shelf.read(project.folder);
  const [damaged] = stored.damaged;
  if (damaged) throw new UserError(`${damaged.path}: ${damaged.message}`);
  const file = item ? item.file : finding.owner;
  const signable = item ? signableClaim(item, thresholds) : signableFinding(finding.id, finding.code, finding);
  const ledger = await shelf.ledgerOf(project.folder, stored, pathInProject(project, file.path));
  const leftBehind = item ? ledger.leftBehind(file.draft?.claims ?? []).get(signable.id) : finding.signed;
  const ids = new Set([signable.id, leftBehind?.id ?? signable.id]);
  return { signable, file, folder: stored.folder, earlier: [...ids].flatMap((id) => ledger.of(id)) };
}

async function change({ sessions }: Parts, folder: string, write: () => Promise<void>): Promise<void> {
  try {
    await write();
  } catch (error) {
    throw fileError(folder, 'written', error);
  } finally {
    sessions.outdate();
  }
}
