import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Sarif from 'sarif';
import { describeSignOff, docsPageOf, type Range, type Report } from '../engine';
import { isInside } from '../sources/file-view';
import { entriesOf, isAccepted, type Entry } from './entries';
import { displayPath, type Run } from './run';
import { describeOrigin } from './wording';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const BASE_ID = 'SRCROOT';
const LEVELS = { error: 'error', warning: 'warning', information: 'note', hint: 'note' } as const;

/** Lists what needs attention and, as suppressed, what would if it were not signed off or ignored. */
export function sarifReport(run: Run): Sarif.Log {
  const results = run.reports.flatMap((report) =>
    entriesOf(report)
      .filter((entry) => entry.severity ?? entry.code !== 'supported')
      .map((entry) => resultOf(entry, report, run.folder)),
  );
  const rules = [...new Set(results.map((result) => result.ruleId))].map(ruleOf);
  const toolExecutionNotifications = run.failures.map(({ message }) => ({
    level: 'error' as const,
    message: plain(message),
  }));
  return {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Citeproof', version: run.version, rules } },
        originalUriBaseIds: { [BASE_ID]: { uri: pathToFileURL(path.join(run.folder, path.sep)).href } },
        columnKind: 'utf16CodeUnits',
        invocations: [{ executionSuccessful: run.failures.length === 0, toolExecutionNotifications }],
        results,
        properties: { ...run.summary },
      },
    ],
  };
}

function ruleOf(code: string): Sarif.ReportingDescriptor {
  return {
    id: code,
    shortDescription: { text: `Citeproof: ${code.replaceAll('-', ' ')}` },
    help: { text: `See docs/${docsPageOf(code)} in Citeproof's manual.` },
  };
}

function resultOf(entry: Entry, report: Report, folder: string): Sarif.Result & { ruleId: string } {
  const { claim } = entry;
  return {
    ruleId: entry.code,
    level: entry.severity ? LEVELS[entry.severity] : 'note',
    message: plain(claim ? `${entry.message} Claim: “${claim.text}”` : entry.message),
    locations: [{ physicalLocation: physicalLocation(entry.path, entry.range, folder) }],
    relatedLocations: entry.evidence.map((evidence, index) => ({
      id: index + 1,
      message: plain(`“${evidence.quote}” ${describeOrigin(evidence, report, folder)}`),
      physicalLocation: evidence.location && physicalLocation(evidence.location.path, evidence.location.range, folder),
    })),
    partialFingerprints: { 'citeproofId/v1': entry.id },
    suppressions: suppressionsOf(entry),
    properties: { blocking: entry.blocking, judge: claim?.judge },
  };
}

function suppressionsOf(entry: Entry): Sarif.Suppression[] {
  if (entry.severity) return [];
  return entry.signOff && isAccepted(entry)
    ? [{ kind: 'external', justification: describeSignOff(entry.signOff) }]
    : [{ kind: 'inSource' }];
}

function physicalLocation(file: string, range: Range | undefined, folder: string): Sarif.PhysicalLocation {
  const artifactLocation = isInside(folder, file)
    ? { uri: displayPath(file, folder).split('/').map(encodeURIComponent).join('/'), uriBaseId: BASE_ID }
    : { uri: pathToFileURL(file).href };
  const region = range && {
    startLine: range.start.line + 1,
    startColumn: range.start.character + 1,
    endLine: range.end.line + 1,
    endColumn: range.end.character + 1,
  };
  return { artifactLocation, region };
}

/** SARIF reads `[text](target)` in any message as a link. */
function plain(text: string): Sarif.Message {
  return { text: text.replaceAll('](', '\\](') };
}
