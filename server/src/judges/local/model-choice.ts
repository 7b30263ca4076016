import { readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { ModelPin, ModelStore } from '../../models/model-store';
import { chooseWeights, ENGLISH_JUDGE, MULTILINGUAL_JUDGE, STOCK_JUDGE } from './pins';

const REPOSITORY = /^\w[\w.-]*\/\w[\w.-]*$/;
const PINNED = [ENGLISH_JUDGE, STOCK_JUDGE, MULTILINGUAL_JUDGE];

/** A model that the judge may use: one of ours, one on the hub, or a folder of the user's. */
export interface ChosenModel {
  name: string;
  /** Changes when the model does. */
  identity: string;
  /** `undefined` while it has to be downloaded. */
  folder(): Promise<string | undefined>;
  /** What there is to download, if it comes from the hub. The first call for a user's own model asks the hub. */
  pin(signal?: AbortSignal): Promise<ModelPin | undefined>;
}

export function pinnedModel(pin: ModelPin, store: ModelStore): ChosenModel {
  return {
    name: pin.repository,
    identity: `${pin.repository}@${pin.revision}`,
    folder: () => downloadedFolder(pin, store),
    pin: () => Promise.resolve(pin),
  };
}

/** `name` is a folder if there is one, else a repository. */
export function namedModel(name: string, store: ModelStore): ChosenModel {
  const path = resolve(name.replace(/^~(?=[/\\])/, homedir()));
  const stamp = folderStamp(path);
  if (stamp !== undefined || !REPOSITORY.test(name)) {
    return {
      name,
      identity: `${path} ${stamp}`,
      folder: () => Promise.resolve(path),
      pin: () => Promise.resolve(undefined),
    };
  }
  const known = PINNED.find(({ repository }) => repository === name);
  if (known) return pinnedModel(known, store);
  return {
    name,
    identity: name,
    async folder() {
      const pin = await store.knownPin(name);
      return pin && downloadedFolder(pin, store);
    },
    pin: (signal) => store.pin(name, neededFiles, signal),
  };
}

async function downloadedFolder(pin: ModelPin, store: ModelStore): Promise<string | undefined> {
  if ((await store.missingBytes(pin)) > 0) return undefined;
  return (await store.discardDamaged(pin)).length > 0 ? undefined : store.folderOf(pin);
}

function neededFiles(paths: string[]): string[] {
  const weights = chooseWeights(paths);
  if (!weights) return [];
  // A large ONNX model keeps its weights in a second file.
  const wanted = [
    'config.json',
    'tokenizer.json',
    'tokenizer_config.json',
    weights,
    `${weights}_data`,
    `${weights}.data`,
  ];
  return wanted.filter((path) => paths.includes(path));
}

function folderStamp(folder: string): string | undefined {
  try {
    const inside = (name: string): string[] =>
      readdirSync(join(folder, name)).map((file) => (name ? `${name}/${file}` : file));
    const top = inside('');
    const weights = chooseWeights([...top, ...(top.includes('onnx') ? inside('onnx') : [])]);
    const { size, mtimeMs } = statSync(join(folder, weights ?? ''));
    return `${weights} ${size} ${mtimeMs}`;
  } catch {
    return undefined;
  }
}
