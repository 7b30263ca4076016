import { distance } from 'fastest-levenshtein';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { FINDING_KINDS } from '../findings/kinds';
import { SEVERITIES } from '../findings/severity';
import { parseData, syntaxOf, withPlainLayout, type DataNode } from '../sources/lists/data-tree';
import type { Span } from '../text/span';
import { wordSet } from '../text/word-set';
import { thresholdsSchema } from '../verdict/thresholds-schema';

const pattern = z
  .string()
  .min(1)
  .max(500)
  .refine((written) => !written.startsWith('!'), 'cannot start with "!". Use "include" and "exclude" together instead');
const patterns = z.array(pattern).max(500);
const level = z.enum([...SEVERITIES, 'off']);
const LISTS = wordSet('include exclude requireSignOff sourceRanks');
const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  object: 'a set of "name: value" pairs',
  boolean: 'true or false',
  string: 'text',
};
const adjustableKinds = FINDING_KINDS.filter((kind) => !kind.fixed);

/** What a project may set. It may come from a stranger, so it names no judge, address, key or folder. */
export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional().describe('The version of this format.'),
  thresholds: thresholdsSchema.optional().describe("They win over each user's own."),
  include: patterns.optional().describe("Glob patterns of the drafts, from this file's folder. The default is all."),
  exclude: patterns.default([]).describe('Glob patterns of the files and folders that are not checked.'),
  findings: z
    .strictObject(
      Object.fromEntries(adjustableKinds.map((kind) => [kind.code, level.optional().describe(kind.description)])),
    )
    .default({})
    .describe("Each finding's severity, or off."),
  requireSignOff: z
    .array(z.enum(['supported', 'hedged']))
    .default([])
    .describe('What else an editor must sign: supported claims, hedged sentences, or both.'),
  linksAsCitations: z.boolean().optional().describe('Whether inline links count as citations.'),
  sourceRanks: z.array(z.string().min(1)).default([]).describe('The kinds of source, best first.'),
});

export type Config = z.output<typeof configSchema>;

export const DEFAULT_CONFIG: Config = configSchema.parse({});

export interface ConfigFault {
  span: Span;
  message: string;
}

/** A file with any fault gives the defaults: half a configuration might be laxer than the desk meant. */
export function parseConfig(text: string, path: string): { config: Config; faults: ConfigFault[] } {
  const syntax = syntaxOf(path);
  const tree = parseData(text, syntax);
  if (!tree.ok)
    return broken([{ span: tree.span, message: `It is not valid ${syntax.toUpperCase()}: ${tree.message}.` }]);
  let value = tree.root.value;
  try {
    // The tree keeps YAML's numbers as they are written.
    if (syntax === 'yaml') value = parseYaml(withPlainLayout(text), { logLevel: 'error' });
  } catch (error) {
    return broken([{ span: { start: 0, end: 0 }, message: `It is not valid YAML: ${String(error).split('\n')[0]}` }]);
  }
  const parsed = configSchema.safeParse(asMeant(value ?? {}), { error: describeIssue });
  if (parsed.success) return { config: parsed.data, faults: [] };
  return broken(parsed.error.issues.flatMap((issue) => faultsOf(issue, tree.root)));
}

/** What people write for a setting: nothing under a heading, one name for a list, "Off" or `false` for "off". */
function asMeant(settings: unknown): unknown {
  return mapFields(settings, (value, name) => {
    if (name === 'findings') return mapFields(value, (level) => (level === false ? 'off' : lowerCase(level)));
    const list = LISTS.has(name) && typeof value === 'string' ? [value] : value;
    return name === 'requireSignOff' && Array.isArray(list) ? list.map(lowerCase) : list;
  });
}

function mapFields(fields: unknown, change: (value: unknown, name: string) => unknown): unknown {
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) return fields;
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  return Object.fromEntries(given.map(([name, value]) => [name, change(value, name)]));
}

function lowerCase(value: unknown): unknown {
  return typeof value === 'string' ? value.toLowerCase() : value;
}

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`;
    case 'too_big':
      return issue.origin === 'number' ? `must be at most ${issue.maximum}` : `is longer than ${issue.maximum}`;
    case 'too_small':
      return issue.origin === 'number' ? `must be at least ${issue.minimum}` : 'cannot be empty';
    default:
      return undefined;
  }
}

function broken(faults: ConfigFault[]): { config: Config; faults: ConfigFault[] } {
  return { config: DEFAULT_CONFIG, faults };
}

function faultsOf(issue: z.core.$ZodIssue, root: DataNode): ConfigFault[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      span: spanAt(root, [...issue.path, key]),
      message: unknownKey(key, issue.path[0]),
    }));
  }
  const name = issue.path.length > 0 ? `"${issue.path.join('.')}"` : 'The file';
  return [
    {
      span: spanAt(root, issue.path),
      message: `${name}${/^(must|cannot|is) /.test(issue.message) ? '' : ' is wrong:'} ${issue.message}.`,
    },
  ];
}

function unknownKey(key: string, within: PropertyKey | undefined): string {
  if (/judge|escalat|model|key|url|allow|replay|proxy/i.test(key) && within === undefined) {
    return `"${key}" can be set only in your own settings or on the command line, never by a project. Remove it.`;
  }
  const known =
    within === 'findings'
      ? adjustableKinds.map(({ code }) => code)
      : Object.keys(within === 'thresholds' ? thresholdsSchema.shape : configSchema.shape);
  const nearest = known.find((name) => distance(name.toLowerCase(), key.slice(0, 100).toLowerCase()) <= 2);
  return `"${key}" is not something that can be set here. ${nearest ? `Did you mean "${nearest}"?` : `Use one of: ${known.join(', ')}.`}`;
}

function spanAt(node: DataNode, [step, ...rest]: PropertyKey[]): Span {
  const member = node.members?.findLast(({ key }) => key === step);
  if (member && rest.length === 0) return member.keySpan;
  const next = member?.node ?? (typeof step === 'number' ? node.items?.[step] : undefined);
  return next ? spanAt(next, rest) : node.span;
}
