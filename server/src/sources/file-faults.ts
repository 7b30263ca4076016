import type { FileInfo } from '../ports';

// Each of these follows a file's name in a message, and ends with the mend.

const MEGABYTE = 1024 * 1024;
export const MAX_TEXT_BYTES = 50 * MEGABYTE;
/** Pictures make a PDF or a Word file large without adding text. */
export const MAX_DOCUMENT_BYTES = 150 * MEGABYTE;

export function faultBeforeReading({ kind, bytes }: FileInfo, maxBytes: number): string | undefined {
  if (kind !== 'file') return `is ${kind === 'folder' ? 'a folder' : 'not an ordinary file'}. Name a file.`;
  if (bytes <= maxBytes) return undefined;
  const size = Math.ceil(bytes / MEGABYTE);
  return `is too large: ${size} MB, and the limit is ${maxBytes / MEGABYTE} MB. Keep only the part that is cited.`;
}

export function faultOfReadError(error: unknown): string {
  const code = error instanceof Error && 'code' in error ? String(error.code) : 'an unknown error';
  if (code === 'EACCES' || code === 'EPERM') return 'cannot be read: permission is denied. Change its permissions.';
  return `cannot be read (${code}). Close any program that holds it, and check again.`;
}

export function faultOfFolder(folder: string): string {
  return `lies outside the project. To have it read, allow the folder ${folder} in your settings, or with --allow-folder.`;
}
