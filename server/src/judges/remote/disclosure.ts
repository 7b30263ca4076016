import type { Endpoint } from './endpoint';
import { isFree, priceOf } from './prices';
import type { Disclosure } from './remote-judge';
import type { RemoteSettings } from './settings';
import { formatDollars } from './spending';

/** What a user must be told before any text goes to this judge. */
export function disclose(endpoint: Endpoint, settings: RemoteSettings): Disclosure {
  const { judge, model, service } = endpoint;
  const { origin, protocol } = new URL(endpoint.url);
  const where = `${origin} (${service.onThisMachine ? 'on this machine' : service.label}, model ${model})`;
  const what =
    judge === 'chat' || judge === 'claude'
      ? 'each claim that it judges, the text just before it, and the cited sources with their titles, authors and dates'
      : 'each claim that it judges, and the cited sources';
  const terms = [
    'Confidential sources, and the claims that cite them, are never sent.',
    protocol === 'http:' && !service.onThisMachine && 'The connection is not encrypted.',
    service.privacy,
    describePrice(endpoint, settings),
  ]
    .filter(Boolean)
    .join(' ');

  const domains = settings.allowedDomains.join(', ') || 'any site';
  const search =
    `To find a source, the claim is sent to ${where}, which passes words from it to a search engine: ` +
    `at most ${settings.maxSearches} searches of ${domains}, at ${formatDollars(settings.searchPrice)} each. ` +
    'Citeproof then fetches the best results from this machine, to check them.';
  return {
    destination: origin,
    message: `The judge "${judge}" sends text to ${where}: ${what}. A short source goes whole, a long one in passages. ${terms}`,
    ...(judge === 'claude' && { searchMessage: `${search} ${terms}` }),
  };
}

function describePrice(endpoint: Endpoint, settings: RemoteSettings): string | undefined {
  const price = priceOf(endpoint, settings);
  if (!price) return 'It may charge for this, and no price is set for the model.';
  if (isFree(price)) return undefined;
  const output = price.output > 0 ? ` and ${formatDollars(price.output)} out` : '';
  const budget =
    settings.budget === undefined ? 'No budget is set.' : `The budget is ${formatDollars(settings.budget)}.`;
  return `A million tokens cost ${formatDollars(price.input)} in${output}. ${budget}`;
}
