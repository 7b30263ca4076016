import { distance } from 'fastest-levenshtein';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { FINDING_KINDS } from '../findings/kinds';
import { SEVERITIES } from '../findings/severity';
import { parseData, syntaxOf, type DataNode } from '../sources/lists/data-tree';
import type { Span } from '../text/span';
import { thresholdsSchema } from '../verdict/thresholds-schema';

const patterns = z.array(z.string().min(1).max(500)).max(500);
const level = z.enum([...SEVERITIES, 'off']);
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
    if (syntax === 'yaml') value = parseYaml(text, { logLevel: 'error' });
  } catch (error) {
    return broken([{ span: { start: 0, end: 0 }, message: `It is not valid YAML: ${String(error).split('\n')[0]}` }]);
  }
  const parsed = configSchema.safeParse(value ?? {});
  if (parsed.success) return { config: parsed.data, faults: [] };
  return broken(parsed.error.issues.flatMap((issue) => faultsOf(issue, tree.root)));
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
  return [{ span: spanAt(root, issue.path), message: `${name} is wrong. ${issue.message}.` }];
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
