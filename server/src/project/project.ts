import { dirname, join, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import type { Files } from '../ports';
import { findAbove, findQuartoProject, findSourcesFile } from '../sources/locate';
import { decodeText } from '../text/decode';
import { DEFAULT_CONFIG, parseConfig, type Config, type ConfigFault } from './config';

const CONFIG_NAMES = ['citeproof', '.citeproof'].flatMap((name) =>
  ['json', 'yaml', 'yml'].map((end) => `${name}.${end}`),
);
const MAX_CONFIG_BYTES = 1_000_000;

export interface Project {
  folder: string;
  /** What made it the project's folder. */
  foundBy: 'config' | 'git' | 'quarto' | 'named-sources' | 'sources' | 'draft';
  config: Config;
  configFile?: { path: string; text: string; faults: ConfigFault[] };
  /** The places where a configuration file is, or would count. */
  dependencies: string[];
}

/** `namedSources` is the sources file that the user or the front matter names. */
export async function findProject(files: Files, draftPath: string, namedSources?: string): Promise<Project> {
  const folders = foldersAbove(draftPath);
  const configPath = await findAbove(files, draftPath, CONFIG_NAMES);
  const [folder, foundBy] = configPath
    ? ([dirname(configPath), 'config'] as const)
    : await folderWithoutConfig(files, draftPath, namedSources);
  const watched = folders.slice(0, Math.max(0, folders.indexOf(folder)) + 1);
  const places = watched.flatMap((one) => CONFIG_NAMES.map((name) => join(one, name)));
  const dependencies = configPath && !places.includes(configPath) ? [...places, configPath] : places;
  return {
    folder,
    foundBy,
    dependencies,
    ...(configPath ? await readConfig(files, configPath) : { config: DEFAULT_CONFIG }),
  };
}

/** The path from the project's folder, with forward slashes on every system. */
export function pathInProject({ folder }: Pick<Project, 'folder'>, path: string): string {
  return relative(folder, path).split(sep).join('/');
}

export function isExcluded(project: Project, draftPath: string): boolean {
  const { include, exclude } = project.config;
  const path = pathInProject(project, draftPath);
  return matches(exclude, path) || (include !== undefined && !matches(include, path));
}

/** As in .gitignore, a folder stands for all that is in it, and a pattern with no slash matches at any depth. */
function matches(patterns: string[], path: string): boolean {
  const globs = patterns.flatMap((written) => {
    const pattern = written.replaceAll('\\', '/').replace(/\/$/, '');
    const anchored = pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`;
    return pattern === '.' || anchored === '' ? ['**'] : [anchored, `${anchored}/**`];
  });
  // Extended globs can be written to take for ever.
  return picomatch.isMatch(path, globs, { dot: true, noextglob: true, nonegate: true });
}

async function folderWithoutConfig(
  files: Files,
  draftPath: string,
  namedSources: string | undefined,
): Promise<[string, Project['foundBy']]> {
  const git = await findGitEntry(files, draftPath);
  if (git) return [dirname(git), 'git'];
  const quarto = await findQuartoProject(files, draftPath);
  if (quarto) return [dirname(quarto), 'quarto'];
  if (namedSources) return [dirname(namedSources), 'named-sources'];
  const sources = await findSourcesFile(files, draftPath);
  return sources ? [dirname(sources), 'sources'] : [dirname(draftPath), 'draft'];
}

async function readConfig(files: Files, path: string): Promise<Pick<Project, 'config' | 'configFile'>> {
  const unreadable = (message: string): Pick<Project, 'config' | 'configFile'> => ({
    config: DEFAULT_CONFIG,
    configFile: { path, text: '', faults: [{ span: { start: 0, end: 0 }, message }] },
  });
  try {
    const info = await files.stat(path);
    if (info?.kind !== 'file' || info.bytes > MAX_CONFIG_BYTES) return unreadable('It must be a file of under 1 MB.');
    const text = decodeText(await files.read(path));
    const { config, faults } = parseConfig(text, path);
    return { config, configFile: { path, text, faults } };
  } catch (error) {
    return unreadable(`It cannot be read (${(error as NodeJS.ErrnoException).code}). Check its permissions.`);
  }
}

/** A folder in a clone, and a file in a worktree. */
async function findGitEntry(files: Files, draftPath: string): Promise<string | undefined> {
  const paths = foldersAbove(draftPath).map((folder) => join(folder, '.git'));
  const found = await Promise.all(paths.map((path) => files.stat(path).catch(() => undefined)));
  return paths.find((_, index) => found[index]);
}

/** The nearest first. */
function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
