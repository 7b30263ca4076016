import { type Node as JsonNode, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import type { Span } from '../../text/span';

/** JSON or YAML, with the place of every part. */
export interface DataNode {
  /** YAML's numbers stay as they are written, so that `1.10` and `007` survive. */
  value: unknown;
  span: Span;
  members?: DataMember[];
  items?: DataNode[];
}

export interface DataMember {
  key: string;
  /** Without quotation marks. */
  keySpan: Span;
  node: DataNode;
}

/** A text with nothing in it has a root whose value is `null`. */
export type DataTree = { ok: true; root: DataNode } | { ok: false; span: Span; message: string };

export type DataSyntax = 'json' | 'yaml';

export function parseData(text: string, syntax: DataSyntax): DataTree {
  if (text.startsWith('```')) {
    return { ok: false, span: { start: 0, end: 3 }, message: 'remove the lines of backticks around it' };
  }
  try {
    return syntax === 'json' ? parseJson(text) : parseYaml(withPlainLayout(text));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { ok: false, span: { start: 0, end: 1 }, message: 'it is nested too deeply' };
  }
}

export function syntaxOf(path: string): DataSyntax {
  return /\.ya?ml$/i.test(path) ? 'yaml' : 'json';
}

export function memberOf(node: DataNode | undefined, key: string): DataNode | undefined {
  return node?.members?.find((member) => member.key === key)?.node;
}

const JSON_FAULTS: Record<string, string> = {
  PropertyNameExpected: 'a key in double quotes is expected here; remove a comma left before it',
  ValueExpected: 'a value is expected here',
  ColonExpected: 'a colon is expected here',
  CommaExpected: 'a comma is expected before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'the file should end here',
  InvalidCommentToken: 'JSON allows no comments',
  UnexpectedEndOfString: 'this text needs a closing " on the same line',
  InvalidEscapeCharacter: 'a backslash must be doubled',
  InvalidUnicode: 'a backslash must be doubled',
  InvalidCharacter: 'a tab must be written as \\t',
};

function parseJson(text: string): DataTree {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return { ok: true, root: root ? fromJson(root) : { value: null, span: { start: 0, end: 0 } } };
  const message = JSON_FAULTS[printParseErrorCode(error.error)] ?? 'keys and texts need straight double quotes';
  return { ok: false, span: { start: error.offset, end: error.offset + error.length }, message };
}

function fromJson(node: JsonNode): DataNode {
  const span = { start: node.offset, end: node.offset + node.length };
  if (node.type === 'array') return listNode(span, node.children!.map(fromJson));
  if (node.type !== 'object') return { value: node.value as unknown, span };
  const members = node.children!.map((property): DataMember => {
    const [key, value] = property.children as [JsonNode, JsonNode];
    const keySpan = { start: key.offset + 1, end: key.offset + key.length - 1 };
    return { key: String(key.value), keySpan, node: fromJson(value) };
  });
  return mapNode(span, members);
}

const YAML_MENDS: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'put a text that holds ": " in quotation marks, and check the indentation',
  BAD_DQ_ESCAPE: 'double the backslash, or use single quotation marks',
  TAB_AS_INDENT: 'indent with spaces',
};

/** Text from a web page has no-break spaces, and an old Mac's lines end in CR. Every offset stays as it is. */
export function withPlainLayout(yaml: string): string {
  return yaml
    .replace(/\r(?!\n)/g, '\n')
    .replace(/^[ \u00a0-]*(?:[\w"'.-]+:\u00a0)?/gm, (lead) => lead.replaceAll('\u00a0', ' '));
}

function parseYaml(text: string): DataTree {
  const document = parseDocument(text, { uniqueKeys: false, prettyErrors: false });
  const [error] = document.errors;
  if (error) {
    const fault = error.message.charAt(0).toLowerCase() + error.message.slice(1);
    const message = [fault, YAML_MENDS[error.code]].filter(Boolean).join('; ');
    const start = Math.min(error.pos[0], text.length);
    return { ok: false, span: { start, end: Math.min(error.pos[1], text.length) }, message };
  }
  return { ok: true, root: fromYaml(document.contents, 0, { text, anchors: new Map() }) };
}

interface YamlContext {
  text: string;
  anchors: Map<string, DataNode>;
}

function fromYaml(node: unknown, absentAt: number, context: YamlContext): DataNode {
  if (!isNode(node) || !node.range) return { value: null, span: { start: absentAt, end: absentAt } };
  const span = { start: node.range[0], end: node.range[1] };
  while (span.end > span.start && /\s/.test(context.text.charAt(span.end - 1))) span.end--;
  if (isAlias(node)) return { value: null, ...context.anchors.get(node.source), span };
  let converted: DataNode;
  if (isMap(node)) {
    const members = node.items.flatMap((pair) => yamlMembers(pair, span.start, context));
    converted = mapNode(span, members);
  } else if (isSeq(node)) {
    const items = node.items.map((item) => fromYaml(item, span.start, context));
    converted = listNode(span, items);
  } else converted = { value: typeof node.value === 'number' ? node.source : node.value, span };
  if (node.anchor) context.anchors.set(node.anchor, converted);
  return converted;
}

function yamlMembers(pair: { key: unknown; value: unknown }, mapStart: number, context: YamlContext): DataMember[] {
  const { span } = fromYaml(pair.key, mapStart, context);
  const node = fromYaml(pair.value, span.end, context);
  const key = isScalar(pair.key) ? String(pair.key.source) : context.text.slice(span.start, span.end);
  if (key === '<<') return Array.from(new Map(node.members?.map((member) => [member.key, member])).values());
  const quote = /["']/.test(context.text.charAt(span.start)) ? 1 : 0;
  return [{ key, keySpan: { start: span.start + quote, end: span.end - quote }, node }];
}

function mapNode(span: Span, members: DataMember[]): DataNode {
  return { value: Object.fromEntries(members.map(({ key, node }) => [key, node.value])), span, members };
}

function listNode(span: Span, items: DataNode[]): DataNode {
  return { value: items.map((item) => item.value), span, items };
}
