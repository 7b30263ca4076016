import type { CheckOptions } from './api';
import { loadClaimsFile } from './load-claims-file';
import { loadDraft } from './load-draft';
import type { Loaded } from './loaded';
import type { Parts } from './parts';

export function isClaimsFile(path: string): boolean {
  return /\.json$/i.test(path);
}

export function load(
  parts: Parts,
  path: string,
  options: Pick<CheckOptions, 'sourcesFile' | 'trigger'> = {},
): Promise<Loaded> {
  return isClaimsFile(path) ? loadClaimsFile(parts, path, options) : loadDraft(parts, path, options);
}
