import type { Engine, EngineOptions } from './engine/api';
import { applyEdits } from './engine/apply-edits';
import { askStrongerJudge, findSource, rewrite } from './engine/assistance';
import { check } from './engine/check';
import { diagnose, testJudge } from './engine/doctor';
import { fetchSources } from './engine/fetch';
import { bulkFix, countLinks, fixesFor, supplySource } from './engine/fixes';
import type { Host } from './engine/host';
import { initSources } from './engine/init-sources';
import { keyAt, listSources, renameKey } from './engine/keys';
import { listDrafts } from './engine/list-drafts';
import { createParts, reconfigure } from './engine/parts';
import { questionsOn, sourceOf } from './engine/review';
import { revoke, sign } from './engine/signing';
import { UserError } from './engine/user-error';

export type * from './engine/api';
export { describeClaim, describeSignOff } from './engine/describe-claim';
export type { Host } from './engine/host';
export { isClaimsFile } from './engine/load';
export type * from './engine/report';
export { JUDGE_NAMES, settingsSchema, type JudgeName, type Settings, type SettingsInput } from './engine/settings';
export { describeSummary, mergeSummaries } from './engine/summary';
export { docsPageOf } from './findings/kinds';
export type { Severity } from './findings/severity';
export { actionSchema, type Action, type ActionFix, type EditFix, type FileEdit, type Fix } from './fixes/fix';
export type { Notice } from './judges/remote/remote-judge';
export { describeSpending, type Spending } from './judges/remote/spending';
export { STATUSES, type Status } from './verdict/verdict';
export { UserError };

/** Making an engine reads no file and starts no process. The caller must dispose of it. */
export function createEngine(host: Host, options: EngineOptions): Engine {
  const parts = createParts(host, options);
  const { buffers, judges, library, neighbours, sessions, shelf } = parts;

  function invalidate(path?: string): void {
    if (path !== undefined) library.forget(path);
    shelf.forget(path);
    neighbours.forget();
    sessions.outdate();
  }

  return {
    configure: (changes) => reconfigure(parts, { ...parts.options, ...changes }),
    setBuffer(path, text) {
      if (buffers.set(path, text)) sessions.outdate(path);
    },
    invalidate,

    listDrafts: (path) => listDrafts(parts, path),
    check: (path, checkOptions) => check(parts, path, checkOptions),

    fixes: (report, id, signal) => fixesFor(parts, report, id, signal),
    bulkFix: async (report, kind, ids) => bulkFix(report, kind, ids),
    supplySource: async (report, key, content) => supplySource(report, key, content),
    initSources: (path) => initSources(parts, path),
    countLinks: async (report) => countLinks(report),
    applyEdits: (edits) => applyEdits(host.files, edits).finally(() => edits.forEach(({ path }) => invalidate(path))),

    sign: (report, id, request) => sign(parts, report, id, request),
    revoke: (report, id) => revoke(parts, report, id),

    source: (report, key) => sourceOf(report, key),
    listSources: (path) => listSources(parts, path),
    keyAt: (path, offset) => keyAt(parts, path, offset),
    renameKey: (path, offset, newKey) => renameKey(parts, path, offset, newKey),

    fetch: (path, fetchOptions) => fetchSources(parts, path, fetchOptions),
    askStrongerJudge: (report, id, signal) => askStrongerJudge(parts, report, id, signal),
    findSource: (report, id, findOptions) => findSource(parts, report, id, findOptions),
    rewrite: (report, id, signal) => rewrite(parts, report, id, signal),
    secondLook: async (report) => questionsOn(report),

    missingModels: () => judges.local.missingModels().catch(forTheUser()),
    downloadModels: (download = {}) =>
      judges.local
        .download(download)
        .catch(forTheUser(download.signal))
        .finally(() => sessions.outdate()),
    testJudge: (name, signal) => testJudge(parts, name, signal),
    diagnose: () => diagnose(parts),
    spending: () => judges.remote.spending(),
    startRun: () => judges.remote.startRun(),
    async dispose() {
      judges.local.dispose();
      host.dispose();
    },
  };
}

/** The model store's errors already have messages that are fit for the user. */
function forTheUser(signal?: AbortSignal): (error: unknown) => never {
  return (error) => {
    signal?.throwIfAborted();
    throw new UserError((error as Error).message, { cause: error });
  };
}
