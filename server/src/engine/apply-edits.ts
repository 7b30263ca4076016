import type { FileEdit } from '../fixes/fix';
import type { Files } from '../ports';
import { decodeFile, type DecodedText } from '../text/decode';
import { applyReplacements } from '../text/span';
import { fileError } from './buffers';
import { UserError } from './user-error';

/** Each file keeps its encoding, and a link stays a link. Nothing is written unless every file is as it was. */
export async function applyEdits(files: Files, edits: readonly FileEdit[]): Promise<void> {
  const writes = await Promise.all(edits.map((edit) => prepare(files, edit)));
  for (const { path, content } of writes) {
    await files.write(path, content).catch((error: unknown) => Promise.reject(fileError(path, 'written', error)));
  }
}

async function prepare(
  files: Files,
  { path, before, replacements }: FileEdit,
): Promise<{ path: string; content: Uint8Array }> {
  const explain = (error: unknown): Promise<never> => Promise.reject(fileError(path, 'read', error));
  const now = (await files.stat(path).catch(explain)) && decodeFile(await files.read(path).catch(explain));
  if (now?.text !== before)
    throw new UserError(`${path} has changed since it was checked, so it was left as it is. Try again.`);
  const text = applyReplacements(before ?? '', replacements);
  return now
    ? { path: await files.realPath(path), content: await encodeLike(now, text, path) }
    : { path, content: Buffer.from(text) };
}

async function encodeLike({ encoding, byteOrderMark }: DecodedText, text: string, path: string): Promise<Uint8Array> {
  const { default: iconv } = await import('iconv-lite');
  const bytes = iconv.encode(text, encoding, { addBOM: byteOrderMark });
  if (iconv.decode(bytes, encoding) === text) return bytes;
  throw new UserError(`${path} is saved as ${encoding}, which cannot hold the new text. Save it as UTF-8 first.`);
}
