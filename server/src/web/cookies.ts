/** Many publishers set a cookie and redirect to see it come back. A jar lives for one address, and is never saved. */
export interface CookieJar {
  keep(url: URL, headers: Headers): void;
  headersFor(url: URL): Record<string, string>;
}

export function createCookieJar(): CookieJar {
  const cookies = new Map<string, { domain: string; subdomains: boolean; pair: string }>();
  const within = (url: URL, domain: string): boolean => `.${url.hostname}`.endsWith(`.${domain}`);
  return {
    keep(url, headers) {
      for (const line of headers.getSetCookie()) {
        const pair = line.split(';', 1)[0]!.trim();
        const named = /;\s?domain=\.?([^;\s]+)/i.exec(line)?.[1]?.toLowerCase();
        const subdomains = named !== undefined && named.includes('.') && within(url, named);
        const domain = subdomains ? named : url.hostname;
        cookies.set(`${domain} ${pair.split('=', 1)[0]}`, { domain, subdomains, pair });
      }
    },
    headersFor(url): Record<string, string> {
      const pairs = [...cookies.values()]
        .filter(({ domain, subdomains }) => (subdomains ? within(url, domain) : url.hostname === domain))
        .map(({ pair }) => pair);
      return pairs.length > 0 ? { cookie: pairs.join('; ') } : {};
    },
  };
}
