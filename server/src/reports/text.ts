import pc from 'picocolors';
import { describeSignOff, type Report } from '../engine';
import { entriesOf, type Entry } from './entries';
import { harmlessLine } from './harmless';
import { displayPath, wasPassedOver, type Run } from './run';
import { describeOrigin, describeRun } from './wording';

export interface TextOptions {
  colour: boolean;
  /** Leaves out what needs nobody's attention. */
  quiet?: boolean;
}

type Colours = ReturnType<typeof pc.createColors>;

const SEVERITY_COLOURS = { error: 'red', warning: 'yellow', information: 'blue', hint: 'cyan' } as const;
const QUOTES_SHOWN = 3;

export function textReport(run: Run, { colour, quiet }: TextOptions): string {
  const colours = pc.createColors(colour);
  const blocks = run.reports.flatMap((report) => {
    const listed = entriesOf(report)
      .filter((entry) => (!quiet || entry.severity) && !(entry.claim && wasPassedOver(entry.claim, run)))
      .map((entry) => [heading(entry, run.folder, colours), ...details(entry, report, run.folder, colours)]);
    const passedOver = report.claims.filter((claim) => wasPassedOver(claim, run)).length;
    if (passedOver === 0) return listed;
    const place = harmlessLine(displayPath(report.path, run.folder));
    const count = `(${passedOver} of ${report.claims.length} claims, which no judge has read)`;
    return [...listed, [`${place}: ${colours.bold(colours.yellow('unchecked'))} ${count}`]];
  });
  return `${[...blocks, summary(run, colours)].map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function heading(entry: Entry, folder: string, colours: Colours): string {
  const start = entry.range?.start;
  const place = displayPath(entry.path, folder) + (start ? `:${start.line + 1}:${start.character + 1}` : '');
  const calm = entry.code === 'supported' ? 'green' : 'gray';
  const paint = colours[entry.severity ? SEVERITY_COLOURS[entry.severity] : calm];
  const notes = [
    entry.claim?.ignored && 'ignored',
    !entry.claim && (entry.blocking ? 'blocks publishing' : entry.severity),
    entry.claim && entry.claim.supported !== null && entry.claim.judge !== 'local' && `judge ${entry.claim.judge}`,
    (entry.claim ?? entry.blocking) && `id ${entry.id}`,
  ].filter(Boolean);
  const aside = notes.length > 0 ? ` ${colours.dim(harmlessLine(`(${notes.join(', ')})`))}` : '';
  return `${harmlessLine(place)}: ${colours.bold(paint(entry.code))}${aside}`;
}

/** No line begins with the user's text, which a CI runner could take for a command. */
function details(entry: Entry, report: Report, folder: string, colours: Colours): string[] {
  const { claim, signOff } = entry;
  const onlyNearest = entry.code === 'unsupported';
  // A green rests on all of its quotes, so none may be left out.
  const quoted = entry.code === 'supported' ? entry.evidence : entry.evidence.slice(0, QUOTES_SHOWN);
  const line = (label: string, text: string): string => `  ${colours.dim(label.padEnd(7))} ${text}`;
  return [
    ...(claim ? [line('claim', colours.bold(harmlessLine(`${claim.text} [${claim.cites.join(', ')}]`)))] : []),
    ...entry.reasons.map((reason) => line('reason', harmlessLine(reason))),
    ...quoted.map((evidence) => {
      const origin = colours.dim(harmlessLine(describeOrigin(evidence, report, folder)));
      return line(onlyNearest ? 'nearest' : 'quote', `“${harmlessLine(evidence.quote)}” ${origin}`);
    }),
    ...(signOff ? [line('editor', harmlessLine(describeSignOff(signOff)))] : []),
  ];
}

function summary(run: Run, colours: Colours): string[] {
  const [headline = '', ...rest] = describeRun(run).map(harmlessLine);
  const { publishable, claims } = run.summary;
  const paint = !publishable ? colours.red : claims > 0 ? colours.green : String;
  return [colours.bold(paint(headline)), ...rest];
}
