import type { Consumption } from './consumption';
import type { Endpoint } from './endpoint';
import { priceOf } from './prices';
import { RemoteError } from './remote-error';
import type { RemoteSettings } from './settings';
import { formatDollars, type Spending } from './spending';

const MILLION = 1_000_000;
const ROUNDING = 1e-12;

/** Adds up what all remote judges spend in a run, and holds them to the budget. */
export class Meter {
  private totals: Spending;
  private reservedDollars = 0;
  /** The most that a request has cost, as a multiple of its estimate. Later estimates are raised by it. */
  private worstOverrun = 1;
  private readonly underWay = new Set<Promise<unknown>>();

  constructor(private readonly settings: RemoteSettings) {
    this.totals = this.nothing();
  }

  spending(): Spending {
    return structuredClone(this.totals);
  }

  reset(): void {
    this.totals = this.nothing();
  }

  countReplay(): void {
    this.totals.replayed += 1;
  }

  count(endpoint: Endpoint, used: Consumption, estimate = used): void {
    const { totals } = this;
    const [cost, expected] = [this.costOf(endpoint, used), this.costOf(endpoint, estimate)];
    if (expected > 0) this.worstOverrun = Math.max(this.worstOverrun, cost / expected);
    totals.requests += 1;
    totals.inputTokens += used.inputTokens;
    totals.outputTokens += used.outputTokens;
    totals.searches += used.searches;
    totals.dollars += cost;
    if (!priceOf(endpoint, this.settings) && !totals.unpriced.includes(endpoint.model)) {
      totals.unpriced.push(endpoint.model);
    }
  }

  /** Sets the estimate aside while `request` runs, so that requests side by side cannot share the same dollar. */
  async withinBudget<T>(endpoint: Endpoint, estimate: Consumption, request: () => Promise<T>): Promise<T> {
    const cost = this.costOf(endpoint, estimate);
    // A request under way may turn out cheaper than its estimate, and leave room.
    while (!this.affords(cost + this.reservedDollars) && this.underWay.size > 0) await Promise.race(this.underWay);
    this.requireBudget(endpoint, cost);

    const result = request();
    const settled: Promise<unknown> = Promise.allSettled([result]).then(() => {
      this.reservedDollars -= cost;
      this.underWay.delete(settled);
    });
    this.reservedDollars += cost;
    this.underWay.add(settled);
    return result;
  }

  private requireBudget(endpoint: Endpoint, cost: number): void {
    const { budget } = this.settings;
    if (budget === undefined) return;
    if (!priceOf(endpoint, this.settings)) {
      throw new RemoteError('over-budget', `A budget cannot be kept without a price for ${endpoint.model}. Set one.`);
    }
    if (cost > 0 && !this.affords(cost)) {
      const message = `The budget of ${formatDollars(budget)} allows no more requests. Raise it to go on.`;
      throw new RemoteError('over-budget', message, true);
    }
  }

  private affords(estimate: number): boolean {
    return this.totals.dollars + estimate * this.worstOverrun <= (this.settings.budget ?? Infinity) + ROUNDING;
  }

  private costOf(endpoint: Endpoint, used: Consumption): number {
    const { input = 0, output = 0 } = priceOf(endpoint, this.settings) ?? {};
    return (
      (used.inputTokens * input + used.outputTokens * output) / MILLION + used.searches * this.settings.searchPrice
    );
  }

  private nothing(): Spending {
    const { dryRun } = this.settings;
    return { requests: 0, replayed: 0, inputTokens: 0, outputTokens: 0, searches: 0, dollars: 0, unpriced: [], dryRun };
  }
}
