import { commands, ProgressLocation, window, workspace } from 'vscode';
import { type JudgeName, KeySlotRequest } from '../server/src/protocol';
import type { Keys } from './keys';
import type { Server } from './server';
import { saveSetting, setting } from './settings';

const TITLE = 'Set up a judge';
const STEP = { title: TITLE, ignoreFocusOut: true };

const JUDGES: { name: JudgeName; label: string; detail: string }[] = [
  { name: 'local', label: 'Local only', detail: 'The model on this machine. No text leaves it.' },
  { name: 'valen', label: 'Valen', detail: 'Its free service needs no key. It can also be self-hosted.' },
  { name: 'openai', label: 'OpenAI', detail: 'The Decisions API. Paid, with a key.' },
  { name: 'claude', label: 'Claude', detail: 'Paid, with a key. It can also rewrite a sentence and find a source.' },
  {
    name: 'chat',
    label: 'A chat model',
    detail: 'Any OpenAI-compatible server, hosted or your own. It can also rewrite.',
  },
  { name: 'systemone', label: 'System One', detail: 'Ollama, llama.cpp or SGLang, through /v1/systemone.' },
];

const AS_FIRST = { name: 'judge', url: 'judgeUrl', model: 'judgeModel' };
const AS_SECOND = { name: 'escalateTo', url: 'escalateUrl', model: 'escalateModel' };

const ROLES = [
  {
    label: 'Only when I ask',
    detail: 'Through the quick fix "Ask a stronger judge".',
    settings: AS_SECOND,
    automatic: false,
  },
  {
    label: 'For what the local judge leaves open',
    detail: 'Only those claims are sent.',
    settings: AS_SECOND,
    automatic: true,
  },
  { label: 'For every claim', detail: 'In place of the local judge.', settings: AS_FIRST, automatic: undefined },
];

/** Picks a judge, stores its key and tests it. Nothing is saved until every question is answered. */
export async function setUpJudge(server: Server, keys: Keys): Promise<unknown> {
  if (!workspace.isTrusted) return window.showWarningMessage('In Restricted Mode only the local judge runs.');
  const name = (await window.showQuickPick(JUDGES, { ...STEP, placeHolder: 'Which judge?' }))?.name;
  if (!name) return undefined;
  if (name === 'local') {
    await clear([...Object.values(AS_FIRST), ...Object.values(AS_SECOND)]);
    return window.showInformationMessage('Only the local judge runs now.');
  }
  const role = await window.showQuickPick(ROLES, { ...STEP, placeHolder: 'When should it be asked?' });
  if (!role) return undefined;
  const kept = (key: string): string => (setting<string>(role.settings.name, '') === name ? setting(key, '') : '');
  const url = await askAddress(kept(role.settings.url));
  if (url === undefined) return undefined;
  const prompt = name === 'chat' ? "The model's name." : "The model's name. Leave it empty for the usual one.";
  const model = await window.showInputBox({ ...STEP, prompt, value: kept(role.settings.model) });
  if (model === undefined || !(await askKey(server, keys, { name, url: url || undefined }))) return undefined;

  await server.restart(async () => {
    // The judge is named last, so that no other window pairs it with the address of the one before.
    await clear(role.settings === AS_SECOND ? [AS_SECOND.name, ...Object.values(AS_FIRST)] : [AS_FIRST.name]);
    await saveSetting(role.settings.url, url || undefined);
    await saveSetting(role.settings.model, model.trim() || undefined);
    if (role.automatic !== undefined) await saveSetting('escalateAutomatically', role.automatic);
    await saveSetting(role.settings.name, name);
  });
  return test(server, name);
}

async function clear(names: string[]): Promise<void> {
  for (const name of names) await saveSetting(name, undefined);
}

async function askAddress(value: string): Promise<string | undefined> {
  const url = await window.showInputBox({
    ...STEP,
    value,
    prompt: 'Its base address. Leave it empty for the usual service.',
    placeHolder: 'http://127.0.0.1:8080/v1',
    validateInput: (text) =>
      text.trim() === '' || (/^https?:\/\/[^@?#\s]+$/.test(text.trim()) && URL.canParse(text))
        ? undefined
        : 'Give an http or https address, with no password or query in it.',
  });
  return url?.trim();
}

/** Resolves to false if the writer backs out. */
async function askKey(
  server: Server,
  keys: Keys,
  choice: { name: Exclude<JudgeName, 'local'>; url?: string },
): Promise<boolean> {
  const slot = await server.request(KeySlotRequest, choice);
  if (!slot) return true;
  const known = slot.name in (await keys.all()) || Boolean(process.env[slot.name]);
  const ifEmpty = known
    ? ' Leave it empty to keep the one that you have.'
    : slot.required
      ? ''
      : ' Leave it empty if it needs none.';
  const key = await window.showInputBox({
    ...STEP,
    password: true,
    prompt: `Its key, to be kept in VS Code's secret storage.${ifEmpty}`,
    validateInput: (text) => (text.trim() || known || !slot.required ? undefined : 'This service needs a key.'),
  });
  if (key?.trim()) await keys.store(slot.name, key.trim());
  return key !== undefined;
}

async function test(server: Server, judge: JudgeName): Promise<void> {
  const progress = { location: ProgressLocation.Notification, title: 'Testing the judge with a made-up claim' };
  const result = await window.withProgress(progress, () => server.execute('testJudge', { judge }));
  if (!result) return;
  const { ok, message } = result;
  // A message with a button is shown whole, and one without is cut to a line.
  if (ok) void window.showInformationMessage(message, 'OK');
  else if (await window.showErrorMessage(message, 'Set Up Again'))
    await commands.executeCommand('citeproof.setUpJudge');
}
