import path from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { JUDGE_NAMES, settingsSchema, UserError, type Settings } from '../engine';

/** As Commander parsed them. Most are named for their setting, and the settings' schema checks them. */
export interface SettingFlags extends Record<string, unknown> {
  dryRun?: boolean;
  verbose?: boolean;
}

/** The settings whose flag has another name. */
const FLAG_OF_SETTING: Record<string, string> = {
  allowedFolders: 'allowFolder',
  allowedHosts: 'allowHost',
  linksAsCitations: 'links',
  prices: 'price',
  searchDomains: 'domain',
  searchMaxUses: 'maxUses',
  sourceFolders: 'sourceFolder',
  timeoutSeconds: 'timeout',
};

const FLAGS_THAT_NEED_ANOTHER = [
  { flag: 'replayMode', needs: 'replay', unless: 'off' },
  { flag: 'escalateUrl', needs: 'escalateTo' },
  { flag: 'escalateModel', needs: 'escalateTo' },
];

export function settingsOf(flags: SettingFlags): Settings {
  for (const { flag, needs, unless } of FLAGS_THAT_NEED_ANOTHER) {
    if (flags[flag] !== undefined && flags[flag] !== unless && flags[needs] === undefined) {
      throw new UserError(`${spell(flag)} has no effect without ${spell(needs)}.`);
    }
  }
  const settings = Object.keys(settingsSchema.shape).map((name) => [name, flags[FLAG_OF_SETTING[name] ?? name]]);
  const parsed = settingsSchema.safeParse(Object.fromEntries(settings));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => {
    const setting = String(issue.path[0]);
    const mend = issue.code === 'invalid_format' ? 'Give an address that begins with http:// or https://' : undefined;
    return `${spell(FLAG_OF_SETTING[setting] ?? setting)} has a value that cannot be used. ${mend ?? issue.message}.`;
  });
  throw new UserError(problems.join('\n'));
}

export function sourceFlags(): Option[] {
  return group('Sources:', [
    new Option('--sources <file>', 'use this sources file, not the one that would be found').argParser(absolute),
    new Option('--allow-folder <folder>', 'read sources from this folder outside the project (repeatable)').argParser(
      repeatable(absolute),
    ),
    new Option('--source-folder <folder>', 'look for <key>.pdf in this folder too (repeatable)').argParser(
      repeatable(absolute),
    ),
    new Option('--links', 'count inline links as citations'),
  ]);
}

export function webFlags(): Option[] {
  return group('Fetching:', [
    new Option('--allow-host <host>', 'fetch from this private or loopback host (repeatable)').argParser(
      repeatable(String),
    ),
    new Option('--no-lookup', 'ask neither the DOI services nor the Wayback Machine'),
  ]);
}

export function searchFlags(): Option[] {
  return group('Searching:', [
    new Option('--domain <domain>', 'search only this domain (repeatable)').argParser(repeatable(String)),
    new Option('--search-price <dollars>', 'what one web search costs').argParser(number),
    new Option('--max-uses <n>', 'the most web searches for one claim').argParser(number),
  ]);
}

export function judgeFlags(): Option[] {
  const local = group('The local judge:', [
    new Option('--profile <name>', 'thorough adds a second opinion').choices(['default', 'thorough']),
    new Option('--model <name>', 'your own ONNX NLI model: a hub repository or a folder').argParser(modelName),
    new Option('--multilingual-model <name>', 'the same, for languages other than English').argParser(modelName),
  ]);
  const remote = group('Other judges:', [
    new Option('--judge <name>', 'who judges the claims; all but local are sent text').choices(JUDGE_NAMES),
    new Option('--judge-url <url>', "the judge's base address, ending in /v1"),
    new Option('--judge-model <id>', "the judge's model"),
    new Option('--escalate-to <name>', 'send on what the first judge leaves open').choices(JUDGE_NAMES),
    new Option('--escalate-url <url>', "the second judge's base address"),
    new Option('--escalate-model <id>', "the second judge's model"),
    new Option('--samples <n>', 'ask a generative judge n times; disagreement escalates').argParser(number),
    new Option('--replay <file>', 'record answers in this file, and reuse them').argParser(absolute),
    new Option('--replay-mode <mode>', 'only never sends a request').choices(['auto', 'only', 'off']),
    new Option('--dry-run', 'send nothing, and say what it would cost'),
    new Option('--budget <dollars>', 'stop before spending more than this').argParser(number),
    new Option('--price <model=in,out>', 'dollars for a million tokens (repeatable)').argParser(price),
    new Option('--max-output-tokens <n>', 'the longest reply of a generative judge').argParser(number),
    new Option('--timeout <seconds>', 'how long to wait for one answer').argParser(number),
    new Option('--concurrency <n>', 'the most requests at once').argParser(number),
    new Option('--requests-per-minute <n>', 'the most requests in a minute').argParser(number),
  ]);
  const general = [
    new Option('--no-cache', 'neither read nor write cached verdicts'),
    new Option('--verbose', 'log what the engine does, on standard error'),
  ];
  return [...general, ...local, ...remote];
}

export function absolute(file: string): string {
  if (file === '') throw new InvalidArgumentError('Give a path.');
  return path.resolve(file);
}

export function repeatable(parse: (value: string) => string): (value: string, earlier?: string[]) => string[] {
  return (value, earlier = []) => [...earlier, parse(value)];
}

function group(heading: string, options: Option[]): Option[] {
  return options.map((option) => option.helpGroup(heading));
}

function number(value: string): number {
  if (!/^\d*\.?\d+$/.test(value)) throw new InvalidArgumentError('Give a number that is not negative.');
  return Number(value);
}

/** A repository on the hub is `owner/name`. Anything else is a folder. */
function modelName(value: string): string {
  return /^\w[\w.-]*\/[\w.-]+$/.test(value) ? value : absolute(value);
}

function price(value: string, earlier: Settings['prices'] = {}): Settings['prices'] {
  const [, model, input, output] = /^([^=]+)=([\d.]+),([\d.]+)$/.exec(value) ?? [];
  if (!model || !input || !output) throw new InvalidArgumentError('Write it as in my-model=0.5,1.5.');
  return { ...earlier, [model]: { input: number(input), output: number(output) } };
}

function spell(flag: string): string {
  return `--${flag.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
