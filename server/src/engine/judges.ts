import pLimit from 'p-limit';
import { createRetriever } from '../evidence/retriever';
import type { Judge } from '../judges/judge';
import type { LocalJudge } from '../judges/local/options';
import type { RemoteJudge } from '../judges/remote/remote-judge';
import { createRemoteJudges, type RemoteJudges } from '../judges/remote/remote-judges';
import type { JudgeChoice, RemoteSettings } from '../judges/remote/settings';
import type { EngineOptions } from './api';
import type { Host } from './host';
import type { JudgeName, Settings } from './settings';

type Retriever = ReturnType<typeof createRetriever>;

/** The judges that the user's settings name. Nothing of a draft or a project reaches this. */
export class Judges {
  local: LocalJudge;
  remote: RemoteJudges;
  /** The local model takes one claim at a time, so that the claim at the edit never waits behind a queue. */
  readonly inTurn = pLimit(1);
  private byMeaning: Retriever;
  readonly byKeywords = createRetriever({});
  private readonly consents = new Map<string, Promise<boolean>>();

  constructor(
    private readonly host: Host,
    private options: EngineOptions,
  ) {
    this.local = host.createLocalJudge(options.settings, options.log);
    this.byMeaning = createRetriever({ embedder: this.local.embedder });
    this.remote = this.createRemote();
  }

  /** A loaded model and the money spent so far are kept, unless their own settings changed. */
  configure(options: EngineOptions): void {
    const before = this.options;
    const changed = (part: (from: EngineOptions) => unknown): boolean =>
      JSON.stringify(part(before)) !== JSON.stringify(part(options));
    this.options = options;
    this.consents.clear();
    if (changed(localSettingsOf)) {
      this.local.dispose();
      this.local = this.host.createLocalJudge(options.settings, options.log);
      this.byMeaning = createRetriever({ embedder: this.local.embedder });
    }
    if (changed((from) => [remoteSettingsOf(from), from.settings.proxy])) this.remote = this.createRemote();
    else this.remote.resume();
  }

  /** `undefined` means the local judge. */
  first(): RemoteJudge | undefined {
    return this.remoteOf(firstChoice(this.options.settings));
  }

  stronger(): RemoteJudge | undefined {
    return this.remoteOf(strongerChoice(this.options.settings));
  }

  /** As the settings set it up, or else with its defaults. `undefined` in an untrusted workspace. */
  named(name: Exclude<JudgeName, 'local'>): RemoteJudge | undefined {
    const { settings } = this.options;
    const chosen = [firstChoice(settings), strongerChoice(settings)];
    const spare = chosen.some(Boolean) ? undefined : settings;
    return this.remoteOf(
      chosen.find((choice) => choice?.name === name) ?? { name, url: spare?.judgeUrl, model: spare?.judgeModel },
    );
  }

  /** A replayed request must be the same on every machine, whether or not that has the embedding model. */
  retrieverFor(judge: Judge): Retriever {
    return judge.remote && this.options.settings.replay !== undefined ? this.byKeywords : this.byMeaning;
  }

  /** Whether text may go to this judge. The user is asked once for each destination and purpose. */
  async consented({ name, disclosure }: RemoteJudge, purpose: 'judging' | 'search' = 'judging'): Promise<boolean> {
    const { consent } = this.options;
    if (!consent || !disclosure) return true;
    const key = `${purpose} ${disclosure.destination}`;
    const description = (purpose === 'search' && disclosure.searchMessage) || disclosure.message;
    const answer = this.consents.get(key) ?? consent({ judge: name, host: disclosure.destination, description });
    this.consents.set(key, answer);
    return answer;
  }

  /** For a request that the user makes by hand: an earlier refusal, or a halt, does not stand in its way. */
  async tryAfresh(): Promise<void> {
    this.remote.resume();
    for (const [key, answer] of this.consents) if (!(await answer.catch(() => false))) this.consents.delete(key);
  }

  private remoteOf(choice: JudgeChoice | undefined): RemoteJudge | undefined {
    return choice && this.options.trusted !== false ? this.remote.get(choice) : undefined;
  }

  private createRemote(): RemoteJudges {
    const { files, clock, env } = this.host;
    return createRemoteJudges(remoteSettingsOf(this.options), {
      files,
      clock,
      fetch: this.host.createFetch(this.options.settings),
      key: (name) => this.options.secrets?.[name] || env[name],
      onNotice: (notice) => this.options.onNotice?.(notice),
    });
  }
}

function firstChoice({ judge, judgeUrl, judgeModel }: Settings): JudgeChoice | undefined {
  return judge === 'local' ? undefined : { name: judge, url: judgeUrl, model: judgeModel };
}

function strongerChoice(settings: Settings): JudgeChoice | undefined {
  const { escalateTo, escalateUrl, escalateModel, judge, judgeUrl, judgeModel } = settings;
  if (escalateTo === undefined || escalateTo === 'local') return undefined;
  return {
    name: escalateTo,
    url: escalateUrl ?? (judge === 'local' || judge === escalateTo ? judgeUrl : undefined),
    model: escalateModel ?? (judge === 'local' ? judgeModel : undefined),
  };
}

function localSettingsOf({ settings }: EngineOptions): unknown[] {
  const { profile, model, multilingualModel, modelFolder, idleMinutes, proxy } = settings;
  return [profile, model, multilingualModel, modelFolder, idleMinutes, proxy];
}

function remoteSettingsOf({ settings, dryRun = false }: EngineOptions): RemoteSettings {
  const { samples, timeoutSeconds, concurrency, requestsPerMinute, maxOutputTokens } = settings;
  const { prices, searchPrice, budget, replayMode } = settings;
  return {
    samples,
    timeoutSeconds,
    concurrency,
    requestsPerMinute,
    maxOutputTokens,
    prices,
    searchPrice,
    budget,
    dryRun,
    replayFile: settings.replay,
    replayMode,
    allowedDomains: settings.searchDomains,
    maxSearches: settings.searchMaxUses,
  };
}
