import { sha256 } from '../../text/hash';
import type { JudgeAnswer, JudgeRequest } from '../judge';
import { findKey } from './api-key';
import { createAsker, type Ask } from './asker';
import { chatDialect } from './chat';
import { claudeDialect } from './claude';
import { disclose } from './disclosure';
import type { Endpoint } from './endpoint';
import { excerptsFor, judgeByOpinion, type Dialect } from './generative';
import type { Line } from './line';
import type { Meter } from './meter';
import { judgeByPredicates, PREDICATES } from './predicates';
import { isFree, priceOf } from './prices';
import { JUDGE_INSTRUCTIONS } from './prompts';
import { asFailure, RemoteError } from './remote-error';
import type { RemoteHost, RemoteJudge } from './remote-judge';
import type { ReplayFile } from './replay';
import type { RemoteSettings } from './settings';
import { searchWeb } from './web-search';

export interface JudgeParts {
  endpoint: Endpoint;
  settings: RemoteSettings;
  host: RemoteHost;
  line: Line;
  meter: Meter;
  replay: ReplayFile | undefined;
}

/** Raise it when a change to the excerpts, or to how replies are read, should void the cached verdicts. */
const METHOD_VERSION = 1;

const TEST_SOURCE = 'The harbour ferry runs every day of the year.';
const TEST_REQUEST: JudgeRequest = {
  claim: { text: 'The harbour ferry runs daily.' },
  sources: [{ key: '1', text: TEST_SOURCE, hash: sha256(TEST_SOURCE), passages: [] }],
};

export function assembleJudge({ endpoint, settings, host, line, meter, replay }: JudgeParts): RemoteJudge {
  const { judge: name, model, url, service } = endpoint;
  const { dryRun } = settings;
  const ask = createAsker({ endpoint, line, meter, replay, dryRun });
  const dialect = dialectOf(endpoint, settings);
  const silent = dryRun || (replay !== undefined && settings.replayMode === 'only');
  const method = dialect ? [JUDGE_INSTRUCTIONS, settings.samples] : PREDICATES;

  const judgeWith = (
    request: JudgeRequest,
    asking: Ask,
    samples: number,
    signal?: AbortSignal,
  ): Promise<JudgeAnswer> =>
    dialect
      ? judgeByOpinion(request, { dialect, ask: asking, samples }, signal)
      : judgeByPredicates(request, endpoint, asking, signal);

  return {
    name,
    model,
    url,
    // Even a loopback address may be a tunnel or a gateway to somewhere else.
    remote: true,
    fingerprint: sha256(JSON.stringify([METHOD_VERSION, name, url, model, method])),
    paid: !silent && !isFree(priceOf(endpoint, settings)),
    cacheable: replay === undefined,
    disclosure: silent ? undefined : disclose(endpoint, settings),

    judge: (request, signal) =>
      asFailure(() => judgeWith(refuseConfidential(request), ask, settings.samples, signal), signal),

    problem: () =>
      asFailure(async () => {
        await replay?.read();
        // With a replay file, a key is needed only for a claim that it does not hold.
        if (!replay && !dryRun) findKey(endpoint, host);
        return undefined;
      }),

    test: (signal) =>
      asFailure(async () => {
        if (silent) {
          await replay?.read();
          return { ok: true, message: `Nothing is sent to ${service.label} with these settings, so it was not tried.` };
        }
        line.resume();
        const { supported, doubt } = await judgeWith(TEST_REQUEST, createAsker({ endpoint, line, meter }), 1, signal);
        const warning =
          supported > 0.5 && !doubt ? '' : ' It did not pass a plainly true claim, so it may be too weak.';
        return { ok: true, message: `The model ${model} answered from ${service.label}.${warning}` };
      }, signal),

    ...(dialect && {
      rewrite: (request, rejected, signal) =>
        asFailure(async () => {
          const question = dialect.rewrite(request.claim, excerptsFor(refuseConfidential(request)), rejected);
          return { ok: true, sentence: (await ask(question, signal)).answer.trim() || undefined };
        }, signal),
    }),

    ...(name === 'claude' && {
      searchWeb: (claim, signal) =>
        asFailure(async () => ({ ok: true, hits: await searchWeb(claim, { model, settings, ask }, signal) }), signal),
    }),
  };
}

function dialectOf({ judge, model }: Endpoint, { maxOutputTokens }: RemoteSettings): Dialect | undefined {
  if (judge === 'chat') return chatDialect(model, maxOutputTokens);
  return judge === 'claude' ? claudeDialect(model, maxOutputTokens) : undefined;
}

function refuseConfidential(request: JudgeRequest): JudgeRequest {
  const secret = request.sources.find((source) => source.confidential);
  if (!secret) return request;
  const message = `Source "${secret.key}" is confidential, so this claim goes to no remote judge. Use the local one.`;
  throw new RemoteError('confidential', message);
}
