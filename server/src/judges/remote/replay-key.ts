import { sha256 } from '../../text/hash';

/** The key of Valen's citation recipe: a hash of the request as Python's `json.dumps` writes it, with sorted keys. */
export function replayKey(request: object): string {
  return sha256(asPythonJson(request));
}

function asPythonJson(value: unknown, name?: string): string {
  if (Array.isArray(value)) return `[${value.map((item) => asPythonJson(item)).join(', ')}]`;
  if (isObject(value)) {
    const members = sortedEntries(value).map(([key, item]) => `${JSON.stringify(key)}: ${asPythonJson(item, key)}`);
    return `{${members.join(', ')}}`;
  }
  // The temperature is the recipe's only float, and Python keeps a float's decimal point.
  if (name === 'temperature' && Number.isInteger(value)) return `${JSON.stringify(value)}.0`;
  return JSON.stringify(value);
}

/** Laid out as the recipe lays out its cache, so that recordings merge well and either program can add to them. */
export function formatReplayFile(content: object): string {
  const sorted = (_name: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(sortedEntries(value)) : value;
  return `${JSON.stringify(content, sorted, 1)}\n`;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function sortedEntries(value: object): [string, unknown][] {
  return Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
}
