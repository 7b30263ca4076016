import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

export interface UserFolders {
  cache: string;
  models: string;
}

/** Where this user's caches and models lie: as the environment says, else by the platform's custom. */
export function userFolders(env: NodeJS.ProcessEnv, platform = process.platform, home = homedir()): UserFolders {
  const base = join(platformCacheFolder(env, platform, home), 'citeproof');
  return {
    cache: resolve(env.CITEPROOF_CACHE_DIR || join(base, 'cache')),
    models: resolve(env.CITEPROOF_MODEL_DIR || join(base, 'models')),
  };
}

function platformCacheFolder(env: NodeJS.ProcessEnv, platform: NodeJS.Platform, home: string): string {
  if (platform === 'win32') return env.LOCALAPPDATA || join(home, 'AppData', 'Local');
  if (env.XDG_CACHE_HOME && isAbsolute(env.XDG_CACHE_HOME)) return env.XDG_CACHE_HOME;
  return platform === 'darwin' ? join(home, 'Library', 'Caches') : join(home, '.cache');
}
