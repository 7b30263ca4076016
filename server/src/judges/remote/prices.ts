import type { Endpoint } from './endpoint';
import type { Price, RemoteSettings } from './settings';

const FREE: Price = { input: 0, output: 0 };

/** The vendors' list prices in December 2026. */
const LIST_PRICES: Record<string, Price> = {
  'gpt-6-luna': { input: 0.1, output: 0 },
  'claude-sonnet-5-5': { input: 2, output: 10 },
  'claude-sonnet-5-6': { input: 2, output: 10 },
  'claude-opus-5-5': { input: 4, output: 20 },
  'claude-opus-5-6': { input: 4, output: 20 },
  'claude-haiku-4-5': { input: 1, output: 5 },
};

/** `undefined` means that requests may be charged for, at a price that is not known. */
export function priceOf({ judge, model, service }: Endpoint, settings: RemoteSettings): Price | undefined {
  // OpenAI's listed price is for decisions, which have no output to pay for.
  const listed = judge === 'chat' ? {} : LIST_PRICES;
  return (
    new Map(Object.entries({ ...listed, ...settings.prices })).get(model) ?? (service.mayCharge ? undefined : FREE)
  );
}

export function isFree(price: Price | undefined): boolean {
  return price?.input === 0 && price.output === 0;
}
