import { expect } from 'vitest';
import type { EditFix, Engine, Fix, Report } from '../../server/src/engine';
import { applyReplacements } from '../../server/src/text/span';
import { memoryEngine, type MemoryEngineOptions } from './memory-engine';

export const DRAFT = '/desk/draft.md';
export const SOURCES = '/desk/sources.yaml';
export const HARBOUR = `1: The ferry runs daily. The average crossing took 14 minutes. The pier is not open at night.
2: The council repaired the lighthouse. The keeper said "we will rebuild the whole sea wall before the winter".
`;

/** A draft in a project whose sources are about an invented harbour. */
export function story(draft: string, others: Record<string, string | Uint8Array> = {}, options?: MemoryEngineOptions) {
  const made = memoryEngine({ [DRAFT]: draft, [SOURCES]: HARBOUR, ...others }, options);
  return { ...made, check: (path = DRAFT) => made.engine.check(path) };
}

export const statusesOf = (report: Report) => report.claims.map(({ status }) => status);

/** Without the hints on unused sources, which most small drafts have. */
export const codesOf = (report: Report) =>
  report.findings.map(({ code }) => code).filter((code) => code !== 'unused-source');

export const findingOf = (report: Report, code: string) => report.findings.find((finding) => finding.code === code)!;

export const titlesOf = (fixes: Fix[]) => fixes.map(({ title }) => title);

export async function fixTitled(engine: Engine, report: Report, id: string, title: string) {
  const fixes = await engine.fixes(report, id);
  expect(titlesOf(fixes)).toContainEqual(expect.stringContaining(title));
  return fixes.find((fix) => fix.title.includes(title)) as EditFix;
}

/** The text of the first file that the fix edits. */
export const textAfter = ({ edits: [edit] }: EditFix) => applyReplacements(edit!.before ?? '', edit!.replacements);
