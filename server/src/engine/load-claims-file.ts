import { z } from 'zod';
import type { Catalogue, Cited } from '../sources/catalogue';
import { parseData } from '../sources/lists/data-tree';
import { createLineIndex } from '../text/line-index';
import type { CheckOptions } from './api';
import { findBasis } from './basis';
import { MAX_CLAIMS_FILE_BYTES } from './limits';
import type { Item, Loaded, LoadedFile } from './loaded';
import type { Parts } from './parts';
import { openSurroundings } from './surroundings';
import { UserError } from './user-error';

const name = z.union([z.string(), z.number().transform(String)], 'must be a string or a number');
const rowSchema = z.object(
  {
    id: name,
    cites: z.union([name.transform((one) => [one]), z.array(name)], 'must be a key, or a list of keys'),
    text: z.string('must be a string'),
    context: z.string('must be a string').optional(),
  },
  'must be an object with "id", "cites" and "text"',
);
const claimsFileSchema = z.object({ claims: z.array(rowSchema, 'must be a list') }, 'must be an object');

export async function loadClaimsFile(
  parts: Parts,
  path: string,
  { sourcesFile }: Pick<CheckOptions, 'sourcesFile'>,
): Promise<Loaded> {
  const text = await parts.buffers.readText(path, MAX_CLAIMS_FILE_BYTES);
  const rows = parseRows(text, path);
  const surroundings = await openSurroundings(parts, { draftPath: path, text, claimsFileText: text, sourcesFile });
  const ledger = await surroundings.ledgerOf(path);
  const file: LoadedFile = { path, text, lines: createLineIndex(text), ledger, items: [], brokenIncludes: [] };
  const claims = await Promise.all(
    rows.map(async ({ id, cites, ...assertion }): Promise<Item> => {
      const citations = cites.flatMap((written) => citationsOf(written, surroundings.catalogue));
      return { id, file, basis: await findBasis({ ...assertion, citations }, surroundings) };
    }),
  );
  const session = parts.sessions.of(path);
  return { path, sourcesFile, session, surroundings, files: [file], claims, pointers: [], unused: [] };
}

function parseRows(text: string, path: string): z.output<typeof rowSchema>[] {
  const parsed = claimsFileSchema.safeParse(parseJson(text, path));
  if (parsed.success) return parsed.data.claims;
  const [issue] = parsed.error.issues;
  const place = issue?.path.length ? z.core.toDotPath(issue.path) : 'it';
  throw new UserError(
    `${path} is not a claims file: ${place} ${issue?.message}. The shape is {sources, claims: [{id, cites, text}]}.`,
  );
}

function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const tree = parseData(text, 'json');
    if (tree.ok) return tree.root.value;
    const { line, character } = createLineIndex(text).positionAt(tree.span.start);
    throw new UserError(`${path}:${line + 1}:${character + 1}: This is not valid JSON: ${tree.message}.`);
  }
}

/** "1, 3" is two keys, unless a source has just that key. */
function citationsOf(written: string, catalogue: Catalogue): Cited[] {
  const keys = catalogue.definitionsOf(written).length > 0 ? [written] : written.split(/[,;]/).map((key) => key.trim());
  return keys.filter(Boolean).map((key) => ({ key, targets: [{ kind: 'key', key }] }));
}
