import type { Usage } from '../judge';
import { ChatFallback } from './chat-fallback';
import { consumptionOf, estimateTokens, type Consumption } from './consumption';
import type { Endpoint } from './endpoint';
import type { Line } from './line';
import type { Meter } from './meter';
import { RemoteError } from './remote-error';
import type { ReplayFile } from './replay';
import { replayKey } from './replay-key';
import type { ApiRequest } from './sdk';

/** Gets one question answered, or throws a `RemoteError`. The protocols know nothing else of the way there. */
export type Ask = <T>(question: Question<T>, signal?: AbortSignal) => Promise<{ answer: T; usage: Usage }>;

export interface Question<T> {
  request: ApiRequest;
  /** Throws if the reply is no answer, which is then not recorded. */
  read: (reply: unknown) => T;
  /** What its key in the replay file holds besides the body. */
  replayAs?: object;
  /** What it is likely to use, besides the tokens of the body. */
  expected?: Partial<Consumption>;
}

export interface AskerOptions {
  endpoint: Endpoint;
  line: Line;
  meter: Meter;
  replay?: ReplayFile;
  dryRun?: boolean;
}

export function createAsker({ endpoint, line, meter, replay, dryRun }: AskerOptions): Ask {
  const fallback = new ChatFallback();
  return async ({ request, read, replayAs, expected = {} }, signal) => {
    const key = replayKey({ ...request.body, ...replayAs });
    const recorded = await replay?.find(key);
    if (recorded !== undefined) {
      meter.countReplay();
      return {
        answer: readRecorded(() => read(recorded), key, replay?.path),
        usage: { inputTokens: 0, outputTokens: 0 },
      };
    }

    const { inputTokens = 0, outputTokens = 0, searches = 0 } = expected;
    const estimate = {
      inputTokens: inputTokens + estimateTokens(JSON.stringify(request.body)),
      outputTokens,
      searches,
    };
    if (dryRun) {
      meter.count(endpoint, estimate);
      throw new RemoteError('not-allowed', 'This is a dry run, so the judge was not asked.');
    }

    const reply = await fallback.send(request, (adapted) => line.request(adapted, estimate, signal));
    const answer = read(reply);
    await replay?.record(key, reply, endpoint);
    const used = consumptionOf(reply, estimate);
    return { answer, usage: { inputTokens: used.inputTokens, outputTokens: used.outputTokens } };
  };
}

function readRecorded<T>(read: () => T, key: string, path: string | undefined): T {
  try {
    return read();
  } catch {
    throw new RemoteError(
      'bad-reply',
      `The answer ${key.slice(0, 8)}… in ${path} is damaged. Delete it to record anew.`,
    );
  }
}
