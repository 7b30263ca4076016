import { ConfigurationTarget, workspace } from 'vscode';

export function setting<Value>(name: string, fallback: Value): Value {
  return workspace.getConfiguration('citeproof').get(name, fallback);
}

/** Always in the user's own settings, never the workspace's. `undefined` restores the default. */
export async function saveSetting(name: string, value: unknown): Promise<void> {
  await workspace.getConfiguration('citeproof').update(name, value, ConfigurationTarget.Global);
}

export function checkOn(): 'type' | 'save' | 'command' {
  return setting<'type' | 'save' | 'command'>('checkOn', 'type');
}
