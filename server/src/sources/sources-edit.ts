import path from 'node:path';
import { stringify } from 'yaml';
import type { Replacement, Span } from '../text/span';
import type { NewFields, SourcesEdit } from './catalogue';
import { type DataMember, type DataNode, type DataSyntax, parseData, syntaxOf } from './lists/data-tree';
import { sourcesMapOf } from './lists/sources-file';

type Value = string | Record<string, string>;

/**
 * Gives a key these fields and leaves the rest of the file, comments included, as it is. A new passage is added to
 * the text that is there. `text` is `undefined` where the file does not exist. A broken file gives `undefined`.
 */
export function editSources(
  file: string,
  text: string | undefined,
  key: string,
  fields: NewFields,
): SourcesEdit | undefined {
  const syntax = syntaxOf(file);
  const tree = parseData(text ?? '', syntax);
  if (!tree.ok) return undefined;
  const map = sourcesMapOf(tree.root);
  if (map.value !== null && !map.members) return undefined;
  const writer = new DataWriter(text ?? '', syntax);
  const given = writtenFields(fields, path.dirname(file));
  const entry = map.members?.find((member) => member.key === key);
  const parent = map === tree.root ? undefined : tree.root.members!.find((member) => member.node === map);
  const replacements = entry
    ? updateEntry(writer, map, entry, given)
    : [writer.add(map, parent, { [key]: Object.keys(given).length > 0 ? given : { title: '', text: '' } })];
  const lineEnd = text?.includes('\r\n') ? '\r\n' : '\n';
  return {
    path: file,
    create: text === undefined,
    replacements: replacements.map(({ span, text }) => ({ span, text: text.replaceAll('\n', lineEnd) })),
  };
}

/** A sources file with an entry to fill in for each key. */
export function newSourcesText(keys: string[], syntax: DataSyntax): string {
  const entries = Object.fromEntries(keys.map((key) => [key, { title: '', text: '' }]));
  if (syntax === 'json') return `${JSON.stringify(entries, null, 2)}\n`;
  const heading = '# Give each source a text, a file (such as papers/report.pdf) or a url.\n';
  return keys.length > 0 ? heading + toYaml(entries) : heading;
}

function writtenFields(fields: NewFields, folder: string): Record<string, string> {
  const relative = fields.file && path.isAbsolute(fields.file) ? path.relative(folder, fields.file) : fields.file;
  const all = { ...fields, text: fields.text?.replaceAll('\r\n', '\n'), file: relative?.replaceAll(path.sep, '/') };
  return Object.fromEntries(Object.entries(all).filter((field): field is [string, string] => field[1] !== undefined));
}

function updateEntry(
  writer: DataWriter,
  map: DataNode,
  entry: DataMember,
  given: Record<string, string>,
): Replacement[] {
  const { node } = entry;
  const withOldText = (name: string, old: unknown, value: string): string =>
    name === 'text' && typeof old === 'string' && old.trim() ? `${old.trimEnd()}\n\n${value}`.trimEnd() : value;
  if (!node.members?.length) {
    const text = withOldText('text', node.value, given['text'] ?? '');
    return [writer.replace(entry, text ? { ...given, text } : given, map)];
  }
  const replaced = node.members
    .filter(({ key }) => Object.hasOwn(given, key))
    .map((member) => writer.replace(member, withOldText(member.key, member.node.value, given[member.key]!), node));
  const added = Object.entries(given).filter(([name]) => !node.members!.some(({ key }) => key === name));
  return added.length > 0 ? [...replaced, writer.add(node, entry, Object.fromEntries(added))] : replaced;
}

/** Writes members into JSON or YAML, in the style of what is around them. */
class DataWriter {
  constructor(
    private readonly text: string,
    private readonly syntax: DataSyntax,
  ) {}

  /** `owner` is the member whose value the map is. */
  add(map: DataNode, owner: DataMember | undefined, members: Record<string, Value>): Replacement {
    const last = map.members?.at(-1);
    if (!last) {
      if (owner) return this.replace(owner, members);
      const whole = this.syntax === 'json' ? `${JSON.stringify(members, null, 2)}\n` : toYaml(members);
      if (map.members) return { span: map.span, text: whole.trimEnd() };
      return insertion(this.text.length, (/[^\n]$/.test(this.text) ? '\n' : '') + whole);
    }
    const indent = this.indentOf(last.keySpan);
    if (!this.isInBraces(map))
      return insertion(this.lineEnd(last.node.span.end), indented(`\n${toYaml(members).trimEnd()}`, indent));
    const isOnOneLine = !this.text.slice(map.span.start, last.keySpan.start).includes('\n');
    const written = Object.entries(members).map(([key, value]) => {
      const name = this.syntax === 'yaml' && /^[a-z]\w*$/i.test(key) ? key : JSON.stringify(key);
      return isOnOneLine
        ? `, ${name}: ${JSON.stringify(value)}`
        : indented(`,\n${name}: ${JSON.stringify(value, null, 2)}`, indent);
    });
    return insertion(last.node.span.end, written.join(''));
  }

  /** JSON is YAML too, so it is written wherever block style might not fit. */
  replace({ keySpan, node }: DataMember, value: Value | Record<string, Value>, within?: DataNode): Replacement {
    const indent = this.indentOf(keySpan);
    if (this.syntax === 'json') return { span: node.span, text: indented(JSON.stringify(value, null, 2), indent) };
    const colon = this.text.indexOf(':', keySpan.end);
    const span = { start: colon + 1, end: Math.max(colon + 1, node.span.end) };
    const endsLine = this.text.slice(span.end, this.lineEnd(span.end)).trim() === '';
    const startsLine = /^\s*["']?$/.test(this.text.slice(this.lineStart(keySpan.start), keySpan.start));
    const isBlock = startsLine && endsLine && !this.isInBraces(within) && !/^\s*\{/.test(this.text);
    return {
      span,
      text: isBlock ? indented(toYaml({ x: value }).trimEnd().slice(2), indent) : ` ${JSON.stringify(value)}`,
    };
  }

  private isInBraces(map: DataNode | undefined): boolean {
    return map !== undefined && this.text[map.span.start] === '{';
  }

  private indentOf({ start }: Span): string {
    return /^[ \t]*/.exec(this.text.slice(this.lineStart(start), start))![0];
  }

  private lineStart(offset: number): number {
    return this.text.lastIndexOf('\n', offset) + 1;
  }

  private lineEnd(offset: number): number {
    const length = this.text.slice(offset).search(/[\r\n]/);
    return length < 0 ? this.text.length : offset + length;
  }
}

function toYaml(value: unknown): string {
  // The key of [1] reads best as 1, and is read back as it is written.
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false }).replace(/^"(\d+)":/gm, '$1:');
}

function indented(lines: string, indent: string): string {
  return lines.replace(/\n(?!\n)/g, `\n${indent}`);
}

function insertion(at: number, text: string): Replacement {
  return { span: { start: at, end: at }, text };
}
