import {
  type CompletionItem,
  CompletionItemKind,
  type Location,
  type Range,
  type ReferenceParams,
  type RenameParams,
  type TextDocumentPositionParams,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { KeyUses, SourceSummary } from '../engine';
import { isDraft } from './documents';
import type { Session } from './session';
import { workspaceEditOf } from './workspace-edit';

const LOOK_BACK = 200;
const KEY_TAIL = /^[\p{L}\p{N}_]*(?:[:./+-][\p{L}\p{N}_]+)*/u;

/** Each way to cite: what stands before the cursor, ending in the part of the key that is typed, and the keys that fit. */
const MARKERS = [
  { before: /(?:^|[^\p{L}\p{N}_.@\\])@\{([^{}\s]*)$/u, fits: /^[^{}\s]+$/ },
  { before: /(?:^|[^\p{L}\p{N}_.@\\])@([^\s@[\]{};,]*)$/u, fits: /^[^{}\s]+$/, bracesUnless: /^\w+(?:[:./+-]\w+)*$/ },
  { before: /\[\^([^\s[\]]*)$/, fits: /^[^\s[\]]+$/ },
  { before: /(?<![[!\\]|^\s*[-*+] )\[(?:\d+ ?[,;–-] ?)*(\d*)$/, fits: /^\d+$/ },
];

export async function completeKey(session: Session, params: TextDocumentPositionParams): Promise<CompletionItem[]> {
  const { position } = params;
  const path = session.documents.pathOf(params.textDocument.uri);
  const document = session.documents.at(path);
  if (!document || !isDraft(document)) return [];
  const at = (shift: number): Range['start'] => ({ ...position, character: Math.max(0, position.character + shift) });
  const before = document.getText({ start: at(-LOOK_BACK), end: position });
  const marker = MARKERS.find((one) => one.before.test(before));
  if (!marker) return [];

  const typed = marker.before.exec(before)?.[1] ?? '';
  const rest = KEY_TAIL.exec(document.getText({ start: position, end: at(LOOK_BACK) }))?.[0] ?? '';
  const range = { start: at(-typed.length), end: at(rest.length) };
  const sources = await session.engine.listSources(session.drafts.hostOf(path));
  return sources
    .filter(({ key }) => marker.fits.test(key))
    .map((source) => completionOf(source, range, marker.bracesUnless?.test(source.key) === false));
}

function completionOf(
  { key, title, authors = [], date }: SourceSummary,
  range: Range,
  braced: boolean,
): CompletionItem {
  return {
    label: key,
    kind: CompletionItemKind.Reference,
    detail: title,
    documentation: [authors.join(', '), date].filter(Boolean).join(', ') || undefined,
    // A writer remembers the title or the author sooner than the key.
    filterText: [key, title, ...authors].filter(Boolean).join(' '),
    sortText: /^\d+$/.test(key) ? key.padStart(8, '0') : key,
    textEdit: { range, newText: braced ? `{${key}}` : key },
  };
}

export async function findEntry(session: Session, params: TextDocumentPositionParams): Promise<Location | null> {
  const entry = (await keyAt(session, params))?.entry;
  return entry ? session.documents.locationOf(entry) : null;
}

export async function findUses(session: Session, params: ReferenceParams): Promise<Location[] | null> {
  const key = await keyAt(session, params);
  if (!key) return null;
  const entries = params.context.includeDeclaration && key.entry ? [key.entry] : [];
  return [...entries, ...key.uses].map((place) => session.documents.locationOf(place));
}

export async function prepareRename(
  session: Session,
  params: TextDocumentPositionParams,
): Promise<{ range: Range; placeholder: string } | null> {
  const key = await keyAt(session, params);
  return key ? { range: key.at.range, placeholder: key.key } : null;
}

export async function renameKey(session: Session, params: RenameParams): Promise<WorkspaceEdit | null> {
  const place = placeOf(session, params);
  if (!place) return null;
  return workspaceEditOf(session, await session.engine.renameKey(place.path, place.offset, params.newName));
}

async function keyAt(session: Session, params: TextDocumentPositionParams): Promise<KeyUses | undefined> {
  const place = placeOf(session, params);
  return place && session.engine.keyAt(place.path, place.offset);
}

function placeOf(
  { documents }: Session,
  params: TextDocumentPositionParams,
): { path: string; offset: number } | undefined {
  const path = documents.pathOf(params.textDocument.uri);
  const offset = documents.at(path)?.offsetAt(params.position);
  return offset === undefined ? undefined : { path, offset };
}
