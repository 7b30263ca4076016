import { basename } from 'node:path';
import { type Location, Range } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { Report, ReportedEvidence } from '../engine';
import { SOURCE_SCHEME, type SourceQuery } from '../protocol';
import type { Session } from './session';

/** "[1] Harbour report, 2026-02-03, p. 12" */
export function labelOf(report: Report, evidence: Pick<ReportedEvidence, 'source' | 'page' | 'time' | 'line'>): string {
  const { source: key, page, time, line } = evidence;
  const { title, date, path, url } = report.sources[key] ?? {};
  const name = title ?? url ?? (path && basename(path));
  const place = page ? `p. ${page}` : time ? `at ${time}` : line && `line ${line}`;
  const source = name === key || url === key ? name : name ? `[${key}] ${name}` : `Source [${key}]`;
  return [source, date, place].filter(Boolean).join(', ');
}

/** No editor can put its cursor in a PDF, so a client that is able to is sent to the text that was read out of it. */
export function locationOfPassage(
  { editor, documents }: Session,
  report: Report,
  { source: key, start, end, line, location }: ReportedEvidence,
): Location | undefined {
  if (!editor.reviews || line !== undefined) return location && documents.locationOf(location);
  const query: SourceQuery = { uri: documents.uriOf(report.path), key, start, end };
  const { title, path } = report.sources[key] ?? {};
  const name = shortened(title ?? (path ? basename(path) : `Source ${key}`), 60).replace(/[/\\]+/g, ' ');
  const uri = URI.from({ scheme: SOURCE_SCHEME, path: `/${name}.txt`, query: JSON.stringify(query) });
  return { uri: uri.toString(), range: Range.create(0, 0, 0, 0) };
}

/** On one line. */
export function shortened(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length <= length ? line : `${line.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}
