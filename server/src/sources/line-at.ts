import type { Source } from './source';

/** The line of `source.path`, from 1, that holds an offset. `undefined` where the text is not the file's own. */
export function lineAt(source: Pick<Source, 'text' | 'firstLine'>, offset: number): number | undefined {
  if (source.firstLine === undefined) return undefined;
  const lineEnd = /\r\n?|\n/g;
  let line = source.firstLine;
  while (lineEnd.test(source.text) && lineEnd.lastIndex <= offset) line++;
  return line;
}
