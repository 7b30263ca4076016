import { type Hover, type HoverParams, MarkupKind } from 'vscode-languageserver';
import { describeSignOff } from '../engine';
import { STANDING_LABELS } from '../protocol';
import { diagnosticOf } from './diagnostics';
import { type FoundItem, itemsAt, standingOf } from './items';
import { labelOf, shortened } from './passages';
import type { Session } from './session';

const MOST_QUOTES = 3;
const LONGEST_QUOTE = 1000;

interface Style {
  kind: MarkupKind;
  heading(text: string): string;
  prose(text: string): string;
  quote(text: string): string;
}

const MARKDOWN: Style = {
  kind: MarkupKind.Markdown,
  heading: (text) => `**${escapeMarkdown(text)}**`,
  prose: escapeMarkdown,
  quote: (text) => `> ${escapeMarkdown(text)}`,
};

const PLAIN_TEXT: Style = {
  kind: MarkupKind.PlainText,
  heading: (text) => text,
  prose: (text) => text,
  quote: (text) => `“${text}”`,
};

/** The status of the claim under the pointer, the quotes behind it, and each source's title and date. */
export async function hover(session: Session, { textDocument, position }: HoverParams): Promise<Hover | null> {
  const found = await itemsAt(session, session.documents.pathOf(textDocument.uri), { start: position, end: position });
  const shown = found.findLast(({ item }) => 'status' in item) ?? found.find(({ item }) => item.evidence.length > 0);
  if (!shown) return null;
  const formats = session.editor.capabilities.textDocument?.hover?.contentFormat;
  const style = formats?.includes(MarkupKind.Markdown) === false ? PLAIN_TEXT : MARKDOWN;
  const value = [...verdictParagraphs(session, shown, style), ...sourceParagraphs(shown, style)].join('\n\n');
  return { range: shown.item.range, contents: { kind: style.kind, value } };
}

function verdictParagraphs(session: Session, { report, item }: FoundItem, style: Style): string[] {
  if (!('status' in item)) return [];
  const standing = standingOf(item);
  const status = standing === item.status || item.pending ? '' : ` (${STANDING_LABELS[item.status].toLowerCase()})`;
  // VS Code puts the diagnostic's message in the same hover.
  const saidAlready = session.editor.reviews && diagnosticOf(session, report, item) !== undefined;
  const reasons = saidAlready ? [] : [...item.reasons, ...(item.signOff ? [describeSignOff(item.signOff)] : [])];
  const judge = item.supported === null ? '' : style.prose(` · ${item.judge} judge`);
  return [style.heading(STANDING_LABELS[standing] + status) + judge, ...reasons.map((reason) => style.prose(reason))];
}

function sourceParagraphs({ report, item }: FoundItem, style: Style): string[] {
  // A green rests on all of its quotes, so none may be left out.
  const quoted = 'status' in item && item.status === 'supported' ? item.evidence : item.evidence.slice(0, MOST_QUOTES);
  const onlyNear = 'status' in item && item.status === 'unsupported' && quoted.length > 0;
  const unquoted = 'status' in item ? item.cites.filter((key) => !quoted.some(({ source }) => source === key)) : [];
  return [
    ...(onlyNear ? [`The nearest ${quoted.length > 1 ? 'passages' : 'passage'}:`] : []),
    ...quoted.flatMap((evidence) => [
      style.quote(shortened(evidence.quote, LONGEST_QUOTE)),
      style.prose(`— ${labelOf(report, evidence)}`),
    ]),
    ...unquoted.filter((key) => report.sources[key]).map((source) => style.prose(labelOf(report, { source }))),
  ];
}

/** Only what could start markup is escaped, because some editors show the backslashes. */
function escapeMarkdown(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>~|]|&(?=#?\w+;)|\$(?=\()/g, '\\$&')
    .replace(/^( ?)([#+=-]|\d+[.)](?= ))/, (start) => `${start.slice(0, -1)}\\${start.slice(-1)}`);
}
