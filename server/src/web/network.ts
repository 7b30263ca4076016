/** What fetching needs from the outside world. The guards are applied between the two calls. */
export interface Network {
  /** The IP addresses of the URL's host. None means that only the user's proxy can find it. */
  resolve(url: URL): Promise<string[]>;
  /** One GET, with no redirect followed. Unless a proxy carries it, it connects to none but `addresses`. */
  get(
    url: URL,
    request: { addresses: string[]; headers: Record<string, string>; signal: AbortSignal },
  ): Promise<Response>;
}
