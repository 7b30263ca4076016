import { findKey, type ApiKey } from './api-key';
import { consumptionOf, type Consumption } from './consumption';
import type { Endpoint } from './endpoint';
import { Busy } from './http-failure';
import type { Meter } from './meter';
import { RemoteError } from './remote-error';
import type { RemoteHost } from './remote-judge';
import type { ApiRequest } from './sdk';
import { send } from './send';
import type { RemoteSettings } from './settings';
import { Throttle } from './throttle';

const MAX_ATTEMPTS = 5;
const LONGEST_WAIT_MS = 600_000;
const VALEN_WAIT_MS = 61_000;
const FIRST_BACK_OFF_MS = 5000;
/** A generative model writes at length, and a search reads pages. */
const TIMEOUT_SECONDS = { decisions: 30, systemone: 60, chat: 180, messages: 180 };

/** The live line to one service: it keeps to the limits and the budget, and waits when it is asked to. */
export class Line {
  private readonly throttle: Throttle;
  /** It lasts until the next run, or until the key changes. */
  private halt?: { error: RemoteError; key: string | undefined };
  private answers = 0;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly settings: RemoteSettings,
    private readonly meter: Meter,
    private readonly host: RemoteHost,
  ) {
    const { service } = endpoint;
    const { concurrency = service.concurrency, requestsPerMinute = service.requestsPerMinute } = settings;
    this.throttle = new Throttle({ concurrency, requestsPerMinute }, host.clock, (ms) =>
      this.showWait(ms, `to keep to ${requestsPerMinute} requests a minute to ${service.label}`),
    );
  }

  resume(): void {
    this.halt = undefined;
  }

  async request(request: ApiRequest, estimate: Consumption, signal?: AbortSignal): Promise<Record<string, unknown>> {
    const answersBefore = this.answers;
    for (let attempt = 1; ; attempt += 1) {
      const outcome = await this.throttle.run(() => this.attempt(request, estimate, attempt, signal), signal);
      if (!(outcome instanceof Busy)) return outcome;
      if (attempt < MAX_ATTEMPTS) continue;
      const error = new RemoteError('unavailable', `${outcome.message} Waiting did not help, so check again later.`);
      // If nothing at all got through meanwhile, the other claims need not each sit out the same waits.
      if (this.answers === answersBefore) this.halt = { error, key: findKey(this.endpoint, this.host)?.value };
      throw error;
    }
  }

  private async attempt(
    request: ApiRequest,
    estimate: Consumption,
    attempt: number,
    signal?: AbortSignal,
  ): Promise<Record<string, unknown> | Busy> {
    const { endpoint, host, meter } = this;
    const key = findKey(endpoint, host);
    const timeoutSeconds = this.settings.timeoutSeconds ?? TIMEOUT_SECONDS[request.route];
    this.refuseIfHalted(key);
    try {
      return await meter.withinBudget(endpoint, estimate, async () => {
        await this.throttle.takeTurn(signal);
        this.refuseIfHalted(key);
        const reply = await send(request, { endpoint, key, host, timeoutSeconds, signal });
        meter.count(endpoint, consumptionOf(reply, estimate), estimate);
        this.answers += 1;
        this.throttle.widen();
        return reply;
      });
    } catch (error) {
      const failure = error instanceof Busy ? this.backOff(error, attempt) : error;
      if (failure instanceof Busy) return failure;
      if (failure instanceof RemoteError && failure.haltsRun) this.halt = { error: failure, key: key?.value };
      else if (!signal?.aborted) this.throttle.widen();
      throw failure;
    }
  }

  /** Gives `busy` back if it can be waited out. */
  private backOff(busy: Busy, attempt: number): RemoteError {
    const isValen = this.endpoint.judge === 'valen' || this.endpoint.model.startsWith('valen-');
    const ms = busy.waitMs ?? (isValen ? VALEN_WAIT_MS : FIRST_BACK_OFF_MS * 2 ** (attempt - 1));
    if (ms > LONGEST_WAIT_MS) {
      return new RemoteError('unavailable', `${busy.message} Check again in ${Math.ceil(ms / 60_000)} minutes.`, true);
    }
    if (attempt < MAX_ATTEMPTS && this.throttle.pause(ms)) {
      this.showWait(ms, `because ${this.endpoint.service.label} has too many requests`);
    }
    return busy;
  }

  private refuseIfHalted(key: ApiKey | undefined): void {
    if (this.halt && this.halt.key === key?.value) throw this.halt.error;
  }

  private showWait(waitMs: number, why: string): void {
    this.host.onNotice?.({ message: `Waiting ${Math.ceil(waitMs / 1000)} s ${why}.`, waitMs });
  }
}
