import { assembleJudge } from './assemble-judge';
import { resolveEndpoint } from './endpoint';
import { Line } from './line';
import { Meter } from './meter';
import type { RemoteHost, RemoteJudge } from './remote-judge';
import { ReplayFile } from './replay';
import type { JudgeChoice, RemoteSettings } from './settings';
import type { Spending } from './spending';

/** The remote judges of one user. They share a budget and a replay file. */
export interface RemoteJudges {
  /** Free: no SDK is loaded and nothing is sent until a claim is judged. */
  get(choice: JudgeChoice): RemoteJudge;
  spending(): Spending;
  /** Tries again the services that a bad key, the budget or a long wait had halted. */
  resume(): void;
  /** The same, with the totals and the budget back at zero. */
  startRun(): void;
}

export function createRemoteJudges(settings: RemoteSettings, host: RemoteHost): RemoteJudges {
  const { replayFile, replayMode } = settings;
  const replay = replayFile && replayMode !== 'off' ? new ReplayFile(replayFile, replayMode, host) : undefined;
  const meter = new Meter(settings);
  const made = new Map<string, { judge: RemoteJudge; line: Line }>();
  const resume = (): void => made.forEach(({ line }) => line.resume());

  return {
    get(choice) {
      const endpoint = resolveEndpoint(choice, (name) => host.key(name));
      const id = JSON.stringify([endpoint.judge, endpoint.url, endpoint.model]);
      const known = made.get(id);
      if (known) return known.judge;
      const line = new Line(endpoint, settings, meter, host);
      const judge = assembleJudge({ endpoint, settings, host, line, meter, replay });
      made.set(id, { judge, line });
      return judge;
    },
    spending: () => meter.spending(),
    resume,
    startRun() {
      meter.reset();
      resume();
    },
  };
}
