import type { ModelPin } from '../../models/model-store';
import { sha256 } from '../../text/hash';
import { isEnglish } from '../../text/language';
import type { JudgeFailure, JudgeRequest } from '../judge';
import { FITTED, UNFITTED } from './calibration';
import { namedModel, pinnedModel, type ChosenModel } from './model-choice';
import { createModelProcess, UnusableModelError } from './model-process';
import type { LocalJudge, LocalJudgeOptions } from './options';
import { ENGLISH_JUDGE, GRAPH_VERSION, MULTILINGUAL_JUDGE, SECOND_OPINION, SENTENCE_ENCODER } from './pins';
import { TooLongError, type Ask } from './reading';
import { weighSources } from './weigh-sources';

// A batch is not interrupted, so it stays short enough for a cancelled claim to give way soon.
const EMBEDDING_BATCH = 32;

class Failure extends Error {
  constructor(
    readonly kind: JudgeFailure['kind'],
    message: string,
  ) {
    super(message);
  }
}

export function createLocalJudge(options: LocalJudgeOptions): LocalJudge {
  const { store, calibration = FITTED[options.profile] } = options;
  const models = options.modelProcess ?? createModelProcess(options);
  const encoder = pinnedModel(SENTENCE_ENCODER, store);
  const english = namedModel(options.model || ENGLISH_JUDGE.repository, store);
  const multilingual = options.multilingualModel ? namedModel(options.multilingualModel, store) : undefined;
  const second = options.profile === 'thorough' ? pinnedModel(SECOND_OPINION, store) : undefined;
  const chosen = [encoder, english, second, multilingual].filter((model) => model !== undefined);
  const folders = new Map<ChosenModel, string>();
  const refusals = new Map<ChosenModel, Failure>();

  async function using<Result>(model: ChosenModel, task: (folder: string) => Promise<Result>): Promise<Result> {
    const refusal = refusals.get(model);
    if (refusal) throw refusal;
    const folder = folders.get(model) ?? (await model.folder());
    if (folder === undefined) {
      throw new Failure(
        'model-missing',
        `The model ${model.name} has not been downloaded, or was damaged. Download it.`,
      );
    }
    folders.set(model, folder);
    try {
      return await task(folder);
    } catch (error) {
      if (!(error instanceof UnusableModelError)) throw error;
      // Its files may have been damaged or deleted since they were last checked.
      folders.delete(model);
      if ((await model.folder()) === undefined) return using(model, task);
      const failure = new Failure(
        'unavailable',
        `The model ${model.name} cannot be used: ${error.message}. Name another, or mend its files.`,
      );
      refusals.set(model, failure);
      throw failure;
    }
  }

  const asker =
    (model: ChosenModel, signal?: AbortSignal): Ask =>
    (premise, hypothesis) =>
      using(model, (folder) => models.run('classify', folder, { premise, hypothesis }, signal));

  async function embed(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (let start = 0; start < texts.length; start += EMBEDDING_BATCH) {
      const batch = texts.slice(start, start + EMBEDDING_BATCH);
      vectors.push(...(await using(encoder, (folder) => models.run('embed', folder, batch, signal))));
    }
    return vectors;
  }

  function modelFor(request: JudgeRequest): ChosenModel {
    const sourceText = request.sources
      .flatMap(({ passages }) => passages.slice(0, 3).map(({ text }) => text))
      .join(' ');
    const foreign = !isEnglish(request.claim.text) ? 'claim' : !isEnglish(sourceText) ? 'source' : undefined;
    if (!foreign) return english;
    if (multilingual) return multilingual;
    throw new Failure(
      'unknown-language',
      `The ${foreign} is in a language that the local model does not know: it reads English only. Set a multilingual ` +
        `model, such as ${MULTILINGUAL_JUDGE.repository} (citeproof.multilingualModel, or --multilingual-model), or escalate to a stronger judge.`,
    );
  }

  async function pins(signal?: AbortSignal): Promise<ModelPin[]> {
    return (await Promise.all(chosen.map((model) => model.pin(signal)))).filter((pin) => pin !== undefined);
  }

  return {
    name: 'local',
    remote: false,
    fingerprint: sha256(
      JSON.stringify([GRAPH_VERSION, calibration, options.profile, chosen.map(({ identity }) => identity)]),
    ),

    async judge(request, signal) {
      try {
        const model = modelFor(request);
        const fitted = model.name === ENGLISH_JUDGE.repository;
        return await weighSources(request, {
          ask: asker(model, signal),
          askSecond: second && model === english ? asker(second, signal) : undefined,
          // Passages that were ranked without the encoder would give a verdict that must not be cached.
          embed: model === english ? (texts) => embed(texts, signal) : undefined,
          calibration: fitted ? calibration : UNFITTED,
          onSignals: options.onSignals,
        });
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof Failure) return { ok: false, kind: error.kind, message: error.message };
        if (error instanceof TooLongError) {
          return { ok: false, kind: 'too-long', message: 'The claim is too long for the model. Split the sentence.' };
        }
        const cause = error instanceof Error ? error.message : String(error);
        return { ok: false, kind: 'unavailable', message: `The local judge failed: ${cause}. Check the draft again.` };
      }
    },

    embedder: {
      embed: (texts, signal) =>
        embed(texts, signal).catch(() => {
          signal?.throwIfAborted();
          return undefined;
        }),
    },

    async missingModels() {
      const sizes = (await pins()).map(async (pin) => ({
        repository: pin.repository,
        bytes: await store.missingBytes(pin),
      }));
      return (await Promise.all(sizes)).filter(({ bytes }) => bytes > 0);
    },

    async download({ signal, onProgress }) {
      for (const pin of await pins(signal)) {
        await store.discardDamaged(pin);
        await store.download(pin, { signal, onProgress });
      }
      refusals.clear();
    },

    runtime: () => models.run('runtime', '', null),
    dispose: () => models.stop(),
  };
}
