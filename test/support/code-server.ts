import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from './built';
import { findProgram } from './prerequisites';

export interface CodeServer {
  origin: string;
  userSettingsFile: string;
  /** In a remote window, such as this, the user's settings that name a path go here. */
  machineSettingsFile: string;
  /** Where VS Code keeps its logs, the extension's output channel among them. */
  logFolder: string;
  stop(): Promise<void>;
}

export interface CodeServerOptions {
  /** A scratch folder. Its path must hold no space, because the launcher does not quote its arguments. */
  home: string;
  settings?: Record<string, unknown>;
  env?: Record<string, string>;
  /** Leaves workspace trust on, so that the folder opens in restricted mode. */
  restricted?: boolean;
}

const QUIET_WORKBENCH = {
  'chat.disableAIFeatures': true,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'editor.wordWrap': 'on',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'files.simpleDialog.enable': true,
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'window.dialogStyle': 'custom',
  'workbench.colorTheme': 'Light Modern',
  'workbench.enableExperiments': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

/** Installs the packaged extension in a fresh VS Code, and serves that on loopback. */
export async function startCodeServer(options: CodeServerOptions): Promise<CodeServer> {
  const { home } = options;
  const program = findProgram('code-server')!;
  const vsix = process.env.CITEPROOF_VSIX ?? (await packageExtension(home));

  const userSettingsFile = path.join(home, 'data/User/settings.json');
  await fs.mkdir(path.dirname(userSettingsFile), { recursive: true });
  await fs.writeFile(userSettingsFile, JSON.stringify({ ...QUIET_WORKBENCH, ...options.settings }, null, 2));

  const env = {
    ...process.env,
    ...options.env,
    // The launcher runs the first `node` that it finds, and only its own will do.
    PATH: [path.dirname(program), process.env.PATH].join(path.delimiter),
    EXTENSIONS_GALLERY: '{}',
    VSCODE_IPC_HOOK_CLI: undefined,
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
  };
  const folders = ['--user-data-dir', path.join(home, 'data'), '--extensions-dir', path.join(home, 'extensions')];
  await promisify(execFile)(program, [...folders, '--install-extension', path.resolve(vsix)], { env });

  const switchedOff = ['telemetry', 'update-check', 'getting-started-override', 'proxy'];
  if (!options.restricted) switchedOff.push('workspace-trust');
  const flags = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', ...switchedOff.map((name) => `--disable-${name}`)];
  // In a process group of its own, so that stopping it also stops the extension host and the language server.
  const child = spawn(program, [...folders, ...flags], { env, detached: true });
  const exited = once(child, 'exit');
  const stop = async () => {
    if (child.exitCode === null && child.pid) process.kill(-child.pid, 'SIGTERM');
    await exited;
  };

  let output = '';
  const origin = await new Promise<string>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk.toString();
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(output)?.[1];
      if (address) resolve(address);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server stopped before it listened:\n${output}`)), reject);
  });
  const machineSettingsFile = path.join(home, 'data/Machine/settings.json');
  return { origin, userSettingsFile, machineSettingsFile, logFolder: path.join(home, 'data/logs'), stop };
}

async function packageExtension(folder: string) {
  const script = path.join(ROOT, '.ci/package-vsix.mjs');
  return (await promisify(execFile)(process.execPath, [script, '--out', folder])).stdout.trim();
}
