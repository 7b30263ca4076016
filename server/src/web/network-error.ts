const CAUSES: [RegExp, string][] = [
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'the host name could not be found'],
  [/^ECONNREFUSED$/, 'the connection was refused'],
  [/^(ENETUNREACH|EHOSTUNREACH|ENETDOWN)$/, 'the network cannot be reached'],
  [/^(ETIMEDOUT|UND_ERR_\w+_TIMEOUT)$/, 'the server did not answer in time'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/, 'the connection was cut'],
  [/^CERT_HAS_EXPIRED$/, "the server's certificate has expired"],
  [
    /CERT|UNABLE_TO_VERIFY/,
    "the server's certificate is not trusted (if your network inspects traffic, name its certificate in NODE_EXTRA_CA_CERTS)",
  ],
];

/** Why a request failed, as a clause for the user. `fetch` says only "fetch failed", and hides the rest in `cause`. */
export function describeNetworkError(error: unknown): string {
  let message = 'the request failed';
  for (let link = error; link instanceof Error; link = link.cause) {
    const code = 'code' in link ? String(link.code) : '';
    const known = CAUSES.find(([pattern]) => pattern.test(code));
    if (known) return known[1];
    const proxyStatus = /^Proxy [\w ]+\((\d+)\)/.exec(link.message)?.[1];
    if (proxyStatus === '407') return 'the proxy wants a user name and password (http://name:password@host:port)';
    if (proxyStatus) return `the proxy refused it (HTTP ${proxyStatus})`;
    message = link.message || message;
  }
  return message;
}
