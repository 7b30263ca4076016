import type { Report } from '../engine';
import { entriesOf, type Entry } from './entries';
import { harmlessLine } from './harmless';
import { displayPath, wasPassedOver, type Run } from './run';
import { describeOrigin, describeRun } from './wording';

const LEVELS = { error: 'error', warning: 'warning', information: 'notice', hint: 'notice' } as const;

/** Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request. */
export function githubReport(run: Run): string {
  const annotations = run.reports.flatMap((report) =>
    entriesOf(report).flatMap((entry) =>
      entry.severity && !isToldElsewhere(entry, run)
        ? [annotation(LEVELS[entry.severity], entry, report, run.folder)]
        : [],
    ),
  );
  const failures = run.failures.map(({ message }) => command('error', { title: 'Citeproof' }, [message]));
  return [...failures, ...annotations, ...describeRun(run).map(harmlessLine), ''].join('\n');
}

/** GitHub shows only the first few annotations, so one cause must not take them all. */
function isToldElsewhere({ claim }: Entry, run: Run): boolean {
  return claim !== undefined && (claim.reportedOnce ?? wasPassedOver(claim, run));
}

function annotation(level: string, entry: Entry, report: Report, folder: string): string {
  const properties = { file: displayPath(entry.path, folder), ...place(entry), title: `Citeproof: ${entry.code}` };
  const quotes = entry.evidence
    .slice(0, 1)
    .map((evidence) => `Source: “${evidence.quote}” ${describeOrigin(evidence, report, folder)}`);
  const claim = entry.claim ? [`Claim ${entry.id}: ${entry.claim.text}`] : [];
  return command(level, properties, [entry.message, ...claim, ...quotes]);
}

/** GitHub takes columns only within one line. */
function place({ range }: Entry): Record<string, number> {
  if (!range) return {};
  const { start, end } = range;
  const lines = { line: start.line + 1, endLine: end.line + 1 };
  return start.line === end.line ? { ...lines, col: start.character + 1, endColumn: end.character + 1 } : lines;
}

function command(name: string, properties: Record<string, string | number>, lines: string[]): string {
  const list = Object.entries(properties).map(
    ([key, value]) => `${key}=${escapeLine(String(value)).replace(/[:,]/g, encodeURIComponent)}`,
  );
  return `::${name} ${list.join(',')}::${lines.map(escapeLine).join('%0A')}`;
}

function escapeLine(text: string): string {
  return harmlessLine(text).replaceAll('%', '%25');
}
