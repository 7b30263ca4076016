import { commands, Uri, window, workspace } from 'vscode';
import type { Action, ActionInput } from '../server/src/protocol';
import type { EvidencePanel } from './evidence-panel';
import type { Server } from './server';
import { saveSetting, setting } from './settings';

/** Gathers what a fix needs from the writer, then has the server carry it out. */
export class Actions {
  constructor(
    private readonly server: Server,
    private readonly panel: EvidencePanel,
  ) {}

  /** Resolves to whether it was done. What `given` holds is not asked for. */
  async carryOut(action: Action, given: ActionInput = {}): Promise<boolean> {
    switch (action.type) {
      case 'read-passage':
        this.panel.open({ uri: action.draft, id: action.id }, { preserveFocus: false });
        return true;
      case 'allow-folder':
        await saveSetting('allowedFolders', [...new Set([...setting<string[]>('allowedFolders', []), action.folder])]);
        return true;
      case 'open-settings':
        await (['judge', 'escalateTo'].includes(action.setting)
          ? commands.executeCommand('citeproof.setUpJudge')
          : commands.executeCommand('workbench.action.openSettings', `citeproof.${action.setting}`));
        return true;
      case 'ask-stronger-judge':
        if (!setting('escalateTo', '')) await commands.executeCommand('citeproof.setUpJudge');
        return setting('escalateTo', '') !== '' && this.send(action, given);
      case 'sign-off':
        return this.send(action, await askSignOff(action.decision, given));
      case 'attach-file':
        return this.supply(action, await askFile(action.key, action.draft));
      case 'paste-passage':
        return this.supply(action, await askPassage(action.key));
      default:
        return this.send(action, given);
    }
  }

  private async send(action: Action, input: ActionInput | undefined): Promise<boolean> {
    return input !== undefined && (await this.server.execute('act', { action, ...input })) !== null;
  }

  /** The sources file is saved, because the writer never opened it and would not think to. */
  private async supply(action: Extract<Action, { key: string }>, input: ActionInput | undefined): Promise<boolean> {
    const dirtyBefore = new Set(workspace.textDocuments.filter(({ isDirty }) => isDirty));
    const done = input && (await this.server.execute('act', { action, ...input }));
    for (const document of workspace.textDocuments)
      if (done?.edited.includes(document.uri.toString()) && !dirtyBefore.has(document)) await document.save();
    return Boolean(done);
  }
}

async function askSignOff(decision: 'accept' | 'reject', given: ActionInput): Promise<ActionInput | undefined> {
  const by = setting('signer', '').trim() || (await askName());
  if (!by) return undefined;
  const reason =
    given.reason ??
    (await window.showInputBox({
      title: `${decision === 'accept' ? 'Sign off' : 'Reject'} as ${by}`,
      prompt: 'A reason, for the record. It may be empty.',
      ignoreFocusOut: true,
    }));
  return reason === undefined ? undefined : { by, reason };
}

async function askName(): Promise<string | undefined> {
  const name = await window.showInputBox({
    title: 'Your name',
    prompt: 'It stands on your sign-offs, and is remembered.',
    ignoreFocusOut: true,
    validateInput: (value) => (value.trim() ? undefined : 'A sign-off needs a name.'),
  });
  if (name) await saveSetting('signer', name.trim());
  return name?.trim();
}

async function askFile(key: string, draft: string): Promise<ActionInput | undefined> {
  const defaultUri = draft.startsWith('file:') ? Uri.joinPath(Uri.parse(draft), '..') : undefined;
  const [file] =
    (await window.showOpenDialog({ title: `The file that holds ${key}`, openLabel: 'Attach', defaultUri })) ?? [];
  return file && { file: file.fsPath };
}

async function askPassage(key: string): Promise<ActionInput | undefined> {
  const text = await window.showInputBox({
    title: `The passage of ${key}`,
    prompt: "Paste the source's own words. Claims that cite it are checked against them.",
    ignoreFocusOut: true,
    validateInput: (value) => (value.trim() ? undefined : 'Paste at least a sentence.'),
  });
  return text === undefined ? undefined : { text };
}
